"""The last line: the keys that matter now, as many as fit."""

from rich.text import Text

from naval.play.state import Battle, Debrief, Offer, Placing, State
from naval.tui.drawing.parts import Room, button
from naval.views.phrases import Phrases

Keys = dict[str, str]  # a key, and the name of the phrase for what it does

_ALWAYS = {"?": "do_help", "q": "do_quit"}
_LABELS = {"escape": "Esc", "right": "<- ->"}
_GAP = Text("  ")


def key_bar(state: State, room: Room, say: Phrases) -> Text:
    """The least needed keys give way first; `?` lists them all."""

    def bar(keys: Keys) -> Text:
        return _GAP.join(_key(key, say[does]) for key, does in keys.items())

    if state.question:
        return bar({say["yes_key"]: "do_yes", "n": "do_no"})
    if state.file_name is not None:
        return bar({"enter": "do_write", "escape": "do_cancel"})
    wanted = list(_wanted(state, room).items())
    bars = [bar(dict(wanted[:count]) | _ALWAYS) for count in range(len(wanted), -1, -1)]
    return next((each for each in bars if len(each) < room.used_width), bars[-1])


def _wanted(state: State, room: Room) -> Keys:
    if state.page == "help":
        return {"escape": "do_back"}
    if state.page == "record":
        return {
            "escape": "do_back",
            "o": "do_off" if state.remembers else "do_on",
            "x": "do_forget",
        }
    view = {} if room.two_maps else {"v": "do_view"}
    match state.phase:
        case Offer(games):
            others = {"right": "do_other"} if len(games) > 1 else {}
            return {"enter": "do_resume", "n": "do_new", **others, "x": "do_discard", **view}
        case Placing():
            return {"enter": "do_play", **view, "r": "do_turn", "s": "do_shuffle", "tab": "do_pick"}
        case Battle():
            return {**view, "enter": "do_fire", "p": "do_hint", "m": "do_heat", "t": "do_record"}
        case Debrief():
            return {"r": "do_rematch", **view, "right": "do_step", "n": "do_fleet"}


def _key(key: str, meaning: str) -> Text:
    label = _LABELS.get(key, key.capitalize())
    return button(key, (f" {label} ", "reverse"), f" {meaning}")
