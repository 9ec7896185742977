"""Telling the player the keys: the bar on the last line, and the page that `?` opens."""

from textwrap import wrap

from rich.style import Style
from rich.text import Text

from escuadra_io.words import _, pgettext
from naval.sitting.state import State
from naval.sitting.view import (
    BattleView,
    Body,
    DebriefView,
    OfferView,
    PlacingView,
    RecordView,
    View,
)
from naval.tui.keys import Terminal
from naval.tui.maps import Extent, lines

Meanings = dict[str, str]  # of each key

_CAPS = {"escape": "Esc", "right": "<- ->"}
_KEY_COLUMN = 16


def key_bar(seen: View, terminal: Terminal, room: Extent) -> Text:
    """The keys that matter now. The least needed give way first, and `?` lists them all."""
    if seen.asking:
        return _bar({pgettext("the key for yes", "y"): _("yes"), "n": _("no")})
    if terminal.file_name is not None:
        return _bar({"enter": _("write"), "escape": _("cancel")})
    wanted = {"escape": _("back")} if terminal.help_open else _wanted(seen.body, room)
    always = {"?": _("help"), "q": _("quit")}
    while wanted and len(_bar(wanted | always)) >= room.used_width:
        wanted.popitem()
    return _bar(wanted | always)


def help_page(body: Body, state: State, room: Extent) -> Text:
    """The keys of this screen, and then those of every screen."""
    always = {
        "W": _("Write your fleet as a ships file"),
        "T": _("The record, past games, and the opponent's memory"),
        "V": _("See the other map, where only one fits"),
        "Q, Ctrl-C": _("Quit; every shot is saved"),
    }
    keys, advice = _explained(body)
    title = Text(_("Keys"), "bold underline")
    paragraph = [advice, ""] if advice else []
    return lines(
        [title, _listed(keys, room), "", *paragraph, _listed(always, room), settings_line(state)]
    )


def settings_line(state: State) -> Text:
    """The other language is offered in its own words."""
    other = "English" if state.lang == "es" else "Español"
    motion = _("Motion: on") if state.motion else _("Motion: off")
    return Text("  ").join([choice("i", other), choice("a", motion)])


def button(key: str, *parts: Text | str | tuple[str, str]) -> Text:
    """Text on which a click is the same as the key."""
    drawn = Text.assemble(*parts)
    drawn.stylize(Style(meta={"key": key}))
    return drawn


def choice(key: str, *parts: Text | str | tuple[str, str]) -> Text:
    """A line of a menu, which starts with its key."""
    return button(key, (f"[{key.upper()}] ", "bold"), *parts)


def _wanted(body: Body, room: Extent) -> Meanings:
    view = {} if room.two_maps else {"v": _("view")}
    match body:
        case RecordView():
            switch = _("memory off") if body.remembers else _("memory on")
            return {"escape": _("back"), "o": switch, "x": _("erase it")}
        case OfferView():
            others = {"right": _("other")} if body.games > 1 else {}
            return {"enter": _("go on"), "n": _("new game"), **others, "x": _("delete"), **view}
        case PlacingView():
            arranging = {"r": _("rotate"), "s": _("shuffle"), "tab": pgettext("key", "ship")}
            return {"enter": pgettext("key", "play"), **view, **arranging}
        case BattleView():
            odds = {"p": _("hint"), "m": _("heat map")}
            return {**view, "enter": _("fire"), **odds, "r": _("resign")}
        case DebriefView():
            stepping = {"right": pgettext("key", "review")}
            return {"r": _("rematch"), **view, **stepping, "n": _("new fleet")}


def _explained(body: Body) -> tuple[Meanings, str]:
    """A screen's keys, and a few words on it."""
    match body:
        case OfferView():
            return {
                "Enter": _("Go on with this game"),
                _("Arrows"): _("See another, if you left several"),
                "N": _("Start a new one; this one is kept"),
                "X": _("Delete this game"),
            }, ""
        case PlacingView():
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
        case BattleView():
            return {
                _("Arrows"): _("Aim"),
                _("Enter, click"): _("Choose a cell, or drop it") if body.salvo else _("Fire"),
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
