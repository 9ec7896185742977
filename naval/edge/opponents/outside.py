"""Someone else's opponent, in C or Python, with every reply checked."""

import random
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from returns.result import Failure, Result

from escuadra_io.edge.commands import Voice
from escuadra_io.pure.problems import Problem
from naval.board import Cell, Outcome, Shot, Shots
from naval.edge.opponents.native import Native, load_library
from naval.edge.plugins import as_cell, load_callable, summary
from naval.layout import Layout
from naval.referee import aim
from naval.solver.deduction import fitting_fleet

_METHODS = ("receive_shot", "make_shot", "destroy")


class Outside:
    """Ends the command with a clear error as soon as the opponent misbehaves."""

    def __init__(self, spec: str, player_ships: Layout, seed: int, voice: Voice) -> None:
        self._spec = spec
        self._voice = voice
        self._answers: Shots = ()
        factory = voice.require(_factory(spec, seed), spec)
        self._inner = self._call(factory, player_ships)
        lacking = [name for name in _METHODS if not hasattr(self._inner, name)]
        if lacking:
            if "destroy" not in lacking:
                self.destroy()
            self._fail("no_symbol", name=lacking[0])

    def receive_shot(self, cell: Cell) -> Outcome:
        reply = self._call(self._inner.receive_shot, cell)
        if not isinstance(reply, str) or reply not in list(Outcome):
            self._fail("unknown_answer", text=repr(reply)[:40], cell=cell)
        shot = Shot(cell, Outcome(reply))
        self._answers += (shot,)
        if not fitting_fleet(self._answers):
            self._fail("lying", shot=shot)
        return shot.outcome

    def make_shot(self) -> Cell:
        reply = self._call(self._inner.make_shot)
        cell = as_cell(reply)
        if cell is None:
            self._fail("wild_shot", cell=repr(reply)[:40])
        if isinstance(aim((), cell), Failure):  # with no earlier shots, as it may repeat one
            self._fail("wild_shot", cell=cell)
        return cell

    def destroy(self) -> None:
        self._call(self._inner.destroy)

    def _call(self, primitive: Callable[..., Any], *args: object) -> Any:
        try:
            return primitive(*args)
        except (Exception, SystemExit) as error:
            self._fail("opponent_failed", reason=summary(error))

    def _fail(self, kind: str, **details: object) -> NoReturn:
        self._voice.fail(Problem(kind, details=details), self._spec)


def _factory(spec: str, seed: int) -> Result[Callable[[Layout], Any], Problem]:
    if re.fullmatch(r"[\w.-]+:[\w.]+", spec) and not spec.endswith((".so", ".dll", ".dylib")):
        random.seed(seed)
        return load_callable(spec)
    return load_library(spec, seed).map(lambda library: partial(Native, library))
