"""A terminal's state as styled text that fits it. The text is never read as markup."""

from collections import Counter
from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from more_itertools import chunked
from rich.text import Text

from escuadra_io.problems import printable
from escuadra_io.words import _, ngettext
from naval.board import LENGTHS, Shot, Shots, hit_cells, unfired
from naval.edge.background import notice_of
from naval.edge.reading import parse_cell_name
from naval.game import Side
from naval.layout import Layout
from naval.players.levels import LEVELS
from naval.sitting.chart import MARKS, Chart, Mark, name_of, open_chart, outcome_word, with_odds
from naval.sitting.daily import day_title
from naval.sitting.flow import Sitting, advice_for
from naval.sitting.jobs import odds_wanted
from naval.sitting.lessons import Lesson, lesson_of
from naval.sitting.match import SIDES, position
from naval.sitting.news import doubt, ending, news, placing_fault, step_caption
from naval.sitting.progress import counted_days, streak_sentence, suggestion
from naval.sitting.review import Review, comparison
from naval.sitting.rules import Rule
from naval.sitting.waters import Reviewed, Vessel, Waters, reviewed, vessels_of, waters_of
from naval.solver.advice import Move
from naval.tui.afterwards import days_standing, progress_page, to_paste
from naval.tui.keys import RULE_KEYS, USUAL_FILE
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
from naval.tui.pages import (
    button,
    choice,
    help_page,
    key_bar,
    kind_of,
    level_and_rules,
    offers,
    record_page,
    settings_line,
)
from naval.tui.state import Terminal, hinted_cell
from naval.views.maps import SIGNS, percent

_NOTE = "#000000 on #ffd75f"
_VICTORY = "bold #ffffff on #008700"
_WHITE = "#ffffff"
_FLASH = f"bold #000000 on {_WHITE}"
_LOG = 5  # the lines that fit in 80x24
_LONGEST_LOG = 10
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

    >>> from naval.tui.state import new_game
    >>> shown = scene(new_game(Terminal(Sitting(level="easy"), seed=1), None), Extent(80, 24))
    >>> [panel.title for panel in shown.panels]
    ['Your fleet', 'The game']
    """
    if not room.enough:
        enlarge = _("Enlarge the terminal to {width}x{height} or more. Q quits.")
        return Scene(page=Text(enlarge.format(width=LEAST_WIDTH, height=LEAST_HEIGHT)))
    shown = _middle(terminal, room)
    if not room.two_maps:
        shown = shown._replace(panels=shown.panels[1:] if terminal.other_map else shown.panels[:1])
    if room.spare < 0 or not room.two_maps:
        shown = shown._replace(legend=Text())
    if terminal.note:
        shown = shown._replace(note=Text(f" {terminal.note} ", _NOTE))
    if terminal.warning:
        shown = shown._replace(warning=Text(f" {terminal.warning} ", _NOTE), legend=Text())
    if terminal.file_name is not None:
        shown = shown._replace(prompt=_file_prompt(terminal.file_name))
    return shown._replace(heading=_heading(terminal, room), keys=key_bar(terminal, room))


def _middle(terminal: Terminal, room: Extent) -> Scene:
    match terminal.page or terminal.phase:
        case "help":
            return Scene(page=help_page(terminal, room))
        case "record":
            return Scene(page=record_page(terminal, room))
        case "progress":
            return Scene(page=progress_page(terminal.record, room))
        case "offer":
            return _offer(terminal, room)
        case "placing":
            return _placing(terminal, room)
        case "battle":
            return _battle(terminal, room)
    if lesson := lesson_of(terminal.sitting, "player"):
        return _lesson(terminal, lesson, room)
    return _review(terminal, room)


def _heading(terminal: Terminal, room: Extent) -> Text:
    """The game's name gives way to the facts."""
    told = " | ".join(_facts(terminal))
    named = Text.assemble((_("BATTLESHIP"), "bold"), "   ", told)
    return named if len(named) < room.used_width else Text(told)


def _facts(terminal: Terminal) -> list[str]:
    """The most needed come first."""
    if terminal.phase == "placing":
        return level_and_rules(terminal.sitting.level, terminal.sitting.rules)
    match = terminal.match
    facts = kind_of(match)
    if match.day:
        return facts
    if not match.winner:
        begun = bool(match.turns) and match.turns[-1].side == match.turn
        facts.append(_("turn {number}").format(number=(len(match.turns) - begun) // 2 + 1))
    if match.hinted:
        facts.append(_("with hints"))
    if match.winner:
        facts.append(_tally(terminal, match.level))
    elif match.seen:
        facts.append(_("fleets remembered: {count}").format(count=len(match.seen)))
    return facts


def _file_prompt(name: str) -> Text:
    usual = "" if name else f" {USUAL_FILE}"
    asking = _("Write your fleet to: ")
    return Text.assemble(asking, (printable(name), "bold"), (" ", "reverse"), (usual, "dim"))


def _offer(terminal: Terminal, room: Extent) -> Scene:
    count = len(terminal.unfinished)
    question = ngettext(
        "You left this game unfinished. Go on?",
        "You left {count} games unfinished. Go on with this one?",
        count,
    )
    prompt = Text(f" {question.format(count=count)} ", f"bold {_NOTE}")
    return Scene(panels=_battle_panels(terminal, room), legend=_days_entry(terminal), prompt=prompt)


def _days_entry(terminal: Terminal) -> Text:
    sunk = counted_days(terminal.record).get(terminal.today)
    if not sunk:
        return choice("d", (_("Play the day's board"), "bold"))
    return choice("d", _("The day's board: {count} shots").format(count=sunk.shots))


# Placing


def _placing(terminal: Terminal, room: Extent) -> Scene:
    sitting = terminal.sitting
    vessels = vessels_of(terminal.seat.placing, sitting.rules)
    roster = lines(_vessel(number, each) for number, each in enumerate(vessels, 1))
    ours = Panel(_("Your fleet"), _placed_ships(vessels, room), under=roster, live=True)
    level = LEVELS[sitting.level]
    more = [
        Text(f"{level.title.capitalize()}: {level.description}", "dim"),
        _days_entry(terminal),
        choice("t", _("Record and past games")),
        choice("w", _("Write your fleet to a file")),
        settings_line(terminal),
    ]
    tally = _tally(terminal, sitting.level)
    game = Panel(_("The game"), _choices(sitting), tally, lines(more), prose=True)
    prompt = Text(_("The fleet is ready: press Enter to play."), "bold")
    if fault := placing_fault(terminal.seat.placing, sitting.rules):
        prompt = Text(f" {fault} ", ALARM)
    how = _("The arrows move the chosen ship. Or drag it; a double click turns it.")
    note = Text(_memory_use(terminal) if room.spare >= 0 else "", "dim")
    note = _suggestion(terminal) or note
    return Scene(panels=(ours, game), note=note, legend=Text(how, "dim"), prompt=prompt)


def _placed_ships(vessels: list[Vessel], room: Extent) -> Text:
    tiles = tiles_of(open_chart(Layout(tuple(vessel.cells for vessel in vessels))))
    for vessel in vessels:
        if vessel.clashing:
            tiles = recoloured(tiles, vessel.cells, "#ff8787", " ! ")
        if vessel.chosen:
            tiles = recoloured(tiles, vessel.cells, GREEN, "" if vessel.clashing else " @ ")
    ships_on = Counter(cell for vessel in vessels for cell in vessel.cells)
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


def _choices(sitting: Sitting) -> Text:
    """The levels, two to a line, and the house rules."""

    def option(key: str, text: str, chosen: bool) -> Text:
        return button(key, (f"(*) {text:<11}", "bold") if chosen else f"( ) {text:<11}")

    def rule_lines(key: str, rule: Rule) -> Text:
        name = choice(key, option(key, rule.label, rule in sitting.rules))
        return lines([name, button(key, (f"    {rule.description}", "dim"))])

    levels = [option(name, level.title, name == sitting.level) for name, level in LEVELS.items()]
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


def _battle(terminal: Terminal, room: Extent) -> Scene:
    chart = waters_of(terminal.match, "player", "player").chart
    known = position(terminal.match)
    odds = terminal.sitting.odds
    # Until the new odds come, those of the step before stay, or the map would blink.
    advice = terminal.seat.heat and (odds.get(known) or odds.get(known.after(known.steps - 1)))
    legend = _legend()
    if advice:
        chart = with_odds(chart, {cell: advice.odds[cell] for cell in unfired(known.shots)})
        legend = Text(_("Each number is the % chance of a ship; ** is certain."))
    cursor = parse_cell_name(terminal.typed).value_or(terminal.cursor)
    tiles = recoloured(_tiles(terminal, "player", chart), terminal.queued, "#ffd75f", " + ")
    aimed = painted(pointing(tiles, cursor), room, cursor)
    theirs, ours = _battle_panels(terminal, room)
    return Scene(
        panels=(theirs._replace(inside=aimed, live=True), ours),
        legend=legend,
        note=_battle_note(terminal),
        prompt=_prompt(terminal, room),
    )


def _battle_panels(terminal: Terminal, room: Extent) -> tuple[Panel, Panel]:
    match = terminal.match
    theirs = _battle_panel(terminal, "player", room)
    if not match.day:
        return theirs, _battle_panel(terminal, "enemy", room)
    how = _("Everyone has this fleet on this day. Sink it in as few shots as you can.")
    counts = _("This try is practice.") if match.practice else _("This try counts.")
    told = [how, "", counts, streak_sentence(terminal.record, terminal.today)]
    return theirs, Panel(day_title(match), lines(told), prose=True)


def _battle_panel(terminal: Terminal, shooter: Side, room: Extent) -> Panel:
    """The map that a side fires at, with its log. One that is shown alone has both sides' turn."""
    match = terminal.match
    waters = waters_of(match, "player", shooter)
    title, style = (_("Enemy map"), _VICTORY) if shooter == "player" else (_("Your fleet"), ALARM)
    sunk = [
        Text(sinking.center(room.zoom.width - 2), _FLASH if shooter in terminal.flashing else style)
        for told in news(match, "player", shooter)
        for sinking in told.sinkings
    ]
    if room.two_maps:
        log = [*(sunk or [Text()]), *_log(waters.turns)][: _LOG + max(room.spare, 0)]
    else:
        ours, theirs = (waters_of(match, "player", side) for side in SIDES)
        log = [_latest(_("You"), ours), _latest(_("Opponent"), theirs), *sunk]
    inside = painted(_tiles(terminal, shooter, waters.chart), room)
    return Panel(title, inside, _score(waters.shots), lines([_afloat(waters.chart), *log]))


def _log(turns: tuple[Shots, ...]) -> list[Text]:
    """The latest turn first."""
    recent = list(enumerate(turns, 1))[::-1][:_LONGEST_LOG]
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


def _battle_note(terminal: Terminal) -> Text:
    """A hint, or what the player is waiting for; before the first shot, what is remembered."""
    match = terminal.match
    advice = advice_for(terminal.sitting, "player")
    if advice and (cell := hinted_cell(terminal)):
        hint = _("Hint: {cell} has a {chance} chance of a hit.")
        return Text(hint.format(cell=name_of(cell), chance=_per_cent(advice.odds[cell])), "bold")
    if match.awaits_reply and terminal.no_solver and LEVELS[match.level].needs_numba:
        stuck = _("This level needs numba, which did not load. Quit, and use --level medium.")
        return Text(stuck, "bold")
    if (terminal.seat.hint or terminal.seat.heat) and not advice:
        return _waiting(terminal, _("Thinking..."))
    if match.awaits_reply:
        return Text(_("Thinking..."), "dim")
    if match.shots or match.alone:
        return Text(doubt(match, "player", SIGNS), "bold")
    if match.layout in match.seen:
        known = _("The expert already knows this fleet. T turns off or erases its memory.")
        return Text(known, "bold")
    return Text(_memory_use(terminal), "dim")


def _prompt(terminal: Terminal, room: Extent) -> Text:
    salvo = Rule.SALVO in terminal.target.rules
    if terminal.queued and not salvo and not terminal.typed:
        cells = " ".join(map(name_of, terminal.queued))
        return Text(_("Waiting: {cells} (Esc cancels)").format(cells=cells))
    asking = _("Shot: ")
    how = _("Arrows and Enter, a click, or type it, as B5.")
    if salvo:
        left = terminal.match.due("player") - len(terminal.queued)
        asking = _("Salvo, {count} to choose: ").format(count=max(left, 0))
        how = _("The last one fires them all. Esc clears.")
    aimed = Text(f"{name_of(terminal.cursor):<3}", "bold")
    if terminal.typed:
        aimed = Text.assemble((terminal.typed, "bold"), (" ", "reverse"))
    return Text.assemble(asking, aimed, "   ", (how if room.two_maps else "", "dim"))


def _legend() -> Text:
    names = {Mark.SHIP: _("Ship")} | {mark: outcome_word(each) for each, mark in MARKS.items()}
    marks = [
        Text.assemble((f" {SIGNS[mark]} ", STYLES[mark]), " ", name) for mark, name in names.items()
    ]
    return Text("   ").join([*marks, Text(_("[ ] latest shot"))])


# The review


def _review(terminal: Terminal, room: Extent) -> Scene:
    sides = reviewed(terminal.sitting, "player")
    panels = tuple(_review_panel(terminal, side, room) for side in sides)
    if terminal.match.day:
        result = Text(to_paste(terminal, room.plain))
        standing = lines(days_standing(terminal))
        panels += (Panel(_("To paste in a chat"), result, under=standing, prose=True),)
    if step := terminal.seat.step:
        legend = _("% of a ship before the shot   [ ] the shot   < the best")
        caption = (step_caption(terminal.match, step), "bold")
        prompt = Text.assemble(caption, "   ", (legend if room.two_maps else "", "dim"))
        return Scene(panels=panels, prompt=prompt)
    prompt = _waiting(terminal, _("Going through the game..."))
    if not odds_wanted(terminal.sitting):
        names = {"player": _("you"), "enemy": _("the opponent")}
        verdicts = comparison({names[each.side]: each.review for each in sides if each.review})
        prompt = Text(" ".join(verdicts), "bold")
    return Scene(
        panels=panels,
        banner=_banner(terminal, room),
        note=Text() if terminal.match.day else _suggestion(terminal),
        legend=offers(terminal),
        prompt=prompt,
    )


def _lesson(terminal: Terminal, lesson: Lesson, room: Extent) -> Scene:
    tiles = tiles_of(lesson.chart)
    if lesson.choice:
        tiles = recoloured(tiles, [lesson.choice], "#ffd75f")
    cursor = parse_cell_name(terminal.typed).value_or(terminal.cursor)
    marked = cursor if lesson.choosing else lesson.best
    inside = painted(pointing(tiles, marked) if marked else tiles, room, marked)
    told = Text("\n\n".join(lesson.sentences)) or _waiting(terminal, _("Thinking..."))
    under = _afloat(lesson.chart) if room.two_maps else told
    panels = (
        Panel(_("Enemy map"), inside, under=under, live=True),
        Panel(lesson.title, told, prose=True),
    )
    if lesson.best:
        legend = _("Each number is the % chance of a ship; < is the best shot.")
        return Scene(panels=panels, legend=Text(legend, "dim"))
    prompt = _prompt(terminal, room) if lesson.choosing else Text()
    return Scene(panels=panels, legend=_legend(), prompt=prompt)


def _banner(terminal: Terminal, room: Extent) -> Text:
    """A small terminal has room only for the result."""
    won = terminal.match.winner == "player"
    word = " ".join(_("VICTORY") if won else _("DEFEAT"))
    told = [ending(terminal.match)]
    if room.spare >= 0 and room.two_maps:
        told = [f"*   {word}   *", *told]
    if room.spare >= 2 and room.two_maps:
        told = ["", *told, ""]
    banner = lines(line.center(room.used_width - 2) for line in told)
    banner.stylize(_FLASH if terminal.flashing else _VICTORY if won else ALARM)
    return banner


def _review_panel(terminal: Terminal, shown: Reviewed, room: Extent) -> Panel:
    """The map that a side fired at: in the step on show, or at the end."""
    ours = shown.side == "player"
    title = _("Enemy fleet") if ours else _("Your fleet")
    whose = _("Your accuracy") if ours else _("Its accuracy")
    tiles = _tiles(terminal, shown.side, shown.waters.chart)
    for move in shown.moves:
        if move.given_up > 0:
            tiles = pointing(tiles, move.best)
    under = _verdict(whose, shown.review) if shown.review else []
    if terminal.seat.step and shown.review:
        under = [_judged(shown.moves), *under, *_costliest(shown.review, keyed=ours)]
    return Panel(title, painted(tiles, room), _score(shown.waters.shots), lines(under), live=ours)


def _verdict(whose: str, review: Review) -> list[Text]:
    if review.accuracy is None:
        return [Text(review.skill_sentence)]
    accuracy = Text(f"{whose}: {review.accuracy}/100", "bold")
    return [accuracy, Text(review.skill_sentence), Text(review.luck_sentence)]


def _judged(moves: Sequence[Move]) -> Text:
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

    poor = [costly(rank, move) for rank, move in enumerate(review.costliest, 1)]
    return [Text(_("The costliest (shot vs the best):"), "underline"), *poor] if poor else []


def _odds(move: Move) -> str:
    phrase = _("{chance} vs {best} {best_chance}") if move.given_up else _("{chance}, the best")
    return phrase.format(
        chance=_per_cent(move.chance),
        best=name_of(move.best),
        best_chance=_per_cent(move.best_chance),
    )


# What more than one screen has


def _tiles(terminal: Terminal, shooter: Side, chart: Chart) -> Tiles:
    """A ship that this side has just sunk is lit."""
    latest = news(terminal.match, "player", shooter) if shooter in terminal.flashing else []
    lit = [cell for told in latest for cell in told.sunk_cells]
    return recoloured(tiles_of(chart), lit, _WHITE)


def _score(shots: Shots) -> str:
    return _("hits {hits} of {shots}").format(hits=len(hit_cells(shots)), shots=len(shots))


def _afloat(chart: Chart) -> Text:
    """A length that is not certain is a question mark."""
    count = _("Afloat {count} of {ships}:").format(count=len(chart.afloat), ships=len(LENGTHS))
    hull = f"{STYLES[Mark.SHIP]} #000000"
    return Text(" ").join([Text(count), *(Text(f" {each or '?'} ", hull) for each in chart.afloat)])


def _waiting(terminal: Terminal, at_work: str) -> Text:
    """For the exact odds."""
    if terminal.no_solver:
        return Text(_("The exact odds need numba, which could not be loaded."), "bold")
    return Text(notice_of(compiling=True) if terminal.compiling else at_work, "dim")


def _suggestion(terminal: Terminal) -> Text:
    level = terminal.suggested
    return choice("u", (suggestion(level), "bold")) if level else Text()


def _tally(terminal: Terminal, level: str) -> str:
    results = [game.won for game in terminal.record if game.level == level]
    tally = _("won {wins}, lost {losses}")
    return tally.format(wins=results.count(True), losses=results.count(False))


def _memory_use(terminal: Terminal) -> str:
    """What the next game has to do with the player's past layouts."""
    if not terminal.remembers:
        return _("The memory of fleets is off (T).")
    if not LEVELS[terminal.sitting.level].learns:
        return _("The expert level will remember this fleet. T turns that off.")
    if terminal.seeded:
        return _("With --seed the expert uses no past fleet, but will remember this one (T).")
    used = _("The expert remembers your fleets ({count}). T turns that off, or erases them.")
    return used.format(count=len(terminal.memory))


def _per_cent(chance: float) -> str:
    """Only what is certain is 0% or 100%.

    >>> print(*map(_per_cent, (0, 0.001, 0.999, 1)))
    0% <1% 99% 100%
    """
    return "100%" if chance == 1 else f"{percent(chance)}%"
