"""The bar of keys on the last line, and the two pages that cover the game: `?` and `T`."""

from collections.abc import Sequence
from statistics import mean
from textwrap import wrap

from rich.style import Style
from rich.text import Text
from toolz import groupby

from escuadra_io.words import _, pgettext
from naval.edge.storage.record import Played
from naval.players.levels import LEVELS
from naval.sitting.match import Match
from naval.sitting.rules import NO_RULES, Rule, Rules, labels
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
    header = _row(_("Level"), [_("Won"), _("Lost"), _("Mean"), _("Best")])
    table = [Text(_("Record"), "bold underline"), Text(header, "bold")]
    for level in LEVELS.values():
        games = [game for game in terminal.record if game.level == level.name]
        kinds = groupby(lambda game: (game.hinted, game.rules), games)
        for (hinted, rules), alike in {(False, NO_RULES): [], **kinds}.items():
            row = _row(f"{level.title} *" if hinted else level.title, _figures(alike))
            gap = "   " if room.two_maps else "\n  "
            table.append(Text(row + gap + labels(rules) if rules else row))
    legend = Text(_("Mean and Best are the shots that a win took."), "dim")
    if any(game.hinted for game in terminal.record):
        legend.append("   " + _("* With hints."))
    if terminal.remembers:
        memory = _("Memory is on: the expert level learns from your fleets ({count} stored).")
    else:
        memory = _("Memory is off: your fleets are neither stored nor used ({count} stored).")
    return lines([*recent, *table, legend, "", memory.format(count=len(terminal.memory))])


def level_and_rules(level: str, rules: Rules) -> list[str]:
    return [LEVELS[level].title, labels(rules)] if rules else [LEVELS[level].title]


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
        case "help":
            return {"escape": _("back")}
        case "record":
            switch = _("memory off") if terminal.remembers else _("memory on")
            return {"escape": _("back"), "o": switch, "x": _("erase it")}
        case "offer":
            others = {"right": _("other")} if terminal.unfinished[1:] else {}
            return {"enter": _("go on"), "n": _("new game"), **others, "x": _("delete"), **view}
        case "placing":
            arranging = {"r": _("rotate"), "s": _("shuffle"), "tab": pgettext("key", "ship")}
            return {"enter": pgettext("key", "play"), **view, **arranging}
        case "battle":
            odds = {"p": _("hint"), "m": _("heat map")}
            return {**view, "enter": _("fire"), **odds, "r": _("resign")}
        case "review":
            stepping = {"right": pgettext("key", "review")}
            return {"r": _("rematch"), **view, **stepping, "n": _("new fleet")}


def _explained(terminal: Terminal) -> tuple[Meanings, str]:
    """A screen's keys, and a few words on it."""
    match terminal.phase:
        case "offer":
            return {
                "Enter": _("Go on with this game"),
                _("Arrows"): _("See another, if you left several"),
                "N": _("Start a new one; this one is kept"),
                "X": _("Delete this game"),
            }, ""
        case "placing":
            return {
                "Enter": _("Play with this fleet"),
                _("Tab, 1 to 5"): _("Pick a ship"),
                _("Arrows"): _("Move it; you can drag it too"),
                _("R, Space"): _("Turn it; so does a double click or a right click"),
                "S": _("Shuffle the fleet"),
                "L": _("Change the level"),
                _("6 to 9"): _("Switch a house rule on or off"),
            }, _(
                "Ships may not overlap. Under the rule 'apart' they may not touch either, and the "
                "water round a sunk ship is marked with -."
            )
        case "battle":
            salvo = Rule.SALVO in terminal.match.rules
            return {
                _("Arrows"): _("Aim"),
                _("Enter, click"): _("Choose a cell, or drop it") if salvo else _("Fire"),
                "B5": _("Aim at row B, column 5; Esc clears it"),
                "P": _("One hint: the likeliest cell"),
                "M": _("Show or hide the heat map"),
                "R": _("Resign"),
            }, _(
                "The first to sink the other's five ships wins. A ? among the ships afloat is a "
                "length that cannot be known yet. With P or M, the game is marked in the record."
            )
    return {
        _("Arrows"): _("Review turn by turn; Home and End go to either end"),
        "1, 2, 3": _("Go to your costliest shots; a click goes to that cell's"),
        "R": _("A rematch, in which you can arrange this fleet first"),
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
    """Won, lost, and the mean and best shots of a win."""
    wins = [game.shots for game in games if game.won]
    if not wins:
        return [0, len(games), "-", "-"]
    return [len(wins), len(games) - len(wins), f"{mean(wins):.1f}", min(wins)]


def _summary(match: Match) -> str:
    ending = _("Resigned after {shots} shots") if match.resigned else _("Lost after {shots} shots")
    if match.winner == "player":
        ending = _("Won in {shots} shots")
    told = ending.format(shots=len(match.player_shots))
    return " | ".join([told, *level_and_rules(match.level, match.rules)])
