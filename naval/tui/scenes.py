"""A view as styled text that fits the terminal. The text is never read as markup."""

from collections import Counter
from typing import NamedTuple

from rich.text import Text

from escuadra_io.problems import printable
from escuadra_io.words import _
from naval.board import LENGTHS, Shot, Shots, hit_cells
from naval.edge.reading import parse_cell_name
from naval.play.chart import MARKS, Chart, Mark, name_of, outcome_word
from naval.play.view import (
    BattleView,
    Body,
    DebriefView,
    OfferView,
    PlacingView,
    RecordRow,
    RecordView,
    Seat,
    SideReview,
    Status,
    Vessel,
    Waters,
    view,
)
from naval.players.levels import LEVELS
from naval.solver.advice import Move, worst
from naval.tui.help import button, choice, help_page, key_bar
from naval.tui.keys import USUAL_FILE, Terminal
from naval.tui.maps import (
    ALARM,
    LEAST_HEIGHT,
    LEAST_WIDTH,
    PICKED,
    STYLES,
    Room,
    Tile,
    lines,
    painted,
    pointing,
    tiles_of,
)
from naval.views.maps import SIGNS, percent

_NOTE = "#000000 on #ffd75f"
_VICTORY = "bold #ffffff on #008700"
_LOG = 3  # the earlier turns that fit in 80x24


class Panel(NamedTuple):
    """A frame, usually with a map in it, and the text under it."""

    title: str
    inside: Text
    footing: str = ""
    under: Text = Text()
    live: bool = False  # whether the mouse acts on its cells
    prose: bool = False  # whether it has text in place of a map


class Scene(NamedTuple):
    """A whole screen, from top to bottom. It has either panels or a page."""

    heading: Text = Text()
    panels: tuple[Panel, ...] = ()
    page: Text = Text()
    note: Text = Text()
    legend: Text = Text()
    prompt: Text = Text()
    keys: Text = Text()


def scene(terminal: Terminal, room: Room) -> Scene:
    """What to show in a terminal of this size.

    >>> from naval.play.placing import shuffled
    >>> from naval.play.state import State
    >>> shown = scene(Terminal(State(shuffled(seed=1), "easy", seed=1)), Room(80, 24))
    >>> [panel.title for panel in shown.panels]
    ['Your fleet', 'Opponent']
    """
    if not room.enough:
        enlarge = _("Enlarge the terminal to {width}x{height} or more. Q quits.")
        return Scene(page=Text(enlarge.format(width=LEAST_WIDTH, height=LEAST_HEIGHT)))
    seen = view(terminal.state)
    shown = _middle(seen.body, terminal, room)
    if not room.two_maps:
        shown = shown._replace(panels=shown.panels[1:] if terminal.other_map else shown.panels[:1])
    if room.spare < 0 or not room.two_maps:
        shown = shown._replace(legend=Text())
    if seen.note:
        shown = shown._replace(note=Text(f" {seen.note} ", _NOTE))
    if terminal.file_name is not None:
        shown = shown._replace(prompt=_file_prompt(terminal.file_name))
    name = _("BATTLESHIP") + "   " if room.two_maps else ""
    heading = Text.assemble((name, "bold"), " | ".join(seen.facts))
    return shown._replace(heading=heading, keys=key_bar(seen, terminal, room))


def _middle(body: Body, terminal: Terminal, room: Room) -> Scene:
    if terminal.help_open:
        return Scene(page=help_page(body, room))
    match body:
        case OfferView():
            question = Text(f" {body.question} ", f"bold {_NOTE}")
            return Scene(panels=_panels(body.seat, room), legend=_legend(), prompt=question)
        case PlacingView():
            return _placing(body, room)
        case BattleView():
            return _battle(body, terminal, room)
        case DebriefView():
            return _debrief(body, terminal, room)
        case RecordView():
            return Scene(page=_record(body, room))


def _file_prompt(name: str) -> Text:
    usual = "" if name else f" {USUAL_FILE}"
    asking = _("Write your fleet to: ")
    return Text.assemble(asking, (printable(name), "bold"), (" ", "reverse"), (usual, "dim"))


# Placing


def _placing(body: PlacingView, room: Room) -> Scene:
    roster = lines(_vessel(number, each) for number, each in enumerate(body.vessels, 1))
    ours = Panel(_("Your fleet"), _dockyard(body, room), under=roster, live=True)
    more = [
        choice("l", _("Change the level")),
        choice("t", _("Record and memory")),
        choice("w", _("Write your fleet to a file")),
    ]
    theirs = Panel(_("Opponent"), _opponent(body), body.tally, lines(more), prose=True)
    prompt = Text(_("The fleet is ready: press Enter to play."))
    if any(vessel.clashing for vessel in body.vessels):
        prompt = Text(_(" Ships overlap (!). Move them apart. "), ALARM)
    how = _("The arrows move the chosen ship. Or drag it; a double click turns it.")
    return Scene(panels=(ours, theirs), legend=Text(how, "dim"), prompt=prompt)


def _dockyard(body: PlacingView, room: Room) -> Text:
    chosen = [cell for vessel in body.vessels if vessel.chosen for cell in vessel.cells]
    ships_on = Counter(cell for vessel in body.vessels for cell in vessel.cells)
    shared = [cell for cell, count in ships_on.items() if count > 1]
    tiles = tiles_of(body.chart)
    tiles |= dict.fromkeys(chosen, Tile("[#]", PICKED))
    tiles |= dict.fromkeys(shared, Tile("!!!", ALARM))
    return painted(tiles, room.zoom)


def _vessel(number: int, vessel: Vessel) -> Text:
    hull = Tile("!", ALARM) if vessel.clashing else Tile("#", STYLES[Mark.SHIP])
    length = len(vessel.cells)
    place = f"{name_of(vessel.cells[0])}-{name_of(vessel.cells[-1])}"
    return choice(
        str(number),
        f"{vessel.name:<13}",
        (hull.text * length, PICKED if vessel.chosen else hull.style),
        " " * (7 - length),
        (f"{place} <", "bold") if vessel.chosen else place,
    )


def _opponent(body: PlacingView) -> Text:
    def option(level: str) -> Text:
        title = LEVELS[level].title
        return button(level, (f"(*) {title}", "bold") if level == body.level else f"( ) {title}")

    return lines([*map(option, LEVELS), "", LEVELS[body.level].description, "", body.memory])


# The battle


def _battle(body: BattleView, terminal: Terminal, room: Room) -> Scene:
    cursor = parse_cell_name(terminal.typed).value_or(body.cursor)
    chart = body.seat.theirs.chart
    theirs, ours = _panels(body.seat, room)
    aimed = painted(pointing(chart, cursor), room.zoom, cursor)
    heat = Text(_("Each number is the % chance of a ship; ** is certain."))
    return Scene(
        panels=(theirs._replace(inside=aimed, live=True), ours),
        legend=heat if any(square.heat for square in chart.squares.values()) else _legend(),
        note=_hint(body) or _status(body.status, terminal),
        prompt=_prompt(body, terminal.typed, room),
    )


def _panels(seat: Seat, room: Room) -> tuple[Panel, Panel]:
    """Each map has its own log. One that is shown alone has the latest shot of both sides."""
    yours = _log(_("You"), seat.theirs.shots, room)
    its = _log(_("Opponent"), seat.ours.shots, room)
    if not room.two_maps:
        yours = its = yours[:1] + its[:1]
    gap = [Text()] if room.two_maps and room.spare >= 0 else []
    return (
        _panel(_("Enemy map"), seat.theirs, [_afloat(seat.theirs.chart), *gap, *yours], room),
        _panel(_("Your fleet"), seat.ours, [_afloat(seat.ours.chart), *gap, *its], room),
    )


def _log(who: str, shots: Shots, room: Room) -> list[Text]:
    """The latest shot first."""

    def entry(label: str, shot: Shot) -> str:
        return f"{label:<9} {name_of(shot.cell):<4}{f'({shot.cell})':<8}"

    def past(number: int, shot: Shot) -> Text:
        turn = _("turn {number}").format(number=number)
        return Text(f"{entry(turn, shot)} {outcome_word(shot.outcome)}", "dim")

    if not shots:
        return []
    *earlier, latest = shots
    recent = list(enumerate(earlier, 1))[::-1][: _LOG + max(room.spare, 0)]
    told = Text.assemble((entry(who, latest), "bold"), _outcome(latest))
    return [told, *(past(number, shot) for number, shot in recent)]


def _hint(body: BattleView) -> Text:
    if not body.hint:
        return Text()
    cell, chance = body.hint
    hint = _("Hint: {cell} has a {chance} chance of a hit.")
    return Text(hint.format(cell=name_of(cell), chance=_per_cent(chance)), "bold")


def _prompt(body: BattleView, typed: str, room: Room) -> Text:
    if typed:
        how = _("   Row and column, such as B5. Enter fires, Esc clears.") if room.two_maps else ""
        return Text.assemble(_("Shot: "), (typed, "bold"), (" ", "reverse"), (how, "dim"))
    if body.queued:
        cells = " ".join(map(name_of, body.queued))
        return Text(_("Waiting: {cells} (Esc cancels)").format(cells=cells))
    how = _("Type B5 or 2;5")
    if room.two_maps:
        how = _("Arrows, a click, or type B5 or 2;5 (row B, column 5).")
    return Text.assemble(_("Shot: "), (f"{name_of(body.cursor):<6}", "bold"), (how, "dim"))


def _legend() -> Text:
    names = {Mark.SHIP: _("Ship")} | {mark: outcome_word(each) for each, mark in MARKS.items()}
    marks = [
        Text.assemble((f" {SIGNS[mark]} ", STYLES[mark]), " ", name) for mark, name in names.items()
    ]
    return Text("   ").join([*marks, Text(_("[ ] latest shot"))])


# The debrief


def _debrief(body: DebriefView, terminal: Terminal, room: Room) -> Scene:
    waiting: list[Text | str] = ["", _status(body.status, terminal)]
    yours = _verdict(_("Your shots"), body.player.moves, keyed=True) or waiting
    its = _verdict(_("Its shots"), body.enemy.moves, keyed=False) or waiting
    theirs = _reviewed(_("Enemy fleet"), body.player, yours, room)._replace(live=True)
    ours = _reviewed(_("Your fleet"), body.enemy, its, room)
    prompt = Text(f" {body.result} ", _VICTORY if body.won else ALARM)
    if body.turn:
        turn = _("Turn {turn} of {turns}").format(turn=body.turn, turns=body.turns)
        legend = _("% of a ship before the shot   [ ] the shot   < the best")
        prompt = Text.assemble((turn, "bold"), "   ", (legend if room.two_maps else "", "dim"))
    return Scene(panels=(theirs, ours), prompt=prompt)


def _reviewed(title: str, side: SideReview, verdict: list[Text | str], room: Room) -> Panel:
    """The map that this side fired at: in the turn on show, or at the end."""
    if not side.fired:
        return _panel(title, side.waters, [_afloat(side.waters.chart), *verdict], room)
    shot = side.waters.shots[-1]
    odds = f" {_odds(side.move)}" if side.move else ""
    told = Text.assemble((f"{name_of(shot.cell)} ", "bold"), _outcome(shot), odds)
    panel = _panel(title, side.waters, [told, *verdict], room)
    if side.move and side.move.best != shot.cell:
        best = pointing(side.waters.chart, side.move.best)
        return panel._replace(inside=painted(best, room.zoom))
    return panel


def _verdict(title: str, moves: list[Move] | None, keyed: bool) -> list[Text | str]:
    """A costly shot that is `keyed` can be gone to by its rank."""
    if moves is None:
        return []

    def costly(rank: int, move: Move) -> Text | str:
        turn = _("turn {number}").format(number=move.number)
        text = f"{turn}: {name_of(move.shot.cell)} {_odds(move)}"
        return choice(str(rank), text) if keyed else text

    poor = worst(moves)
    return [
        Text(title, "bold underline"),
        _("Skill: {hits:.2f} hits given up").format(hits=sum(move.given_up for move in moves)),
        _("Luck: {hits:+.2f} hits").format(hits=sum(move.luck for move in moves)),
        _("The costliest (shot vs the best):") if poor else _("Always the likeliest cell."),
        *(costly(rank, move) for rank, move in enumerate(poor, 1)),
    ]


def _odds(move: Move) -> str:
    phrase = _("{chance} vs {best} {best_chance}") if move.given_up else _("{chance}, the best")
    return phrase.format(
        chance=_per_cent(move.chance),
        best=name_of(move.best),
        best_chance=_per_cent(move.best_chance),
    )


# The record


def _record(body: RecordView, room: Room) -> Text:
    width = 14 if room.two_maps else 6
    columns = [_("Won"), _("Lost"), _("Mean"), _("Best")]
    if room.two_maps:
        columns = [_("Wins"), _("Losses"), _("Mean shots"), _("Best")]

    def line(name: str, *figures: object) -> str:
        return f"{name:<11}" + "".join(f"{figure:>{width}}" for figure in figures)

    def row(games: RecordRow) -> str:
        name = f"{games.level} *" if games.hinted else games.level
        mean = f"{games.mean:.1f}" if games.mean else "-"
        return line(name, games.wins, games.losses, mean, games.best or "-")

    title = Text(_("Record"), "bold underline")
    header = Text(line(_("Level"), *columns), "bold")
    legend = Text(_("* With hints. The mean counts losses too; Best, only wins."), "dim")
    return lines([title, "", header, *map(row, body.rows), "", legend, "", body.memory])


# What more than one screen has


def _panel(title: str, waters: Waters, under: list[Text | str], room: Room) -> Panel:
    hits = len(hit_cells(waters.shots))
    score = _("hits {hits} of {shots}").format(hits=hits, shots=len(waters.shots))
    return Panel(title, painted(tiles_of(waters.chart), room.zoom), score, lines(under))


def _afloat(chart: Chart) -> Text:
    """A length that is not certain is a question mark."""
    if not chart.afloat:
        return Text(_("The whole fleet is sunk."))
    count = _("Afloat {count} of {ships}:").format(count=len(chart.afloat), ships=len(LENGTHS))
    ships = (Text(f" {length or '?'} ", STYLES[Mark.SHIP]) for length in chart.afloat)
    return Text(" ").join([Text(count), *ships])


def _outcome(shot: Shot) -> Text:
    return Text(f" {outcome_word(shot.outcome)} ", STYLES[MARKS[shot.outcome]])


def _status(status: Status, terminal: Terminal) -> Text:
    text = terminal.warming if status.waiting and terminal.warming else status.text
    return Text(text, "bold" if status.urgent else "dim")


def _per_cent(chance: float) -> str:
    """Only what is certain is 0% or 100%.

    >>> print(*map(_per_cent, (0, 0.001, 0.999, 1)))
    0% <1% 99% 100%
    """
    return "100%" if chance == 1 else f"{percent(chance)}%"
