"""The exact odds put to the player's use: a hint for the next shot, a review of past ones."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from returns.result import Result

from naval.board import Cell, Outcome, Shot, Shots, unfired
from naval.referee import IllegalShot
from naval.solver.odds import Posterior, posterior


class Advice(NamedTuple):
    """What is known before a shot."""

    known: Posterior
    odds: Mapping[Cell, float]  # of the cells not yet fired at

    @property
    def best(self) -> Cell | None:
        """The first of the likeliest cells; None once the fleet has sunk."""
        return max(self.odds, key=self.odds.__getitem__) if any(self.odds.values()) else None


def advise(shots: Shots, layouts: str = "uniform") -> Result[Advice, IllegalShot]:
    """The odds of each cell not yet fired at, or why these shots cannot be. See `posterior`.

    >>> print(advise(()).unwrap().best)
    5;5
    """
    return posterior(shots, layouts).map(
        lambda known: Advice(known, {cell: known.chance(cell) for cell in unfired(shots)})
    )


class Move(NamedTuple):
    """One shot, beside the best that was available."""

    number: int
    shot: Shot
    chance: float
    best: Cell
    best_chance: float

    @property
    def given_up(self) -> float:
        """How much likelier the best shot was to hit."""
        return self.best_chance - self.chance

    @property
    def luck(self) -> float:
        """The hits that the shot made, less those that it could expect."""
        hits = 0 if self.shot.outcome == Outcome.MISS else 1
        return hits - self.chance


def review(shots: Shots, layouts: str = "uniform") -> list[Move]:
    """Each shot of one side in a legal game, judged by what could be known when it was fired.

    >>> [corner] = review((Shot(Cell(1, 1), Outcome.MISS),))
    >>> print(f"{corner.chance:.0%}, against {corner.best_chance:.0%} at {corner.best}")
    8%, against 21% at 5;5
    """

    def move(number: int, shot: Shot) -> Move:
        advice = advise(shots[: number - 1], layouts).unwrap()
        best = advice.best or shot.cell
        return Move(number, shot, advice.odds[shot.cell], best, advice.odds[best])

    return [move(number, shot) for number, shot in enumerate(shots, 1)]


def worst(moves: Sequence[Move], most: int = 3) -> list[Move]:
    """The moves that gave up the most, the worst first. A best shot is never among them.

    >>> moves = review((Shot(Cell(5, 5), Outcome.MISS), Shot(Cell(1, 1), Outcome.MISS)))
    >>> [move.number for move in worst(moves)]
    [2]
    """
    poor = [move for move in moves if move.given_up > 0]
    return sorted(poor, key=lambda move: -move.given_up)[:most]
