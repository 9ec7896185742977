"""A view as styled text that fits the terminal. The text is never read as markup."""

from collections import Counter
from itertools import starmap
from typing import NamedTuple

from more_itertools import chunked
from rich.text import Text

from escuadra_io.problems import printable
from escuadra_io.words import _
from naval.board import LENGTHS, Shot, Shots, hit_cells
from naval.edge.reading import parse_cell_name
from naval.players.levels import LEVELS
from naval.sitting.chart import MARKS, Chart, Mark, name_of, outcome_word
from naval.sitting.review import Review
from naval.sitting.rules import Rule
from naval.sitting.view import (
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
from naval.solver.advice import Move, worst
from naval.tui.help import button, choice, help_page, key_bar, settings_line
from naval.tui.keys import RULE_KEYS, USUAL_FILE, Terminal
from naval.tui.maps import (
    ALARM,
    GREEN,
    LEAST_HEIGHT,
    LEAST_WIDTH,
    STYLES,
    Extent,
    Tiles,
    lines,
    painted,
    pointing,
    recoloured,
    tiles_of,
)
from naval.views.maps import SIGNS, percent

_NOTE = "#000000 on #ffd75f"
_VICTORY = "bold #ffffff on #008700"
_WHITE = "#ffffff"
_FLASH = f"bold #000000 on {_WHITE}"
_LOG = 4  # the turns that fit in 80x24
_LOG_SHOTS = 5  # of one turn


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
    banner: Text = Text()
    warning: Text = Text()
    note: Text = Text()
    legend: Text = Text()
    prompt: Text = Text()
    keys: Text = Text()


def scene(terminal: Terminal, room: Extent) -> Scene:
    """What to show in a terminal of this size.

    >>> from naval.sitting.placing import shuffled
    >>> from naval.sitting.state import State
    >>> shown = scene(Terminal(State(shuffled(seed=1), "easy", seed=1)), Extent(80, 24))
    >>> [panel.title for panel in shown.panels]
    ['Your fleet', 'The game']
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
    if seen.warning:
        shown = shown._replace(warning=Text(f" {seen.warning} ", _NOTE), legend=Text())
    if terminal.file_name is not None:
        shown = shown._replace(prompt=_file_prompt(terminal.file_name))
    return shown._replace(heading=_heading(seen.facts, room), keys=key_bar(seen, terminal, room))


def _middle(body: Body, terminal: Terminal, room: Extent) -> Scene:
    if terminal.help_open:
        return Scene(page=help_page(body, terminal.state, room))
    match body:
        case OfferView():
            question = Text(f" {body.question} ", f"bold {_NOTE}")
            return Scene(
                panels=_panels(body.seat, terminal, room), legend=_legend(), prompt=question
            )
        case PlacingView():
            return _placing(body, terminal, room)
        case BattleView():
            return _battle(body, terminal, room)
        case DebriefView():
            return _debrief(body, terminal, room)
        case RecordView():
            return Scene(page=_record(body, room))


def _heading(facts: list[str], room: Extent) -> Text:
    """The game's name gives way to the facts."""
    told = " | ".join(facts)
    named = Text.assemble((_("BATTLESHIP"), "bold"), "   ", told)
    return named if len(named) < room.used_width else Text(told)


def _file_prompt(name: str) -> Text:
    usual = "" if name else f" {USUAL_FILE}"
    asking = _("Write your fleet to: ")
    return Text.assemble(asking, (printable(name), "bold"), (" ", "reverse"), (usual, "dim"))


# Placing


def _placing(body: PlacingView, terminal: Terminal, room: Extent) -> Scene:
    roster = lines(_vessel(number, each) for number, each in enumerate(body.vessels, 1))
    ours = Panel(_("Your fleet"), _dockyard(body, room), under=roster, live=True)
    level = LEVELS[body.level]
    more = [
        Text(f"{level.title.capitalize()}: {level.description}", "dim"),
        choice("t", _("Record and past games")),
        choice("w", _("Write your fleet to a file")),
        settings_line(terminal.state),
    ]
    game = Panel(_("The game"), _choices(body), body.tally, lines(more), prose=True)
    prompt = Text(_("The fleet is ready: press Enter to play."), "bold")
    if any(vessel.clashing for vessel in body.vessels):
        touch = _(" Ships touch (!). Move them, or S shuffles. ")
        overlap = _(" Ships overlap (!). Move them apart. ")
        prompt = Text(touch if Rule.APART in body.rules else overlap, ALARM)
    how = _("The arrows move the chosen ship. Or drag it; a double click turns it.")
    note = Text(body.memory if room.spare >= 0 else "", "dim")
    return Scene(panels=(ours, game), note=note, legend=Text(how, "dim"), prompt=prompt)


def _dockyard(body: PlacingView, room: Extent) -> Text:
    tiles = tiles_of(body.chart)
    for vessel in body.vessels:
        if vessel.clashing:
            tiles = recoloured(tiles, vessel.cells, "#ff8787", " ! ")
        if vessel.chosen:
            tiles = recoloured(tiles, vessel.cells, GREEN, "" if vessel.clashing else " @ ")
    ships_on = Counter(cell for vessel in body.vessels for cell in vessel.cells)
    shared = [cell for cell, count in ships_on.items() if count > 1]
    return painted(recoloured(tiles, shared, "#ff5f5f", "!!!"), room)


def _vessel(number: int, vessel: Vessel) -> Text:
    sign, style = ("@", f"#000000 on {GREEN}") if vessel.chosen else ("#", STYLES[Mark.SHIP])
    length = len(vessel.cells)
    place = f"{name_of(vessel.cells[0])}-{name_of(vessel.cells[-1])}"
    return choice(
        str(number),
        f"{vessel.name:<13}",
        ("!" * length, ALARM) if vessel.clashing else (sign * length, style),
        " " * (7 - length),
        (f"{place} <", "bold") if vessel.chosen else place,
    )


def _choices(body: PlacingView) -> Text:
    """The levels, two to a line, and the house rules."""

    def option(key: str, text: str, chosen: bool) -> Text:
        return button(key, (f"(*) {text:<11}", "bold") if chosen else f"( ) {text:<11}")

    def rule_lines(key: str, rule: Rule) -> Text:
        name = choice(key, option(key, rule.label, rule in body.rules))
        return lines([name, button(key, (f"    {rule.description}", "dim"))])

    levels = [option(name, level.title, name == body.level) for name, level in LEVELS.items()]
    rows = [Text().join(pair) for pair in chunked(levels, 2)]
    return lines(
        [
            Text.assemble(choice("l"), rows[0]),
            *(Text.assemble("    ", row) for row in rows[1:]),
            Text(_("House rules"), "bold underline"),
            *starmap(rule_lines, RULE_KEYS.items()),
        ]
    )


# The battle


def _battle(body: BattleView, terminal: Terminal, room: Extent) -> Scene:
    cursor = parse_cell_name(terminal.typed).value_or(body.cursor)
    target = body.seat.theirs
    tiles = recoloured(_tiles(target, terminal.flashing[0]), body.queued, "#ffd75f", " + ")
    theirs, ours = _panels(body.seat, terminal, room)
    aimed = painted(pointing(tiles, cursor), room, cursor)
    heat = Text(_("Each number is the % chance of a ship; ** is certain."))
    return Scene(
        panels=(theirs._replace(inside=aimed, live=True), ours),
        legend=heat if any(each.heat for each in target.chart.squares.values()) else _legend(),
        note=_hint(body) or _status(body.status, terminal),
        prompt=_prompt(body, terminal.typed, room),
    )


def _panels(seat: Seat, terminal: Terminal, room: Extent) -> tuple[Panel, Panel]:
    """Each map has its own log. One that is shown alone has the latest turn of both sides."""
    both = [_latest(_("You"), seat.theirs), _latest(_("Opponent"), seat.ours)]

    def panel(title: str, waters: Waters, style: str, flash: bool) -> Panel:
        news = Text()
        if waters.sinking:
            news = Text(waters.sinking.text.center(room.zoom.width - 2), _FLASH if flash else style)
        log = [news, *_log(waters.turns, room)] if room.two_maps else [*both, news]
        return _panel(title, waters, _tiles(waters, flash), [_afloat(waters.chart), *log], room)

    return (
        panel(_("Enemy map"), seat.theirs, _VICTORY, terminal.flashing[0]),
        panel(_("Your fleet"), seat.ours, ALARM, terminal.flashing[1]),
    )


def _log(turns: tuple[Shots, ...], room: Extent) -> list[Text]:
    """The latest turn first."""
    recent = list(enumerate(turns, 1))[::-1][: _LOG + max(room.spare, 0)]
    return [
        Text.assemble(f"{number:>2}  ", _told(shots, number == len(turns)))
        for number, shots in recent
    ]


def _latest(who: str, waters: Waters) -> Text:
    if not waters.turns:
        return Text()
    shots = waters.turns[-1]
    return Text.assemble((f"{who:<10}", "bold"), _score(shots) if shots[1:] else _told(shots))


def _told(shots: Shots, bright: bool = True) -> Text:
    """One shot with its outcome in a word, or several with their marks."""

    def told(shot: Shot) -> Text:
        mark = MARKS[shot.outcome]
        name = name_of(shot.cell)
        text = (
            f"{name:>3} {SIGNS[mark]}" if shots[1:] else f" {name:<4}{outcome_word(shot.outcome)} "
        )
        return Text(text, STYLES[mark] if bright else "dim")

    return Text(" ").join(map(told, shots[-_LOG_SHOTS:]))


def _hint(body: BattleView) -> Text:
    if not body.hint:
        return Text()
    cell, chance = body.hint
    hint = _("Hint: {cell} has a {chance} chance of a hit.")
    return Text(hint.format(cell=name_of(cell), chance=_per_cent(chance)), "bold")


def _prompt(body: BattleView, typed: str, room: Extent) -> Text:
    if body.queued and not body.salvo and not typed:
        cells = " ".join(map(name_of, body.queued))
        return Text(_("Waiting: {cells} (Esc cancels)").format(cells=cells))
    asking = _("Shot: ")
    how = _("Arrows and Enter, a click, or type it, as B5.")
    if body.salvo:
        asking = _("Salvo, {count} to choose: ").format(count=max(body.salvo - len(body.queued), 0))
        how = _("The last one fires them all. Esc clears.")
    aimed = Text(f"{name_of(body.cursor):<3}", "bold")
    if typed:
        aimed = Text.assemble((typed, "bold"), (" ", "reverse"))
    return Text.assemble(asking, aimed, "   ", (how if room.two_maps else "", "dim"))


def _legend() -> Text:
    names = {Mark.SHIP: _("Ship")} | {mark: outcome_word(each) for each, mark in MARKS.items()}
    marks = [
        Text.assemble((f" {SIGNS[mark]} ", STYLES[mark]), " ", name) for mark, name in names.items()
    ]
    return Text("   ").join([*marks, Text(_("[ ] latest shot"))])


# The debrief


def _debrief(body: DebriefView, terminal: Terminal, room: Extent) -> Scene:
    flashing = terminal.flashing
    theirs = _reviewed(_("Enemy fleet"), _("Your accuracy"), body, body.player, flashing[0], room)
    ours = _reviewed(_("Your fleet"), _("Its accuracy"), body, body.enemy, flashing[1], room)
    panels = (theirs._replace(live=True), ours)
    if not body.step:
        banner = _banner(body, any(flashing), room)
        return Scene(panels=panels, banner=banner, prompt=_status(body.status, terminal))
    legend = _("% of a ship before the shot   [ ] the shot   < the best") if room.two_maps else ""
    return Scene(panels=panels, prompt=Text.assemble((body.step, "bold"), "   ", (legend, "dim")))


def _banner(body: DebriefView, flash: bool, room: Extent) -> Text:
    """A small terminal has room only for the result."""
    word = " ".join(_("VICTORY") if body.won else _("DEFEAT"))
    told = ["", f"*   {word}   *", body.result, ""]
    if room.spare < 0 or not room.two_maps:
        told = [body.result]
    banner = lines(line.center(room.used_width - 2) for line in told)
    banner.stylize(_FLASH if flash else _VICTORY if body.won else ALARM)
    return banner


def _reviewed(
    title: str, whose: str, body: DebriefView, side: SideReview, flash: bool, room: Extent
) -> Panel:
    """The map that this side fired at: in the step on show, or at the end."""
    tiles = _tiles(side.waters, flash)
    for move in side.moves:
        if move.given_up > 0:
            tiles = pointing(tiles, move.best)
    under = _verdict(whose, side.review) if side.review else []
    if body.step and side.review:
        under = [_judged(side.moves), *under, *_costliest(side.review, side is body.player)]
    return _panel(title, side.waters, tiles, under, room)


def _verdict(whose: str, review: Review) -> list[Text]:
    if review.accuracy is None:
        return [Text(review.skill_sentence)]
    accuracy = Text(f"{whose}: {review.accuracy}/100", "bold")
    return [accuracy, Text(review.skill_sentence), Text(review.luck_sentence)]


def _judged(moves: list[Move]) -> Text:
    """The shot on show or, of a salvo, the one that gave up the most."""
    if not moves:
        return Text()
    move = max(moves, key=lambda each: each.given_up)
    return Text.assemble(_told((move.shot,)), " ", _odds(move))


def _costliest(review: Review, keyed: bool) -> list[Text]:
    """A shot that is `keyed` can be gone to by its rank."""

    def costly(rank: int, move: Move) -> Text:
        shot = _("shot {number}").format(number=move.number)
        text = f"{shot}: {name_of(move.shot.cell)} {_odds(move)}"
        return choice(str(rank), text) if keyed else Text(text)

    poor = [costly(rank, move) for rank, move in enumerate(worst(review.moves), 1)]
    return [Text(_("The costliest (shot vs the best):"), "underline"), *poor] if poor else []


def _odds(move: Move) -> str:
    phrase = _("{chance} vs {best} {best_chance}") if move.given_up else _("{chance}, the best")
    return phrase.format(
        chance=_per_cent(move.chance),
        best=name_of(move.best),
        best_chance=_per_cent(move.best_chance),
    )


# The record


def _record(body: RecordView, room: Extent) -> Text:
    def line(name: str, *figures: object, rules: str) -> str:
        counted = f"{name:<10}" + "".join(f"{figure:>6}" for figure in figures)
        gap = "   " if room.two_maps else "\n  "
        return counted + gap + rules if rules else counted

    def row(games: RecordRow) -> str:
        name = f"{games.level} *" if games.hinted else games.level
        mean = f"{games.mean:.1f}" if games.mean else "-"
        return line(name, games.wins, games.losses, mean, games.best or "-", rules=games.rules)

    header = line(_("Level"), _("Won"), _("Lost"), _("Mean"), _("Best"), rules="")
    legend = Text(_("Mean and Best are the shots that a win took."), "dim")
    if any(games.hinted for games in body.rows):
        legend.append("   " + _("* With hints."))
    record = [Text(_("Record"), "bold underline"), Text(header, "bold")]
    recent = [choice(str(number), game) for number, game in enumerate(body.recent, 1)]
    if recent:
        recent = [Text(_("Review a recent game"), "bold underline"), *recent, Text()]
    return lines([*recent, *record, *map(row, body.rows), legend, "", body.memory])


# What more than one screen has


def _panel(title: str, waters: Waters, tiles: Tiles, under: list[Text], room: Extent) -> Panel:
    return Panel(title, painted(tiles, room), _score(waters.shots), lines(under))


def _tiles(waters: Waters, flash: bool) -> Tiles:
    lit = waters.sinking.cells if flash and waters.sinking else ()
    return recoloured(tiles_of(waters.chart), lit, _WHITE)


def _score(shots: Shots) -> str:
    return _("hits {hits} of {shots}").format(hits=len(hit_cells(shots)), shots=len(shots))


def _afloat(chart: Chart) -> Text:
    """A length that is not certain is a question mark."""
    count = _("Afloat {count} of {ships}:").format(count=len(chart.afloat), ships=len(LENGTHS))
    hull = f"{STYLES[Mark.SHIP]} #000000"
    return Text(" ").join([Text(count), *(Text(f" {each or '?'} ", hull) for each in chart.afloat)])


def _status(status: Status, terminal: Terminal) -> Text:
    text = terminal.warming if status.waiting and terminal.warming else status.text
    return Text(text, "bold" if status.urgent else "dim")


def _per_cent(chance: float) -> str:
    """Only what is certain is 0% or 100%.

    >>> print(*map(_per_cent, (0, 0.001, 0.999, 1)))
    0% <1% 99% 100%
    """
    return "100%" if chance == 1 else f"{percent(chance)}%"
