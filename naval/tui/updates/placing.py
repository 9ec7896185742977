"""Arranging the fleet. Whether it is legal is for naval/layout.py to say."""

from dataclasses import replace
from random import Random

from returns.result import Failure, Result, Success

from naval.board import Cell, direction_of
from naval.layout import Entry, Layout, LayoutError, check_ship, layout_of
from naval.play.state import Note, Placing, State
from naval.players.hiders import uniform
from naval.players.levels import LEVELS
from naval.tui.updates.battle import begin
from naval.tui.updates.cells import ARROWS, Gesture, moved, nearest

_TURNED = {"E": "S", "S": "E"}


def press(state: State, fleet: Placing, key: str) -> State:
    """The state after a key.

    >>> state = State(random_fleet(seed=1), level="easy", seed=1)
    >>> press(state, state.phase, "l").level
    'medium'
    """
    if key in ("enter", "w") and clashing(fleet):
        return state  # the screen already says why
    match key:
        case "enter" if state.no_solver and LEVELS[state.level].needs_numba:
            return replace(state, note=Note(problem=state.no_solver))
        case "enter":
            return begin(state, layout(fleet).unwrap())
        case "w":
            return replace(state, file_name="")
        case "s":
            return replace(state, phase=random_fleet(state.seed, fleet.shuffles + 1))
        case "l":
            return replace(state, level=_level_after(state.level))
        case _ if key in LEVELS:  # a click on its name
            return replace(state, level=key)
    return replace(state, phase=_arranged(fleet, key))


def point(fleet: Placing, gesture: Gesture, cell: Cell) -> Placing:
    """Pressing on a ship picks it up; pressing on water, or dragging, brings it there."""
    if gesture == "hover":
        return fleet
    under = [number for number, entry in enumerate(fleet.ships) if cell in entry.ship]
    if under and gesture != "drag":
        chosen = fleet.chosen if fleet.chosen in under else under[0]
        fleet = replace(fleet, chosen=chosen, grip=fleet.ships[chosen].ship.index(cell))
    if gesture == "turn":
        return _turned(fleet)
    return _held_at(fleet, cell, fleet.ships[fleet.chosen].direction)


def new_game(state: State, fleet: Layout | None) -> State:
    """Straight to the battle with this fleet; with none, to placing one."""
    if fleet:
        return begin(state, fleet)
    return replace(state, phase=random_fleet(state.seed), other_map=False)


def random_fleet(seed: int, shuffles: int = 0) -> Placing:
    """The seed's fleet after so many shuffles. It has nothing to do with the opponent's."""
    ships = uniform(Random(f"fleet {shuffles} {seed}")).ships
    entries = (
        Entry(line, ship[0], direction_of(ship), len(ship)) for line, ship in enumerate(ships, 1)
    )
    return Placing(tuple(entries), shuffles=shuffles)


def layout(fleet: Placing) -> Result[Layout, LayoutError]:
    """The fleet, checked as if it were a ships file."""
    return layout_of(map(Success, fleet.ships))


def clashing(fleet: Placing) -> list[Entry]:
    """The ships that may not be where they are, given the others."""

    def refused(entry: Entry) -> bool:
        others = tuple(other for other in fleet.ships if other != entry)
        return isinstance(check_ship(others, Success(entry)), Failure)

    return list(filter(refused, fleet.ships))


def _arranged(fleet: Placing, key: str) -> Placing:
    entry = fleet.ships[fleet.chosen]
    lines = [str(each.line) for each in fleet.ships]
    if key in ARROWS:
        return _held_at(fleet, moved(entry.ship[fleet.grip], ARROWS[key]), entry.direction)
    if key in ("r", " "):
        return _turned(fleet)
    if key == "tab":
        return _choose(fleet, fleet.chosen + 1)
    if key == "shift+tab":
        return _choose(fleet, fleet.chosen - 1)
    if key in lines:
        return _choose(fleet, lines.index(key))
    return fleet


def _choose(fleet: Placing, number: int) -> Placing:
    return replace(fleet, chosen=number % len(fleet.ships), grip=0)


def _turned(fleet: Placing) -> Placing:
    entry = fleet.ships[fleet.chosen]
    return _held_at(fleet, entry.ship[fleet.grip], _TURNED[entry.direction])


def _held_at(fleet: Placing, cell: Cell, direction: str) -> Placing:
    """The chosen ship with its gripped cell here, or as near as the board's edges allow."""
    entry = fleet.ships[fleet.chosen]
    span = entry.length - 1
    bow = nearest(moved(cell, direction, -fleet.grip))
    stern = nearest(moved(bow, direction, span))
    placed = entry._replace(start=moved(stern, direction, -span), direction=direction)
    return replace(fleet, ships=tuple(placed if each == entry else each for each in fleet.ships))


def _level_after(level: str) -> str:
    names = list(LEVELS)
    return names[(names.index(level) + 1) % len(names)]
