"""The fleet being arranged, beside the opponent that it will face."""

from collections import Counter

from rich.text import Text

from naval.layout import Layout
from naval.play.state import Placing, State
from naval.players.levels import LEVELS
from naval.tui.drawing.charts import CLASH, PICKED, STYLES, Square, chart, marked
from naval.tui.drawing.pages import memory_line, tally_line
from naval.tui.drawing.parts import Panel, Room, Scene, button, choice, lines
from naval.tui.updates.cells import name_of
from naval.tui.updates.placing import clashing
from naval.views.maps import SHIP, open_marks, square
from naval.views.phrases import Phrases


def placing_scene(state: State, fleet: Placing, room: Room, say: Phrases) -> Scene:
    ours = Panel(say["own_map"], _chart(fleet, room), under=_roster(fleet, say), live=True)
    more = lines(choice(key, say[f"offer_{key}"]) for key in "ltw")
    theirs = Panel(say["opponent"], _opponent(state, say), tally_line(state, say), more, prose=True)
    prompt = Text(say["overlap"], STYLES[CLASH]) if clashing(fleet) else Text(say["fleet_ready"])
    return Scene(panels=(ours, theirs), legend=Text(say["how_to_drag"], "dim"), prompt=prompt)


def _chart(fleet: Placing, room: Room) -> Text:
    drawn = Layout(tuple(entry.ship for entry in fleet.ships))
    ships_on = Counter(cell for ship in drawn.ships for cell in ship)
    chosen = fleet.ships[fleet.chosen]
    squares = marked(open_marks(drawn, ()), fleet=drawn)
    squares |= dict.fromkeys(chosen.ship, Square(square(SHIP, latest=True), PICKED))
    shared = [cell for cell, count in ships_on.items() if count > 1]
    squares |= dict.fromkeys(shared, Square(CLASH * 3, STYLES[CLASH]))
    return chart(squares, room.zoom)


def _roster(fleet: Placing, say: Phrases) -> Text:
    refused = clashing(fleet)
    rows = []
    for number, entry in enumerate(fleet.ships):
        chosen = number == fleet.chosen
        style = STYLES[CLASH] if entry in refused else STYLES[SHIP]
        hull = (CLASH if entry in refused else SHIP) * entry.length
        row = choice(str(entry.line), f"{say[f'ship_{entry.line}']:<13}")
        row.append(hull, PICKED if chosen else style)
        row.append(" " * (7 - entry.length))
        row.append(f"{name_of(entry.start)}-{name_of(entry.ship[-1])}", "bold" if chosen else "")
        row.append(" <" if chosen else "", "bold")
        rows.append(row)
    return lines(rows)


def _opponent(state: State, say: Phrases) -> Text:
    def option(level: str) -> Text:
        chosen = level == state.level
        return button(level, (f"(*) {say[level]}", "bold") if chosen else f"( ) {say[level]}")

    about = [say[f"about_{state.level}"], "", memory_line(state, say)]
    return lines([*map(option, LEVELS), "", *about])
