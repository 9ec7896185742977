"""The two maps as marks on cells, and as plain text."""

from collections.abc import Iterable, Mapping

from naval.board import AXIS, Cell, Outcome, Ship, Shots, hit_cells
from naval.game import Game
from naval.layout import Layout
from naval.solver.deduction import surely_sunk

SEA, SHIP = ".", "#"
Marks = Mapping[Cell, str]
AXIS_LINE = "   " + "".join(f"{column:>2} " for column in AXIS)


def game_text(game: Game) -> str:
    """The two maps, and whose turn it is."""
    theirs = drawn(hidden_marks(game.player_shots), game.player_shots)
    ours = drawn(open_marks(game.layout, game.enemy_shots), game.enemy_shots)
    status = f"The {game.winner} wins" if game.winner else f"The {game.turn} fires next"
    maps = side_by_side(["    Enemy", *theirs], ["    Player", *ours])
    return f"{maps}\n{status}, after {len(game.player_shots)} shots by the player."


def afloat(layout: Layout, shots: Shots) -> list[Ship]:
    """The ships with a cell not yet hit; a damaged ship is afloat."""
    hit = set(hit_cells(shots))
    return [ship for ship in layout.ships if not hit.issuperset(ship)]


def open_marks(layout: Layout, shots: Shots) -> Marks:
    """The map of a fleet that is in plain view."""
    marks: dict[Cell, str] = {cell: Outcome.MISS for cell, _ in shots}
    floating = afloat(layout, shots)
    for ship in layout.ships:
        damage = Outcome.HIT if ship in floating else Outcome.SUNK
        marks |= {cell: damage if cell in marks else SHIP for cell in ship}
    return marks


def hidden_marks(shots: Shots) -> Marks:
    """The map of a fleet known only by its answers. A T becomes H where that is certain."""
    return dict(shots) | dict.fromkeys(surely_sunk(shots), Outcome.SUNK)


def percent(chance: float) -> str:
    """Two characters. Only what is certain is shown as 0 or as **.

    >>> [percent(chance) for chance in (0, 0.001, 0.214, 0.999, 1)]
    ['0', '<1', '21', '99', '**']
    """
    if chance in (0, 1):
        return "**" if chance else "0"
    return "<1" if chance < 0.005 else str(min(round(100 * chance), 99))


def square(mark: str, latest: bool = False) -> str:
    return f"[{mark}]" if latest else f"{mark:>2} "


def drawn(marks: Marks, shots: Shots = ()) -> list[str]:
    """The lines of a map, with the last of the shots in brackets."""
    latest = shots[-1].cell if shots else None

    def line(row: int) -> str:
        cells = (Cell(row, column) for column in AXIS)
        return f"{row:>2} " + "".join(square(marks.get(at, SEA), at == latest) for at in cells)

    return [AXIS_LINE, *map(line, AXIS)]


def side_by_side(left: Iterable[str], right: Iterable[str]) -> str:
    return "\n".join(f"{one:<38}{other}".rstrip() for one, other in zip(left, right, strict=True))
