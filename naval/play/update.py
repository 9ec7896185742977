"""What a player can mean, and the state that follows. Which key or tap means it is not said here.

>>> from functools import reduce
>>> state = State(shuffled(seed=1), level="easy", seed=1)
>>> state = reduce(update, [Do.START, Fire(Cell(2, 5))], state)
>>> print(*state.match.shots)
2;5;A
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random

from returns.result import Failure

from escuadra_io.words import N_
from naval.board import BOARD, Cell
from naval.game import Turn
from naval.layout import Layout
from naval.play.match import Match, fire, new_match, position
from naval.play.placing import Placing, clashing, drag, grab, moved, pick, placed, rotate, shuffled
from naval.play.state import Battle, Debrief, Note, Offer, Order, State
from naval.players.levels import LEVELS
from naval.referee import aim
from naval.solver.advice import worst

_CENTRE = Cell(5, 5)


class Do(Enum):
    """The intentions that need no more said."""

    YES = auto()  # to the question that the note asks
    DISMISS = auto()  # the note, which is a no to its question
    NEXT = auto()  # game on offer, ship, or turn of a debrief
    PREVIOUS = auto()
    START = auto()  # with these ships, or the game on offer
    NEW_GAME = auto()
    DISCARD = auto()
    SHUFFLE = auto()
    NEXT_LEVEL = auto()
    HINT = auto()
    HEAT = auto()
    HOLD_FIRE = auto()  # drop the shots that wait in line
    REMATCH = auto()
    OPEN_RECORD = auto()
    CLOSE_RECORD = auto()
    SWITCH_MEMORY = auto()
    FORGET = auto()


@dataclass(frozen=True)
class Nudge:
    """Move the chosen ship, or the cursor, one step N, S, E or O."""

    direction: str


@dataclass(frozen=True)
class Pick:
    """One of a numbered list, from 0: a ship, or one of the costliest shots."""

    number: int


@dataclass(frozen=True)
class Grab:
    """Take hold of the ship at the cell; on water, bring the chosen one there."""

    cell: Cell


@dataclass(frozen=True)
class Drag:
    cell: Cell


@dataclass(frozen=True)
class Rotate:
    """The ship at the cell or, with none, the chosen one."""

    cell: Cell | None = None


@dataclass(frozen=True)
class ChooseLevel:
    level: str


@dataclass(frozen=True)
class Aim:
    cell: Cell


@dataclass(frozen=True)
class Fire:
    """At the cell or, with none, at the cursor."""

    cell: Cell | None = None


@dataclass(frozen=True)
class Revisit:
    """A turn of a finished game: by its number, or by the cell fired at. None is the end."""

    turn: int | Cell | None


@dataclass(frozen=True)
class WriteLayout:
    path: str


Intention = (
    Do | Nudge | Pick | Grab | Drag | Rotate | ChooseLevel | Aim | Fire | Revisit | WriteLayout
)


def update(state: State, intention: Intention) -> State:
    """The state after an intention. One that means nothing in this phase only clears the note."""
    question = state.question
    if not isinstance(intention, Aim):  # a pointer that passes by has not read the note
        state = replace(state, note=None, question=None)
    match intention:
        case Do.YES:
            return replace(state, order=question)
        case Do.OPEN_RECORD:
            return replace(state, record_open=True, order=Order("read"))
        case Do.CLOSE_RECORD:
            return replace(state, record_open=False)
        case Do.SWITCH_MEMORY:
            return replace(state, order=Order("switch"))
        case Do.FORGET:
            asked = Note(N_("Erase the fleets that it remembers? The record stays."))
            return replace(state, note=asked, question=Order("forget"))
        case WriteLayout(path) if own_layout(state):
            return replace(state, order=Order("write", path))
    match state.phase:
        case Offer() as offer:
            return _on_offer(state, offer, intention)
        case Placing() as placing:
            return _on_placing(state, placing, intention)
        case Battle() as battle:
            return _on_battle(state, battle, intention)
        case Debrief() as debrief:
            return _on_debrief(state, debrief, intention)


def own_layout(state: State) -> Layout | None:
    """The player's layout, if there is a legal one."""
    if isinstance(state.phase, Placing):
        return placed(state.phase).value_or(None)
    return state.match.layout if state.match else None


# From one game to the next


def new_game(state: State, layout: Layout | None) -> State:
    """Straight to the battle with this layout; with none, to placing one."""
    if not layout:
        return replace(state, phase=shuffled(state.seed))
    seen = state.seen if state.remembers and not state.seeded else ()
    return enter(state, new_match(layout, state.level, state.seed, seen=seen))


def enter(state: State, match: Match) -> State:
    """Into a match, new or saved. Its seed gives the next, so one seed repeats a whole evening."""
    next_seed = Random(f"rematch {match.seed}").getrandbits(32)
    state = replace(state, level=match.level, seed=next_seed, odds={}, reviews={})
    shots = match.player_shots
    return _going_on(state, Battle(match, cursor=shots[-1].cell if shots else _CENTRE))


def withdraw_offer(state: State) -> State:
    """The state without the game that is on offer, which has gone."""
    offer = state.phase
    assert isinstance(offer, Offer)
    others = offer.games[1:]
    if not others:
        return new_game(state, offer.layout)
    return replace(state, phase=replace(offer, games=others))


def _on_offer(state: State, offer: Offer, intention: Intention) -> State:
    shown, *others = offer.games
    match intention:
        case Do.START:
            return replace(state, order=Order("resume", shown.path))
        case Do.NEW_GAME:
            return new_game(state, offer.layout)
        case Do.DISCARD:
            asked = Note(N_("Delete this game?"))
            return replace(state, note=asked, question=Order("discard", shown.path))
        case Do.NEXT:
            return replace(state, phase=replace(offer, games=(*others, shown)))
        case Do.PREVIOUS:
            *earlier, last = offer.games
            return replace(state, phase=replace(offer, games=(last, *earlier)))
    return state


# Placing


def _on_placing(state: State, placing: Placing, intention: Intention) -> State:
    match intention:
        case Do.START if clashing(placing):
            return state  # the view already says why
        case Do.START if state.no_solver and LEVELS[state.level].needs_numba:
            return replace(state, note=Note(problem=state.no_solver))
        case Do.START:
            return new_game(state, placed(placing).unwrap())
        case Do.SHUFFLE:
            return replace(state, phase=shuffled(state.seed, placing.shuffles + 1))
        case Do.NEXT_LEVEL:
            names = list(LEVELS)
            return replace(state, level=names[(names.index(state.level) + 1) % len(names)])
        case ChooseLevel(level):
            return replace(state, level=level)
    return replace(state, phase=arranged(placing, intention))


def arranged(placing: Placing, intention: Intention) -> Placing:
    """The ships after an intention that picks, moves or turns one."""
    match intention:
        case Pick(number):
            return pick(placing, number)
        case Do.NEXT:
            return pick(placing, placing.chosen + 1)
        case Do.PREVIOUS:
            return pick(placing, placing.chosen - 1)
        case Nudge(direction):
            return drag(placing, moved(placing.held, direction))
        case Grab(cell):
            return drag(grab(placing, cell), cell)
        case Drag(cell):
            return drag(placing, cell)
        case Rotate(cell):
            return rotate(grab(placing, cell) if cell else placing)
    return placing


# The battle


def answered(state: State, turns: tuple[Turn, ...]) -> State:
    """The opponent has fired, which gave these turns. The first shot in line goes next."""
    assert isinstance(state.phase, Battle)
    battle = replace(state.phase, match=replace(state.phase.match, turns=turns))
    if battle.queued and not battle.match.winner:
        first, *rest = battle.queued
        return _fire(state, replace(battle, queued=tuple(rest)), first)
    return _going_on(state, battle)


def advised(state: State) -> State:
    """Once the odds that were asked for are there, the game is marked and a hint takes aim."""
    battle = state.phase
    if not isinstance(battle, Battle) or not (battle.hint or battle.heat):
        return state
    advice = state.odds.get(position(battle.match))
    if not advice:
        return state
    if battle.hint and advice.best:
        battle = replace(battle, cursor=advice.best)
    return replace(state, phase=replace(battle, match=replace(battle.match, hinted=True)))


def _on_battle(state: State, battle: Battle, intention: Intention) -> State:
    match intention:
        case Nudge(direction):
            return replace(state, phase=replace(battle, cursor=moved(battle.cursor, direction)))
        case Aim(cell) if not battle.hint:  # a passing pointer must not undo a hint
            return replace(state, phase=replace(battle, cursor=cell))
        case Fire(None):
            return _fire(state, battle, battle.cursor)
        case Fire(Cell() as cell):
            return _fire(state, replace(battle, cursor=cell) if cell in BOARD else battle, cell)
        case Do.HINT:
            return advised(replace(state, phase=replace(battle, hint=True)))
        case Do.HEAT:
            return advised(replace(state, phase=replace(battle, heat=not battle.heat)))
        case Do.HOLD_FIRE:
            return replace(state, phase=replace(battle, queued=()))
    return state


def _fire(state: State, battle: Battle, cell: Cell) -> State:
    """The player's half of a turn. While the opponent thinks, the shot waits in line."""
    game = battle.match
    aimed = aim(game.player_shots, cell)
    if isinstance(aimed, Failure):
        return replace(state, phase=battle, note=Note(problem=aimed.failure()))
    if game.turn == "enemy":
        queued = battle.queued if cell in battle.queued else (*battle.queued, cell)
        return replace(state, phase=replace(battle, queued=queued))
    match = fire(battle.match, "player", [cell]).unwrap()
    return _going_on(state, replace(battle, match=match, hint=False))


def _going_on(state: State, battle: Battle) -> State:
    return replace(state, phase=Debrief(battle.match) if battle.match.winner else battle)


# The debrief


def _on_debrief(state: State, debrief: Debrief, intention: Intention) -> State:
    match intention:
        case Do.REMATCH:
            return _rematch(state, debrief.match.layout)
        case Do.NEW_GAME:
            return new_game(state, None)
    return replace(state, phase=replace(debrief, turn=_turn_after(state, debrief, intention)))


def _rematch(state: State, layout: Layout) -> State:
    """With the same layout, unless the opponent has learnt it and would hardly miss a shot."""
    again = new_game(state, layout)
    if again.match and layout in again.match.seen:
        fresh = new_game(state, placed(shuffled(state.seed)).unwrap())
        why = N_("You have a new fleet, as the expert remembers the last one.")
        return replace(fresh, note=Note(why))
    return again


def _turn_after(state: State, debrief: Debrief, intention: Intention) -> int | None:
    """The turns form a ring with the end, so a step either way leads away from it."""
    turn_at = {shot.cell: turn for turn, shot in enumerate(debrief.match.player_shots, 1)}
    ring = [None, *turn_at.values()]
    here = ring.index(debrief.turn)
    costliest = worst(state.reviews.get(position(debrief.match), []))
    match intention:
        case Do.NEXT:
            return ring[(here + 1) % len(ring)]
        case Do.PREVIOUS:
            return ring[here - 1]
        case Pick(rank) if rank < len(costliest):
            return costliest[rank].number
        case Revisit(Cell() as cell):
            return turn_at.get(cell, debrief.turn)
        case Revisit(int() | None as turn) if turn in ring:
            return turn
    return debrief.turn
