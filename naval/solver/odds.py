"""Exact knowledge of a hidden fleet. numpy and numba load on the first call, not on import."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

from returns.result import Failure, Result, Success

from naval.board import INDEX, SIZE, Cell, Outcome, Shot, Shots
from naval.referee import IllegalShot

_OUTCOMES = frozenset(Outcome)


@dataclass(frozen=True)
class Posterior:
    """The layouts that fit, and those with a ship on each cell: `counts[row - 1][column - 1]`."""

    layouts: int
    counts: tuple[tuple[int, ...], ...]

    def chance(self, cell: Cell) -> float:
        """The probability of a ship on the cell, when every layout is equally likely."""
        row, column = cell
        if cell not in INDEX:
            raise ValueError(f"{row};{column} is off the board; rows and columns go from 1 to 10")
        return self.counts[row - 1][column - 1] / self.layouts


def _first_malformed(shots: Shots) -> IllegalShot | None:
    fired = set()
    for number, (cell, outcome) in enumerate(shots, 1):
        if cell not in INDEX or cell in fired:
            return IllegalShot("repeated" if cell in fired else "off_board", number, {"cell": cell})
        if outcome not in _OUTCOMES:
            return IllegalShot("unknown_outcome", number, {"text": outcome})
        fired.add(cell)
    return None


def posterior(shots: Iterable[Shot]) -> Result[Posterior, IllegalShot]:
    """Count every layout that would have answered as heard, the two ships of length 3 told apart.

    A history that cannot be is a Failure whose `line` is the first shot that made it so.

    >>> posterior([]).unwrap().layouts
    30093975536
    >>> posterior([Shot(Cell(5, 5), Outcome.SUNK)]).failure().line
    1
    """
    from naval.solver.kernel.positions import cell_counts

    shots = tuple(shots)
    malformed = _first_malformed(shots)
    sound = shots[: malformed.line - 1] if malformed and malformed.line else shots
    layouts, counts = cell_counts(sound)
    if not layouts:
        number = bisect_left(
            range(len(sound)), True, 1, key=lambda n: not cell_counts(sound[:n])[0]
        )
        details = {"number": number, "shot": Shot(*sound[number - 1])}
        return Failure(IllegalShot("impossible", number, details))
    if malformed:
        return Failure(malformed)
    rows = (tuple(counts[start : start + SIZE]) for start in range(0, len(counts), SIZE))
    return Success(Posterior(layouts, tuple(rows)))
