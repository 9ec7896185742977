"""The rules of a single shot (section 3): where it may go, and what it does.

The text is silent on firing at a cell twice. Here the player is asked again, and an opponent that
does it has missed.
"""

from collections.abc import Container, Iterable

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem, unwrapped
from escuadra_io.words import N_
from naval.board import BOARD, LENGTHS, Cell, Outcome, Shot, Shots, hit_cells, sinkings
from naval.layout import Layout


class IllegalShot(Problem):
    """Why a shot cannot be (`kind`). `line` is its place in the sequence, from 1."""


def answer(layout: Layout, earlier_shots: Iterable[Shot], cell: Cell) -> Shot:
    """The shot at this cell of the layout, with its outcome.

    A cell that was fired at before is a miss, so nothing is hit or sunk twice.

    >>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    >>> first = answer(boat, [], Cell(1, 1))
    >>> print(first, answer(boat, [first], Cell(9, 9)), answer(boat, [first], Cell(1, 2)))
    1;1;T 9;9;A 1;2;H
    """
    cell = Cell(*cell)
    ships = unwrapped(layout, "the layout").ships
    ship = next((ship for ship in ships if cell in ship), ())
    intact = set(ship) - {shot_at for shot_at, _ in earlier_shots}
    if cell not in intact:
        return Shot(cell, Outcome.MISS)
    return Shot(cell, outcome_of(len(intact)))


def outcome_of(intact: int) -> Outcome:
    """Agua, Tocado or Hundido, for a shot at a ship with so many cells not yet hit; 0 is no ship.

    >>> print(outcome_of(0), outcome_of(3), outcome_of(1))
    A T H
    """
    if intact == 0:
        return Outcome.MISS
    if intact == 1:
        return Outcome.SUNK
    return Outcome.HIT


def aim(earlier_shots: Shots, cell: Cell) -> Result[Cell, IllegalShot]:
    """The cell, if it may be fired at next: for asking again before a turn is spent.

    >>> aim((Shot(Cell(3, 2), Outcome.MISS),), Cell(3, 2)).failure().kind
    'repeated'
    """
    fault = shot_fault([fired for fired, _ in earlier_shots], cell)
    return Failure(fault) if fault else Success(cell)


def shot_fault(fired: Container[Cell], cell: Cell) -> IllegalShot | None:
    """What is wrong with firing at the cell, if anything: it must be on the board, and new.

    >>> shot_fault([], Cell(11, 1)).kind, shot_fault([Cell(3, 2)], Cell(3, 2)).kind
    ('off_board', 'repeated')
    >>> print(shot_fault([], Cell(3, 2)))
    None
    """
    if cell not in BOARD:
        why = N_("{cell} is off the board; rows and columns go from 1 to 10")
        return IllegalShot.of("off_board", why, cell=cell)
    if cell in fired:
        why = N_("you have already fired at {cell}; each cell is fired at once")
        return IllegalShot.of("repeated", why, cell=cell)
    return None


def not_an_outcome(text: object) -> IllegalShot:
    why = N_("'{text}' is not an outcome; use A, T or H")
    return IllegalShot.of("unknown_outcome", why, text=text)


def too_late(cell: Cell) -> IllegalShot:
    return IllegalShot.of("game_over", N_("the game is over; {cell} cannot be fired at"), cell=cell)


def fleet_sunk(shots: Shots) -> bool:
    """Whether these shots sank all five ships, which takes 17 hits.

    >>> fleet_sunk(tuple(Shot(Cell(row, 1), Outcome.SUNK) for row in range(1, 6)))
    False
    """
    return sinkings(shots) == len(LENGTHS) and len(hit_cells(shots)) == sum(LENGTHS)


def adds_up(shots: Shots) -> bool:
    """The fifth sinking is the 17th hit. Whether some fleet really fits is for solver/ to say.

    >>> adds_up(tuple(Shot(Cell(row, 1), Outcome.SUNK) for row in range(1, 6)))
    False
    """
    going_on = sinkings(shots) < len(LENGTHS) and len(hit_cells(shots)) < sum(LENGTHS)
    return going_on or fleet_sunk(shots)
