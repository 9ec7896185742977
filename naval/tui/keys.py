"""What each key and each move of the mouse means.

A key is the character typed, or a name such as "enter". In a battle the letters A to J name rows,
so no shortcut is one of them.

>>> from functools import reduce
>>> from naval.sitting.placing import shuffled
>>> terminal = Terminal(State(shuffled(seed=1), level="easy", seed=1))
>>> print(*reduce(press, ["enter", "b", "5", "enter"], terminal).state.match.shots)
2;5;A
"""

from dataclasses import dataclass, replace
from typing import Literal

from returns.result import Failure

from escuadra_io.edge.signals import INTERRUPTED
from naval.board import Cell
from naval.edge.reading import parse_cell_name
from naval.players.levels import LEVELS
from naval.sitting.placing import Placing
from naval.sitting.rules import Rule
from naval.sitting.state import Battle, Debrief, Note, Offer, Phase, State
from naval.sitting.update import (
    Aim,
    ChooseLevel,
    Do,
    Drag,
    Fire,
    Grab,
    Intention,
    Nudge,
    Pick,
    Revisit,
    Rotate,
    SwitchRule,
    WriteLayout,
    own_layout,
    update,
)

Gesture = Literal["hover", "press", "drag", "turn"]
Keys = dict[str, Intention]

USUAL_FILE = "barcos.csv"
_LONGEST_CELL = 8  # characters
_YES = ("s", "y")

_ARROWS: Keys = {"up": Nudge("N"), "down": Nudge("S"), "right": Nudge("E"), "left": Nudge("O")}
_DIGITS: Keys = {str(number + 1): Pick(number) for number in range(5)}
RULE_KEYS = dict(zip("6789", Rule, strict=True))  # they follow the five ships'
_SETTINGS: Keys = {"i": Do.SWITCH_LANGUAGE, "a": Do.SWITCH_MOTION}
_ON_RECORD: Keys = {"o": Do.SWITCH_MEMORY, "x": Do.FORGET, **_DIGITS}
_ON_PHASE: dict[type[Phase], Keys] = {
    Offer: {
        "enter": Do.START,
        "n": Do.NEW_GAME,
        "x": Do.DISCARD,
        "right": Do.NEXT,
        "tab": Do.NEXT,
        "left": Do.PREVIOUS,
    },
    Placing: {
        "enter": Do.START,
        "tab": Do.NEXT,
        "shift+tab": Do.PREVIOUS,
        "r": Rotate(),
        " ": Rotate(),
        "s": Do.SHUFFLE,
        "l": Do.NEXT_LEVEL,
        **_ARROWS,
        **_DIGITS,
        **_SETTINGS,
        **{key: SwitchRule(rule) for key, rule in RULE_KEYS.items()},
        **{level: ChooseLevel(level) for level in LEVELS},  # a click on its name
    },
    Battle: {
        "enter": Fire(),
        " ": Fire(),
        "p": Do.HINT,
        "m": Do.HEAT,
        "r": Do.RESIGN,
        "escape": Do.HOLD_FIRE,
        **_ARROWS,
    },
    Debrief: {
        "r": Do.REMATCH,
        "n": Do.NEW_GAME,
        **dict.fromkeys(("right", "down", " "), Do.NEXT),
        **dict.fromkeys(("left", "up"), Do.PREVIOUS),
        "home": Revisit(1),
        **dict.fromkeys(("end", "escape"), Revisit(None)),
        **_DIGITS,
    },
}


@dataclass(frozen=True)
class Terminal:
    """The game's state, and what only a terminal has besides."""

    state: State
    typed: str = ""  # a cell's name so far
    file_name: str | None = None  # so far, while a ships file is being named
    help_open: bool = False
    other_map: bool = False  # where there is room for only one
    flashing: tuple[bool, ...] = (False, False)  # on each map, just after a sinking
    warming: str = ""  # the warm-up's notice, while a job is waiting for it
    exit_code: int | None = None  # once the player is leaving

    def after(self, intention: Intention) -> "Terminal":
        return replace(self, state=update(self.state, intention))


def press(terminal: Terminal, key: str) -> Terminal:
    """The terminal after a key."""
    if key == "ctrl+c":
        return replace(terminal, exit_code=INTERRUPTED)
    if terminal.state.question:
        return terminal.after(Do.YES if key.lower() in _YES else Do.DISMISS)
    terminal = terminal.after(Do.DISMISS)
    if terminal.file_name is not None:
        return _naming(terminal, terminal.file_name, key)
    return _shortcut(terminal, key.lower())


def point(terminal: Terminal, gesture: Gesture, cell: Cell) -> Terminal:
    """The terminal after the mouse acts on a cell of the first map."""
    if terminal.file_name is not None:
        return terminal
    match terminal.state.phase, gesture:
        case Placing(), "press":
            return terminal.after(Grab(cell))
        case Placing(), "drag":
            return terminal.after(Drag(cell))
        case Placing(), "turn":
            return terminal.after(Rotate(cell))
        case Battle(), "press":
            return replace(terminal, typed="").after(Fire(cell))
        case Battle(), _:
            return terminal.after(Aim(cell))
        case Debrief(), "press":
            return terminal.after(Revisit(cell))
    return terminal


def _shortcut(terminal: Terminal, key: str) -> Terminal:
    """The keys that every screen has come first."""
    state = terminal.state
    if key in ("q", "ctrl+q"):
        return replace(terminal, exit_code=0)
    if key in ("?", "f1") and not terminal.help_open:
        return replace(terminal, help_open=True).after(Do.CLOSE_RECORD)
    if key == "t" and not state.record_open:
        return replace(terminal, help_open=False).after(Do.OPEN_RECORD)
    if terminal.help_open and key in _SETTINGS:
        return terminal.after(_SETTINGS[key])
    if terminal.help_open:
        return replace(terminal, help_open=False)
    if state.record_open:
        return terminal.after(_ON_RECORD.get(key, Do.CLOSE_RECORD))
    if key == "v":
        return replace(terminal, other_map=not terminal.other_map)
    if key == "w":
        return replace(terminal, file_name="") if own_layout(state) else terminal
    return _on_phase(terminal, key)


def _on_phase(terminal: Terminal, key: str) -> Terminal:
    """In a battle, whatever is no shortcut is taken as part of a cell's name."""
    phase = type(terminal.state.phase)
    intention = _ON_PHASE[phase].get(key)
    if phase is Battle and (not intention or (terminal.typed and intention == Fire())):
        return _typing(terminal, key)
    after = replace(terminal, typed="").after(intention) if intention else terminal
    return after if type(after.state.phase) is phase else replace(after, other_map=False)


def _typing(terminal: Terminal, key: str) -> Terminal:
    if key != "enter":
        return replace(terminal, typed=_edited(terminal.typed, key).upper()[:_LONGEST_CELL])
    match = terminal.state.match
    named = parse_cell_name(terminal.typed, match.player_shots if match else ())
    terminal = replace(terminal, typed="")
    if isinstance(named, Failure):
        return replace(terminal, state=replace(terminal.state, note=Note(problem=named.failure())))
    return terminal.after(Fire(named.unwrap()))


def _naming(terminal: Terminal, name: str, key: str) -> Terminal:
    if key == "enter":
        return replace(terminal, file_name=None).after(WriteLayout(name.strip() or USUAL_FILE))
    return replace(terminal, file_name=None if key == "escape" else _edited(name, key))


def _edited(text: str, key: str) -> str:
    if key == "backspace":
        return text[:-1]
    return text + key if len(key) == 1 else text
