"""The two maps as marks on cells, and as plain text."""

from collections.abc import Mapping

from naval.board import AXIS, Cell, Outcome, Ship, Shots
from naval.game import Game
from naval.layout import Layout
from naval.solver.deduction import surely_sunk

SEA = "."
SHIP = "#"
Marks = Mapping[Cell, str]
AXIS_LINE = "   " + "".join(f"{column:>2} " for column in AXIS)


def game_text(game: Game) -> str:
    """The two maps, and whose turn it is.

    >>> from naval import Shot
    >>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    >>> game_text(Game(boat, (Shot(Cell(5, 5), Outcome.MISS),))).splitlines()[-1]
    'The enemy fires next, after 1 shot by the player.'
    """
    from escuadra_io.display import counted  # its module would slow a game's first prompt

    theirs = ["    Enemy", *_drawn(hidden_marks(game.player_shots), game.player_shots)]
    ours = ["    Player", *_drawn(open_marks(game.layout, game.enemy_shots), game.enemy_shots)]
    maps = (f"{left:<38}{right}".rstrip() for left, right in zip(theirs, ours, strict=True))
    status = f"The {game.winner} wins" if game.winner else f"The {game.turn} fires next"
    fired = counted(len(game.player_shots), "shot")
    return "\n".join([*maps, f"{status}, after {fired} by the player."])


def open_marks(layout: Layout, shots: Shots) -> Marks:
    """The map of a fleet that is in plain view. A ship that has sunk is H from end to end.

    >>> from naval import Shot
    >>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    >>> print(*open_marks(boat, (Shot(Cell(1, 1), Outcome.HIT),)).values())
    T #
    """
    marks: dict[Cell, str] = {cell: SHIP for ship in layout.ships for cell in ship}
    marks.update(reversed(shots))  # of two shots at one cell, the first tells what is there
    floating = afloat(layout, shots)
    for ship in layout.ships:
        if ship not in floating:
            marks.update(dict.fromkeys(ship, Outcome.SUNK))
    return marks


def hidden_marks(shots: Shots) -> Marks:
    """The map of a fleet known only by its answers. A T becomes H where that is certain.

    >>> from naval import Shot
    >>> shots = (Shot(Cell(1, 1), Outcome.HIT), Shot(Cell(1, 2), Outcome.SUNK))
    >>> print(*hidden_marks(shots).values())
    H H
    """
    return dict(shots) | dict.fromkeys(surely_sunk(shots), Outcome.SUNK)


def afloat(layout: Layout, shots: Shots) -> list[Ship]:
    """The ships that no shot has sunk; a damaged ship is afloat.

    >>> from naval import Shot
    >>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    >>> len(afloat(boat, (Shot(Cell(1, 1), Outcome.HIT),)))
    1
    """
    sinking = {cell for cell, outcome in shots if outcome == Outcome.SUNK}
    return [ship for ship in layout.ships if sinking.isdisjoint(ship)]


def percent(chance: float) -> str:
    """Two characters. Only what is certain is shown as 0 or as **.

    >>> [percent(chance) for chance in (0, 0.001, 0.214, 0.999, 1)]
    ['0', '<1', '21', '99', '**']
    """
    if chance == 0:
        return "0"
    if chance == 1:
        return "**"
    if chance < 0.005:
        return "<1"
    return str(min(round(100 * chance), 99))


def square(mark: str, latest: bool = False) -> str:
    """A cell's three characters.

    >>> square("T"), square("21"), square("T", latest=True)
    (' T ', '21 ', '[T]')
    """
    return f"[{mark}]" if latest else f"{mark:>2} "


def _drawn(marks: Marks, shots: Shots) -> list[str]:
    """The lines of a map, with the last of the shots in brackets."""
    latest = shots[-1].cell if shots else None

    def line(row: int) -> str:
        cells = (Cell(row, column) for column in AXIS)
        return f"{row:>2} " + "".join(square(marks.get(at, SEA), at == latest) for at in cells)

    return [AXIS_LINE, *map(line, AXIS)]
