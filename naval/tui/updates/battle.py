"""Aiming and firing. The turn itself is in naval/players/matches.py."""

from dataclasses import replace
from random import Random

from returns.result import Failure

from naval.board import BOARD, Cell
from naval.game import Game
from naval.layout import Layout
from naval.play.match import Match, new_match, player_fires
from naval.play.state import Battle, Debrief, Note, Position, State
from naval.players.levels import LEVELS
from naval.referee import aim
from naval.tui.updates.cells import ARROWS, Gesture, cell_named, moved, nearest

_CENTRE = Cell(5, 5)
_LONGEST_TYPED = 8


def press(state: State, fight: Battle, key: str) -> State:
    """The state after a key. Whatever is no shortcut is taken as part of a cell's name."""
    if key in ARROWS:
        cursor = nearest(moved(fight.cursor, ARROWS[key]))
        return replace(state, phase=replace(fight, cursor=cursor, typed=""))
    match key:
        case "enter" if fight.typed:
            return _fire_typed(state, fight)
        case "enter" | " " if not fight.typed:
            return fire(state, fight, fight.cursor)
        case "p":
            return advised(replace(state, phase=replace(fight, hint=True, typed="")))
        case "m":
            return advised(replace(state, phase=replace(fight, heat=not fight.heat)))
        case "escape":
            return replace(state, phase=replace(fight, typed="", waiting=()))
        case "backspace":
            return replace(state, phase=_typing(fight, fight.typed[:-1]))
        case _ if len(key) == 1:
            return replace(state, phase=_typing(fight, fight.typed + key.upper()))
    return state


def point(state: State, fight: Battle, gesture: Gesture, cell: Cell) -> State:
    """The cursor follows the mouse, and a click fires."""
    if gesture == "press":
        return fire(state, replace(fight, cursor=cell, typed=""), cell)
    if fight.typed or fight.hint:  # a nudge of the mouse must not undo either
        return state
    return replace(state, phase=replace(fight, cursor=cell))


def fire(state: State, fight: Battle, cell: Cell) -> State:
    """The player's half of a turn. While the opponent thinks, the shot waits in line."""
    game = fight.match.game
    aimed = aim(game.player_shots, cell)
    if isinstance(aimed, Failure):
        return replace(state, phase=fight, note=Note(problem=aimed.failure()))
    if game.turn == "enemy":
        waiting = fight.waiting if cell in fight.waiting else (*fight.waiting, cell)
        return replace(state, phase=replace(fight, waiting=waiting))
    match = player_fires(fight.match, cell).unwrap()
    return _going_on(state, replace(fight, match=match, hint=False))


def answered(state: State, game: Game) -> State:
    """The opponent has fired, which gave this game. The first shot in line goes next."""
    assert isinstance(state.phase, Battle)
    fight = replace(state.phase, match=replace(state.phase.match, game=game))
    if fight.waiting and not game.winner:
        first, *rest = fight.waiting
        return fire(state, replace(fight, waiting=tuple(rest)), first)
    return _going_on(state, fight)


def advised(state: State) -> State:
    """Once the odds that were asked for are there, the game is marked and a hint takes aim."""
    fight = state.phase
    if not isinstance(fight, Battle) or not (fight.hint or fight.heat):
        return state
    advice = state.odds.get(position(fight.match))
    if not advice:
        return state
    if fight.hint and advice.best and not fight.typed:
        fight = replace(fight, cursor=advice.best)
    return replace(state, phase=replace(fight, match=replace(fight.match, hinted=True)))


def position(match: Match) -> Position:
    """What the player knows of the enemy's fleet, and how this level hides it."""
    return Position(match.game.player_shots, LEVELS[match.level].hider)


def begin(state: State, fleet: Layout) -> State:
    """A new game with this fleet."""
    seen = state.seen if state.remembers and not state.seeded else ()
    return enter(state, new_match(fleet, state.level, state.seed, seen=seen))


def enter(state: State, match: Match) -> State:
    """Into a match, new or saved. Its seed gives the next, so one seed repeats a whole evening."""
    next_seed = Random(f"rematch {match.seed}").getrandbits(32)
    state = replace(state, level=match.level, seed=next_seed, odds={}, other_map=False)
    shots = match.game.player_shots
    return _going_on(state, Battle(match, cursor=shots[-1].cell if shots else _CENTRE))


def _going_on(state: State, fight: Battle) -> State:
    return replace(state, phase=Debrief(fight.match) if fight.match.game.winner else fight)


def _typing(fight: Battle, text: str) -> Battle:
    """The cursor shows where the text points, as soon as it points anywhere."""
    typed = text[:_LONGEST_TYPED]
    cell = cell_named(typed).value_or(fight.cursor)
    return replace(fight, typed=typed, cursor=cell if cell in BOARD else fight.cursor)


def _fire_typed(state: State, fight: Battle) -> State:
    named = cell_named(fight.typed)
    fight = replace(fight, typed="")
    if isinstance(named, Failure):
        return replace(state, phase=fight, note=Note(problem=named.failure()))
    return fire(state, fight, named.unwrap())
