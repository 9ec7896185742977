"""The two ways in: `press` for a key and `point` for the mouse.

A key is the character typed, or a name such as "enter". The letters A to J name rows, so no
shortcut is one of them.
"""

from dataclasses import replace

from naval.board import Cell
from naval.play.state import Battle, Debrief, Note, Offer, Order, Placing, State
from naval.tui.updates import battle, debrief, placing
from naval.tui.updates.cells import Gesture

USUAL_FILE = "barcos.csv"
_YES = ("s", "y")


def press(state: State, key: str) -> State:
    """The state after a key.

    >>> state = State(placing.random_fleet(seed=1), level="easy", seed=1)
    >>> for key in "enter", "b", "5", "enter":
    ...     state = press(state, key)
    >>> print(*state.phase.match.game.shots)
    2;5;A
    """
    question = state.question
    state = replace(state, note=None, question=None)
    if key == "ctrl+c":
        return replace(state, leaving="interrupt")
    if question:
        return replace(state, order=question) if key.lower() in _YES else state
    if state.file_name is not None:
        return _naming(state, state.file_name, key)
    return _shortcut(state, key.lower())


def point(state: State, gesture: Gesture, cell: Cell) -> State:
    """The state after the mouse acts on a cell of the first map."""
    if state.file_name is not None:
        return state
    if gesture != "hover":
        state = replace(state, note=None, question=None)
    match state.phase:
        case Placing() as fleet:
            return replace(state, phase=placing.point(fleet, gesture, cell))
        case Battle() as fight:
            return battle.point(state, fight, gesture, cell)
        case Debrief() as past if gesture == "press":
            return replace(state, phase=debrief.shot_at(past, cell))
    return state


def _shortcut(state: State, key: str) -> State:
    """The keys that every screen has come first."""
    if key in ("q", "ctrl+q"):
        return replace(state, leaving="quit")
    if key in ("?", "f1") and state.page != "help":
        return replace(state, page="help")
    if key == "t" and state.page != "record":
        return replace(state, page="record", order=Order("read"))
    if state.page:
        return _on_page(state, key)
    if key == "v":
        return replace(state, other_map=not state.other_map)
    if key == "w" and state.match:
        return replace(state, file_name="")
    match state.phase:
        case Offer() as offer:
            return _on_offer(state, offer, key)
        case Placing() as fleet:
            return placing.press(state, fleet, key)
        case Battle() as fight:
            return battle.press(state, fight, key)
        case Debrief() as past:
            return debrief.press(state, past, key)


def _naming(state: State, name: str, key: str) -> State:
    match key:
        case "enter":
            return replace(state, file_name=None, order=Order("write", name.strip() or USUAL_FILE))
        case "escape":
            return replace(state, file_name=None)
        case "backspace":
            return replace(state, file_name=name[:-1])
    return replace(state, file_name=name + key) if len(key) == 1 else state


def _on_page(state: State, key: str) -> State:
    match state.page, key:
        case "record", "o":
            return replace(state, order=Order("switch"))
        case "record", "x":
            return replace(state, note=Note("ask_forget"), question=Order("forget"))
    return replace(state, page=None)


def _on_offer(state: State, offer: Offer, key: str) -> State:
    shown, *others = offer.games
    match key:
        case "enter":
            return replace(state, order=Order("resume", shown.path))
        case "n":
            return placing.new_game(state, offer.fleet)
        case "x":
            return replace(state, note=Note("ask_discard"), question=Order("discard", shown.path))
        case "right" | "tab":
            return replace(state, phase=replace(offer, games=(*others, shown)))
        case "left":
            *earlier, last = offer.games
            return replace(state, phase=replace(offer, games=(last, *earlier)))
    return state
