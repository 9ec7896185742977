"""Exact knowledge of a hidden layout. numpy and numba load on the first call, not on import."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from returns.result import Failure, Result, Success

from escuadra_io.problems import unwrapped
from escuadra_io.words import N_
from naval.board import BOARD, SIZE, Cell, Outcome, Ship, Shot, Shots
from naval.referee import IllegalShot, not_an_outcome, shot_fault
from naval.solver.priors import PRIORS

_OUTCOMES = frozenset(Outcome)


@dataclass(frozen=True)
class Posterior:
    """The layouts that fit, and those with a ship on each cell: `counts[row - 1][column - 1]`.

    >>> posterior([]).unwrap().counts[0][0]
    2407483864
    """

    layouts: int
    counts: tuple[tuple[int, ...], ...]

    def chance(self, cell: Cell) -> float:
        """The probability of a ship on the cell.

        >>> round(posterior([]).unwrap().chance(Cell(1, 1)), 3)
        0.08
        """
        row, column = cell
        if cell not in BOARD:
            raise ValueError(f"{row};{column} is off the board; rows and columns go from 1 to 10")
        return self.counts[row - 1][column - 1] / self.layouts


def posterior(
    shots: Iterable[Shot], layouts: str = "uniform", wrecks: Sequence[Ship] = ()
) -> Result[Posterior, IllegalShot]:
    """Count every layout that would have answered as heard, the two ships of length 3 told apart.

    `layouts` is the prior: uniform, edges, hard, human, or apart, in which no ships touch. Each
    layout then counts a whole number of times, in proportion to its chance of being drawn.
    `wrecks` are the sunk ships whose cells were shown.
    A history that cannot be is a Failure whose `line` is the first shot that made it so.

    >>> posterior([]).unwrap().layouts
    30093975536
    >>> posterior([Shot(Cell(5, 5), Outcome.SUNK)]).failure().line
    1
    >>> round(posterior([], "hard").unwrap().chance(Cell(1, 1)), 2)
    0.15
    """
    if layouts not in PRIORS:
        raise ValueError(f"layouts must be one of {', '.join(PRIORS)}, not {layouts!r}")
    sound, fault = _up_to_a_fault(tuple(unwrapped(shots, "the shots")))
    known = _counted(sound, layouts, wrecks)
    if not known.layouts:
        return Failure(_first_impossible(sound, layouts, wrecks))
    return Failure(fault) if fault else Success(known)


def _up_to_a_fault(shots: Shots) -> tuple[Shots, IllegalShot | None]:
    """The shots before the first that no layout could make right, and what is wrong with that."""
    fired: set[Cell] = set()
    for number, (cell, outcome) in enumerate(shots, 1):
        fault = shot_fault(fired, cell)
        if not fault and outcome not in _OUTCOMES:
            fault = not_an_outcome(outcome)
        if fault:
            return shots[: number - 1], replace(fault, line=number)
        fired.add(cell)
    return shots, None


def _counted(shots: Shots, prior: str, wrecks: Sequence[Ship]) -> Posterior:
    from naval.solver.kernel.positions import cell_counts

    fired = {cell for cell, _ in shots}
    already_sunk = [ship for ship in wrecks if fired.issuperset(ship)]
    fitting, counts = cell_counts(shots, prior, already_sunk)
    rows = (tuple(counts[start : start + SIZE]) for start in range(0, len(counts), SIZE))
    return Posterior(fitting, tuple(rows))


def _first_impossible(shots: Shots, prior: str, wrecks: Sequence[Ship]) -> IllegalShot:
    """The shot that left no layout. None comes back with a later shot, so bisection finds it."""

    def none_after(number: int) -> bool:
        return not _counted(shots[:number], prior, wrecks).layouts

    number = bisect_left(range(len(shots)), True, lo=1, key=none_after)
    why = N_("shot {number} ({shot}) is impossible: no legal fleet fits the answers up to it")
    return IllegalShot.of("impossible", why, number, number=number, shot=Shot(*shots[number - 1]))
