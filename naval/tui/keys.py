"""What each key and each move of the mouse does.

A key is the character typed, or a name such as "enter". In a battle the letters A to J name rows,
so no shortcut is one of them.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from returns.result import Failure

from escuadra_io.edge.signals import INTERRUPTED
from escuadra_io.words import LANGUAGES, N_
from naval.board import Cell
from naval.edge.reading import parse_cell_name
from naval.players.levels import LEVELS
from naval.sitting.flow import (
    Arrange,
    Back,
    Choose,
    GoOn,
    Heat,
    Hint,
    Resign,
    Retry,
    Shuffle,
    Step,
    can_go_on,
    retries,
)
from naval.sitting.lessons import lesson_of
from naval.sitting.match import position, steps_of
from naval.sitting.placing import drag, grab, moved, pick, rotate
from naval.sitting.rules import Rule, toggled
from naval.tui.files import Files
from naval.tui.state import Note, Terminal, act, choose, going_on, new_game, rematch, start

Gesture = Literal["hover", "press", "drag", "turn"]

USUAL_FILE = "barcos.csv"
RULE_KEYS = dict(zip("6789", Rule, strict=True))  # they follow the five ships'
_DIGITS = {"1": 0, "2": 1, "3": 2, "4": 3, "5": 4}  # each is a place in a list
_ARROWS = {"up": "N", "down": "S", "right": "E", "left": "O"}
_YES = ("s", "y")
_LONGEST_CELL = 8  # characters


def press(terminal: Terminal, key: str, files: Files) -> Terminal:
    """The terminal after a key."""
    if key == "ctrl+c":
        return replace(terminal, exit_code=INTERRUPTED)
    if_yes = terminal.if_yes
    terminal = replace(terminal, note=None, if_yes=None)
    if if_yes:
        return if_yes(terminal) if key.lower() in _YES else terminal
    if terminal.file_name is not None:
        return _naming(terminal, terminal.file_name, key, files)
    after = _shortcut(terminal, key.lower(), files)
    return after if after.phase == terminal.phase else replace(after, other_map=False)


def point(terminal: Terminal, gesture: Gesture, cell: Cell) -> Terminal:
    """The terminal after the mouse acts on a cell of the first map."""
    if terminal.file_name is not None:
        return terminal
    if gesture != "hover":  # a pointer that passes by has not read the note
        terminal = replace(terminal, note=None, if_yes=None)
    placing = terminal.seat.placing
    match terminal.phase, gesture:
        case "placing", "press":
            return act(terminal, Arrange(drag(grab(placing, cell), cell)))
        case "placing", "drag":
            return act(terminal, Arrange(drag(placing, cell)))
        case "placing", "turn":
            return act(terminal, Arrange(rotate(grab(placing, cell))))
        case "lesson", _ if not _choosing(terminal):
            return terminal
        case "battle" | "lesson", "press":
            return choose(replace(terminal, typed=""), cell)
        case "battle" | "lesson", _ if not terminal.seat.hint:  # nor must it undo a hint
            return replace(terminal, cursor=cell)
        case "review", "press":
            ours = position(terminal.match)
            for number, shot in enumerate(ours.shots, 1):
                if shot.cell == cell:
                    return act(terminal, Step(ours.step_of(number)))
    return terminal


def _shortcut(terminal: Terminal, key: str, files: Files) -> Terminal:
    """The keys that every screen has come first."""
    match key, terminal.page:
        case "q" | "ctrl+q", _:
            return replace(terminal, exit_code=0)
        case "?" | "f1", None | "record":
            return replace(terminal, page="help")
        case "t", None | "help":
            return replace(files.with_recent(terminal), page="record")
        case "i" | "a", "help":
            return _setting(terminal, key)
        case _, "help":
            return replace(terminal, page=None)
        case "p", "record":
            return replace(terminal, page="progress")
        case _, "progress":
            return replace(terminal, page="record")
        case _, "record":
            return _on_record(terminal, key, files)
        case "v", _:
            return replace(terminal, other_map=not terminal.other_map)
        case "w", _:
            return replace(terminal, file_name="") if terminal.layout else terminal
        case "d", _ if terminal.phase in ("offer", "placing"):
            return files.todays_board(terminal)
        case "u", _ if terminal.phase in ("placing", "review") and terminal.suggested:
            placing = new_game(terminal, None) if terminal.phase == "review" else terminal
            return act(placing, Choose(terminal.suggested, terminal.sitting.rules))
    match terminal.phase:
        case "offer":
            return _on_offer(terminal, key, files)
        case "placing":
            return _while_placing(terminal, key)
        case "battle":
            return _in_battle(terminal, key)
        case "review":
            return _in_review(terminal, key)
        case "lesson":
            return _in_lesson(terminal, key)


def _on_record(terminal: Terminal, key: str, files: Files) -> Terminal:
    if key == "o":
        return files.switch_memory(terminal)
    if key == "x":
        question = N_("Erase the fleets that it remembers? The record stays.")
        return _asking(terminal, question, files.erase_memory)
    if key not in _DIGITS:
        return replace(terminal, page=None)
    if _DIGITS[key] >= len(terminal.recent):
        return terminal
    if terminal.phase == "battle":
        return replace(terminal, note=Note(N_("Finish this game before you review another.")))
    return files.review(replace(terminal, page=None), terminal.recent[_DIGITS[key]])


def _on_offer(terminal: Terminal, key: str, files: Files) -> Terminal:
    games = terminal.unfinished
    match key:
        case "enter":
            return files.resume(terminal)
        case "n":
            return replace(terminal, unfinished=())
        case "x":
            return _asking(terminal, N_("Delete this game?"), files.discard)
        case "right" | "tab":
            return replace(terminal, unfinished=(*games[1:], games[0]))
        case "left":
            return replace(terminal, unfinished=(games[-1], *games[:-1]))
    return terminal


def _while_placing(terminal: Terminal, key: str) -> Terminal:
    level = terminal.sitting.level
    rules = terminal.sitting.rules
    placing = terminal.seat.placing
    match key:
        case "enter":
            return start(terminal)
        case "i" | "a":
            return _setting(terminal, key)
        case "s":
            return act(terminal, Shuffle())
        case "l":
            return act(terminal, Choose(_following(level, list(LEVELS)), rules))
        case _ if key in LEVELS:  # a click on its name
            return act(terminal, Choose(key, rules))
        case _ if key in RULE_KEYS:
            return act(terminal, Choose(level, toggled(rules, RULE_KEYS[key])))
        case "tab":
            placing = pick(placing, placing.chosen + 1)
        case "shift+tab":
            placing = pick(placing, placing.chosen - 1)
        case _ if key in _DIGITS:
            placing = pick(placing, _DIGITS[key])
        case _ if key in _ARROWS:
            placing = drag(placing, moved(placing.held, _ARROWS[key]))
        case "r" | " ":
            placing = rotate(placing)
    return act(terminal, Arrange(placing))


def _in_battle(terminal: Terminal, key: str) -> Terminal:
    cleared = replace(terminal, typed="")
    match key:
        case "p":
            return going_on(act(cleared, Hint()))
        case "m":
            return act(cleared, Heat())
        case "escape":
            return going_on(replace(cleared, queued=()))
        case "r" if terminal.match.day:
            return act(cleared, Resign())  # which says why not
        case "r":
            question = N_("Resign? It counts as a loss.")
            return _asking(cleared, question, partial(act, action=Resign()))
    return _aiming(terminal, key)


def _in_lesson(terminal: Terminal, key: str) -> Terminal:
    if key == "escape":
        return replace(terminal, typed="") if terminal.typed else act(terminal, Back())
    if _choosing(terminal):
        return _aiming(terminal, key)
    lesson = lesson_of(terminal.sitting, "player")
    if key == "enter" and lesson:
        return act(terminal, Retry() if lesson.more else Back())
    return terminal


def _choosing(terminal: Terminal) -> bool:
    lesson = lesson_of(terminal.sitting, "player")
    return bool(lesson and lesson.choosing)


def _aiming(terminal: Terminal, key: str) -> Terminal:
    """Whatever is no shortcut is taken as part of a cell's name."""
    typed = terminal.typed
    terminal = replace(terminal, typed="")
    match key:
        case "enter" | " " if not typed:
            return choose(terminal, terminal.cursor)
        case "enter":
            named = parse_cell_name(typed, terminal.target.player_shots)
            if isinstance(named, Failure):
                return replace(terminal, note=Note(problem=named.failure()))
            return choose(terminal, named.unwrap())
        case _ if key in _ARROWS:
            return replace(terminal, cursor=moved(terminal.cursor, _ARROWS[key]))
    return replace(terminal, typed=_edited(typed, key).upper()[:_LONGEST_CELL])


def _in_review(terminal: Terminal, key: str) -> Terminal:
    """The steps form a ring with the end, so an arrow either way leads away from it."""
    step = terminal.seat.step
    ours = position(terminal.match)
    review = terminal.sitting.reviews.get(ours)
    costliest = review.costliest if review else []
    cleared = replace(terminal, queued=(), typed="")  # of what was typed as the battle ended
    match key:
        case "r":
            return rematch(terminal)
        case "n":
            return new_game(terminal, None)
        case "l" if retries(terminal.sitting, "player"):
            return act(cleared, Retry())
        case "s" if can_go_on(terminal.match, "player"):
            return act(cleared, GoOn())
        case "y" if terminal.match.day:
            copied = Note(
                N_("Copied, if your terminal allows it. It is printed when you quit, too.")
            )
            return replace(terminal, copying=True, note=copied)
        case "right" | "down" | " ":
            step = step + 1 if step else 1
        case "left" | "up":
            step = step - 1 if step else steps_of(terminal.match)
        case "home":
            step = 1
        case "end" | "escape":
            step = None
        case _ if key in _DIGITS and _DIGITS[key] < len(costliest):
            step = ours.step_of(costliest[_DIGITS[key]].number)
        case _:
            return terminal
    return act(terminal, Step(step))


def _setting(terminal: Terminal, key: str) -> Terminal:
    if key == "i":
        return replace(terminal, lang=_following(terminal.lang, LANGUAGES))
    return replace(terminal, motion=not terminal.motion)


def _naming(terminal: Terminal, name: str, key: str, files: Files) -> Terminal:
    if key == "enter":
        return files.write_layout(replace(terminal, file_name=None), name.strip() or USUAL_FILE)
    return replace(terminal, file_name=None if key == "escape" else _edited(name, key))


def _asking(terminal: Terminal, question: str, if_yes: Callable[[Terminal], Terminal]) -> Terminal:
    return replace(terminal, note=Note(question), if_yes=if_yes)


def _following(name: str, names: Sequence[str]) -> str:
    return names[(names.index(name) + 1) % len(names)]


def _edited(text: str, key: str) -> str:
    if key == "backspace":
        return text[:-1]
    return text + key if len(key) == 1 else text
