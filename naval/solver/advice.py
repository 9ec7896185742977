"""The exact odds put to the player's use: a hint for the next shot, a review of past ones."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from returns.result import Result

from naval.board import Cell, Outcome, Ship, Shot, Shots, unfired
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

    def likeliest(self, size: int) -> list[Cell]:
        """So many cells, the likeliest first: the salvo that can expect the most hits."""
        return sorted(self.odds, key=lambda cell: -self.odds[cell])[:size]


def advise(
    shots: Shots, layouts: str = "uniform", wrecks: Sequence[Ship] = ()
) -> Result[Advice, IllegalShot]:
    """The odds of each cell not yet fired at, or why these shots cannot be. See `posterior`.

    >>> print(advise(()).unwrap().best)
    5;5
    """
    return posterior(shots, layouts, wrecks).map(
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


def review(
    shots: Shots, layouts: str = "uniform", wrecks: Sequence[Ship] = (), salvos: Sequence[int] = ()
) -> list[Move]:
    """Each shot of one side in a legal game, judged by what could be known when it was chosen.

    Each of the `wrecks` is known from when it sank. `salvos` are the sizes of the turns, if the
    shots of each were chosen together.

    >>> [corner] = review((Shot(Cell(1, 1), Outcome.MISS),))
    >>> print(f"{corner.chance:.0%}, against {corner.best_chance:.0%} at {corner.best}")
    8%, against 21% at 5;5
    """
    starts = accumulate(salvos or [1] * len(shots), initial=0)
    return [
        move
        for start, end in pairwise(starts)
        for move in _moves(advise(shots[:start], layouts, wrecks).unwrap(), shots[start:end], start)
    ]


def worst(moves: Sequence[Move], most: int = 3) -> list[Move]:
    """The moves that gave up the most, the worst first. A best shot is never among them.

    >>> moves = review((Shot(Cell(5, 5), Outcome.MISS), Shot(Cell(1, 1), Outcome.MISS)))
    >>> [move.number for move in worst(moves)]
    [2]
    """
    poor = [move for move in moves if move.given_up > 0]
    return sorted(poor, key=lambda move: -move.given_up)[:most]


def _moves(advice: Advice, salvo: Shots, earlier: int) -> Iterator[Move]:
    """A shot that is not in the best salvo is set against a cell of it that was passed over."""
    aimed = [cell for cell, _ in salvo]
    best = advice.likeliest(len(salvo))
    passed_over = (cell for cell in best if cell not in aimed)
    for number, shot in enumerate(salvo, earlier + 1):
        better = shot.cell if shot.cell in best else next(passed_over)
        yield Move(number, shot, advice.odds[shot.cell], better, advice.odds[better])
