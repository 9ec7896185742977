"""Someone else's opponent, with every reply checked."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import click
from returns.result import Failure

from escuadra_io.problems import Problem
from naval.arena.faults import Foul
from naval.board import Cell, Outcome, Shot, Shots
from naval.edge.plugins import as_cell, shown, summary
from naval.layout import Layout
from naval.referee import aim
from naval.solver.deduction import fitting_fleet
from naval.solver.machine_code import NumbaMissing

Factory = Callable[[Layout], Any]
Fail = Callable[[Problem], NoReturn]
_METHODS = ("receive_shot", "make_shot", "destroy")


class Outside:
    """Ends the command, through `fail`, as soon as the opponent misbehaves."""

    def __init__(self, factory: Factory, player_ships: Layout, fail: Fail) -> None:
        self._fail = fail
        self._answers: Shots = ()
        with self._their_code():
            self._inner = factory(player_ships)
            lacking = [name for name in _METHODS if not hasattr(self._inner, name)]
        if lacking:
            if "destroy" not in lacking:
                self.destroy()
            fail(Problem("no_symbol", details={"name": lacking[0]}))

    def receive_shot(self, cell: Cell) -> Outcome:
        with self._their_code():  # even comparing a reply may run some
            reply = self._inner.receive_shot(cell)
            outcomes = [each for each in Outcome if isinstance(reply, str) and reply == each]
        if not outcomes:
            self._fail(Problem("unknown_answer", details={"text": shown(reply), "cell": cell}))
        shot = Shot(cell, outcomes[0])
        self._answers += (shot,)
        if not fitting_fleet(self._answers):
            self._fail(Problem("lying", details={"shot": shot}))
        return shot.outcome

    def make_shot(self) -> Cell:
        with self._their_code():
            reply = self._inner.make_shot()
            cell = as_cell(reply)
        if cell is None:
            self._fail(Problem("no_cell", details={"text": shown(reply)}))
        if isinstance(aim((), cell), Failure):  # with no earlier shots, as it may repeat one
            self._fail(Problem("wild_shot", details={"cell": cell}))
        return cell

    def destroy(self) -> None:
        with self._their_code():
            self._inner.destroy()

    @contextmanager
    def _their_code(self) -> Iterator[None]:
        try:
            yield
        except (KeyboardInterrupt, click.ClickException, NumbaMissing):
            raise  # each ends the command in words of its own
        except Foul as foul:
            self._fail(foul.problem)
        except BaseException as error:
            self._fail(Problem("opponent_failed", details={"reason": summary(error)}))
