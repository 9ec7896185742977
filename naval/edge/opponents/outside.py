"""Someone else's opponent, in C or Python, with every reply checked."""

import random
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from returns.result import Result

from escuadra_io.edge.commands import Voice
from escuadra_io.pure.problems import Problem
from naval.board import INDEX, Cell, Outcome, Shot, Shots
from naval.edge.opponents.native import Native, load_library
from naval.edge.plugins import as_cell, load_callable, summary
from naval.layout import Layout
from naval.solver.deduction import fitting_fleet

_METHODS = ("receive_shot", "make_shot", "destroy")


def _factory(spec: str, seed: int) -> Result[Callable[[Layout], Any], Problem]:
    if re.fullmatch(r"[\w.-]+:[\w.]+", spec) and not spec.endswith((".so", ".dll", ".dylib")):
        random.seed(seed)
        return load_callable(spec)
    return load_library(spec, seed).map(lambda library: partial(Native, library))


class Outside:
    """Ends the command with a clear error as soon as the opponent misbehaves."""

    def __init__(self, spec: str, player_ships: Layout, seed: int, voice: Voice) -> None:
        self._spec, self._voice = spec, voice
        self._answers: Shots = ()
        self._inner = self._call(voice.require(_factory(spec, seed), spec), player_ships)
        if lacking := [name for name in _METHODS if not hasattr(self._inner, name)]:
            self._call(getattr(self._inner, "destroy", tuple))
            voice.fail(Problem("no_symbol", details={"name": lacking[0]}), spec)

    def _call(self, primitive: Callable[..., Any], *args: object) -> Any:
        try:
            return primitive(*args)
        except (Exception, SystemExit) as error:
            problem = Problem("opponent_failed", details={"reason": summary(error)})
            self._voice.fail(problem, self._spec)

    def receive_shot(self, cell: Cell) -> Outcome:
        reply = self._call(self._inner.receive_shot, cell)
        if not isinstance(reply, str) or reply not in list(Outcome):
            details = {"text": repr(reply)[:40], "cell": cell}
            self._voice.fail(Problem("unknown_answer", details=details), self._spec)
        self._answers += (Shot(cell, Outcome(reply)),)
        if not fitting_fleet(self._answers):
            self._voice.fail(Problem("lying", details={"shot": self._answers[-1]}), self._spec)
        return Outcome(reply)

    def make_shot(self) -> Cell:
        reply = self._call(self._inner.make_shot)
        if (cell := as_cell(reply)) is None or cell not in INDEX:
            details = {"cell": cell or repr(reply)[:40]}
            self._voice.fail(Problem("wild_shot", details=details), self._spec)
        return cell

    def destroy(self) -> None:
        self._call(self._inner.destroy)
