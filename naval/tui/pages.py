"""The bar of keys on the last line, and two pages that cover the game: `?` and `T`."""

from collections.abc import Sequence
from statistics import mean
from textwrap import wrap

from rich.style import Style
from rich.text import Text
from toolz import groupby

from escuadra_io.words import _, pgettext
from naval.players.levels import LEVELS
from naval.sitting.daily import day_title
from naval.sitting.flow import can_go_on, retries
from naval.sitting.lessons import lesson_of
from naval.sitting.match import Match
from naval.sitting.progress import Played, counted_days, streak_sentence
from naval.sitting.rules import NO_RULES, Rule, Rules, labels
from naval.tui.afterwards import sparkline
from naval.tui.maps import Extent, lines
from naval.tui.state import Terminal

Meanings = dict[str, str]  # of each key

_CAPS = {"escape": "Esc", "right": "<- ->"}
_KEY_COLUMN = 16


def key_bar(terminal: Terminal, room: Extent) -> Text:
    """The keys that matter now. The least needed give way first, and `?` lists them all."""
    if terminal.if_yes:
        return _bar({pgettext("the key for yes", "y"): _("yes"), "n": _("no")})
    if terminal.file_name is not None:
        return _bar({"enter": _("write"), "escape": _("cancel")})
    wanted = _wanted(terminal, room)
    always = {"?": _("help"), "q": _("quit")}
    while wanted and len(_bar(wanted | always)) >= room.used_width:
        wanted.popitem()
    return _bar(wanted | always)


def help_page(terminal: Terminal, room: Extent) -> Text:
    """The keys of this screen, and then those of every screen."""
    always = {
        "W": _("Write your fleet as a ships file"),
        "T": _("The record, past games, and the opponent's memory"),
        "V": _("See the other map, where only one fits"),
        "Q, Ctrl-C": _("Quit; every shot is saved"),
    }
    keys, advice = _explained(terminal)
    title = Text(_("Keys"), "bold underline")
    paragraph = [advice, ""] if advice else []
    last = [_listed(always, room), settings_line(terminal)]
    return lines([title, _listed(keys, room), "", *paragraph, *last])


def record_page(terminal: Terminal, room: Extent) -> Text:
    """A row for each level, and one more for each mix of hints and rules that was played at it."""
    recent = [choice(str(key), _summary(match)) for key, match in enumerate(terminal.recent, 1)]
    if recent:
        recent = [Text(_("Review a recent game"), "bold underline"), *recent, Text()]
    titles = [
        _("Won"),
        _("Lost"),
        _("Mean"),
        _("Best"),
        pgettext("record", "Shots"),
        pgettext("accuracy", "Acc."),
    ]
    columns = len(titles) if room.two_maps else 4
    header = _row(_("Level"), titles[:columns])
    table = [Text(_("Record"), "bold underline"), Text(header, "bold")]
    gap = "   " if room.two_maps else "\n  "
    for level in LEVELS.values():
        games = [game for game in terminal.record if game.level == level.name]
        kinds = groupby(lambda game: (game.hinted, game.rules), games)
        for (hinted, rules), alike in {(False, NO_RULES): [], **kinds}.items():
            row = _row(f"{level.title} *" if hinted else level.title, _figures(alike)[:columns])
            table.append(Text(row + gap + labels(rules) if rules else row))
    if days := list(counted_days(terminal.record).values()):
        streak = streak_sentence(terminal.record, terminal.today)
        table.append(Text(_row(_("daily"), _figures(days)[:columns]) + gap + streak))
    legend = Text(_("Mean and Best are the shots that a win took."), "dim")
    if room.two_maps:
        legend.append(" " + _("Shots and Acc. are the mean shots and accuracy of all games."))
    if any(game.hinted for game in terminal.record):
        legend.append(" " + _("* With hints."))
    if terminal.remembers:
        memory = _("Memory is on: the expert level learns from your fleets ({count} stored).")
    else:
        memory = _("Memory is off: your fleets are neither stored nor used ({count} stored).")
    memory = memory.format(count=len(terminal.memory))
    progress = choice("p", _("Your progress, game by game"), "  ", sparkline(terminal.record, room))
    return lines([*recent, *table, legend, progress, "", memory])


def level_and_rules(level: str, rules: Rules) -> list[str]:
    return [LEVELS[level].title, labels(rules)] if rules else [LEVELS[level].title]


def kind_of(match: Match) -> list[str]:
    return [day_title(match)] if match.day else level_and_rules(match.level, match.rules)


def offers(terminal: Terminal) -> Text:
    """What can be done with the game that is over."""
    keys = {}
    if can_go_on(terminal.match, "player"):
        keys["s"] = _("Sink the rest")
    if retries(terminal.sitting, "player"):
        keys["l"] = _("Retry your costliest shots")
    if terminal.match.day:
        keys["y"] = _("Copy the result")
    return Text("   ").join(choice(key, meaning) for key, meaning in keys.items())


def settings_line(terminal: Terminal) -> Text:
    """The other language is offered in its own words."""
    other = "English" if terminal.lang == "es" else "Español"
    motion = _("Motion: on") if terminal.motion else _("Motion: off")
    return Text("  ").join([choice("i", other), choice("a", motion)])


def button(key: str, *parts: Text | str | tuple[str, str]) -> Text:
    """Text on which a click is the same as the key."""
    drawn = Text.assemble(*parts)
    drawn.stylize(Style(meta={"key": key}))
    return drawn


def choice(key: str, *parts: Text | str | tuple[str, str]) -> Text:
    """A line of a menu, which starts with its key."""
    return button(key, (f"[{key.upper()}] ", "bold"), *parts)


def _wanted(terminal: Terminal, room: Extent) -> Meanings:
    view = {} if room.two_maps else {"v": _("view")}
    match terminal.page or terminal.phase:
        case "help" | "progress":
            return {"escape": _("back")}
        case "record":
            switch = _("memory off") if terminal.remembers else _("memory on")
            return {"escape": _("back"), "p": _("progress"), "o": switch, "x": _("erase it")}
        case "offer":
            others = {"right": _("other")} if terminal.unfinished[1:] else {}
            return {"enter": _("go on"), "n": _("new game"), **others, "x": _("delete"), **view}
        case "lesson":
            lesson = lesson_of(terminal.sitting, "player")
            if lesson and lesson.choosing:
                return {"enter": _("fire"), "escape": _("back")}
            onwards = {"enter": pgettext("key", "next")} if lesson and lesson.more else {}
            return {**view, **onwards, "escape": _("back")}
        case "battle" if terminal.match.day:
            return {**view, "enter": _("fire")}
        case "placing":
            arranging = {"r": _("rotate"), "s": _("shuffle"), "tab": pgettext("key", "ship")}
            return {"enter": pgettext("key", "play"), **view, **arranging}
        case "battle":
            odds = {"p": _("hint"), "m": _("heat map")}
            return {**view, "enter": _("fire"), **odds, "r": _("resign")}
        case "review":
            stepping = {"right": pgettext("key", "review")}
            if terminal.match.day:
                return {**view, **stepping, "n": _("new game"), "r": _("practice")}
            return {"r": _("rematch"), **view, **stepping, "n": _("new fleet")}


def _explained(terminal: Terminal) -> tuple[Meanings, str]:
    """A screen's keys, and a few words on it."""
    aiming = {
        _("Arrows"): _("Aim"),
        _("Enter, click"): _("Fire"),
        "B5": _("Aim at row B, column 5; Esc clears it"),
    }
    match terminal.phase:
        case "offer":
            return {
                "Enter": _("Go on with this game"),
                _("Arrows"): _("See another, if you left several"),
                "N": _("Start a new one; this one is kept"),
                "X": _("Delete this game"),
                "D": _("Play the day's board"),
            }, ""
        case "lesson":
            return {**aiming, "Esc": _("Back to the end of the game")}, ""
        case "battle" if terminal.match.day:
            return aiming, ""
        case "placing":
            return {
                "Enter": _("Play with this fleet"),
                _("Tab, 1 to 5"): _("Pick a ship"),
                _("Arrows"): _("Move it; you can drag it too"),
                _("R, Space"): _("Turn it; so does a double click or a right click"),
                "S": _("Shuffle the fleet"),
                "L": _("Change the level"),
                _("6 to 9"): _("Switch a house rule on or off"),
                "D": _("Play the day's board"),
            }, _(
                "Ships may not overlap. Under the rule 'apart' they may not touch either, and the "
                "water round a sunk ship is marked with -."
            )
        case "battle":
            salvo = Rule.SALVO in terminal.match.rules
            return {
                **aiming,
                _("Enter, click"): _("Choose a cell, or drop it") if salvo else _("Fire"),
                "P": _("One hint: the likeliest cell"),
                "M": _("Show or hide the heat map"),
                "R": _("Resign"),
            }, _(
                "The first to sink the other's five ships wins. A ? among the ships afloat is a "
                "length that cannot be known yet. With P or M, the game is marked in the record."
            )
    of_the_day = {"Y": _("Copy the result"), "R": _("Play this board again, as practice")}
    of_a_battle = {
        "S": _("After a loss, go on and sink the fleet"),
        "R": _("A rematch, in which you can arrange this fleet first"),
    }
    return {
        _("Arrows"): _("Review turn by turn; Home and End go to either end"),
        "1, 2, 3": _("Go to your costliest shots; a click goes to that cell's"),
        "L": _("Retry your costliest shots"),
        **(of_the_day if terminal.match.day else of_a_battle),
        "N": _("Place another fleet"),
    }, _(
        "Accuracy is 100 if every shot went to the likeliest cell, and 50 if each had half that "
        "chance. Luck is the hits, less those that could be expected."
    )


def _bar(keys: Meanings) -> Text:
    return Text("  ").join(
        button(key, (f" {_CAPS.get(key, key.capitalize())} ", "reverse"), f" {meaning}")
        for key, meaning in keys.items()
    )


def _listed(keys: Meanings, room: Extent) -> Text:
    """A meaning that is too long for its line goes on under itself, clear of the keys."""
    width = room.used_width - _KEY_COLUMN - 3  # the page's margins and scroll bar
    new_line = "\n" + " " * _KEY_COLUMN
    return lines(
        Text.assemble((key.ljust(_KEY_COLUMN), "bold"), new_line.join(wrap(meaning, width)))
        for key, meaning in keys.items()
    )


def _row(name: str, figures: Sequence[object]) -> str:
    return f"{name:<10}" + "".join(f"{figure:>6}" for figure in figures)


def _figures(games: Sequence[Played]) -> list[object]:
    """Won and lost, the mean and best shots of a win, and the mean shots and accuracy of all."""
    wins = [game.shots for game in games if game.won]
    accuracies = [game.accuracy for game in games if game.accuracy is not None]
    return [
        len(wins),
        len(games) - len(wins),
        f"{mean(wins):.1f}" if wins else "-",
        min(wins, default="-"),
        f"{mean(game.shots for game in games):.1f}" if games else "-",
        round(mean(accuracies)) if accuracies else "-",
    ]


def _summary(match: Match) -> str:
    ending = _("Resigned after {shots} shots") if match.resigned else _("Lost after {shots} shots")
    if match.winner == "player":
        ending = _("Won in {shots} shots")
    told = ending.format(shots=len(match.player_shots))
    return " | ".join([told, *kind_of(match)])
