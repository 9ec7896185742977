"""What a player can mean, and the state that follows. Which key or tap means it is not said here.

>>> from functools import reduce
>>> state = State(shuffled(seed=1), level="easy", seed=1)
>>> state = reduce(update, [Do.START, Fire(Cell(2, 5))], state)
>>> print(*state.match.shots)
2;5;A
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random

from escuadra_io.problems import Problem
from escuadra_io.words import LANGUAGES, N_
from naval.board import BOARD, Cell, unfired
from naval.layout import Layout
from naval.players.levels import LEVELS
from naval.referee import shot_fault
from naval.sitting.chart import name_of
from naval.sitting.match import Match, fire, new_match, position, resign, steps_of
from naval.sitting.placing import (
    Placing,
    clashing,
    drag,
    grab,
    moved,
    pick,
    placed,
    placing_of,
    rotate,
    shuffled,
)
from naval.sitting.rules import Rule, Rules, toggled, too_close
from naval.sitting.state import Battle, Debrief, Errand, Note, Offer, State
from naval.solver.advice import Advice, worst

_CENTRE = Cell(5, 5)


class Do(Enum):
    """The intentions that need no more said."""

    YES = auto()  # to the question that the note asks
    DISMISS = auto()  # the note, which is a no to its question
    NEXT = auto()  # game on offer, ship, or step of a debrief
    PREVIOUS = auto()
    START = auto()  # with these ships, or the game on offer
    NEW_GAME = auto()
    DISCARD = auto()
    SHUFFLE = auto()
    NEXT_LEVEL = auto()
    HINT = auto()
    HEAT = auto()
    HOLD_FIRE = auto()  # drop the shots that wait in line
    RESIGN = auto()
    REMATCH = auto()
    OPEN_RECORD = auto()
    CLOSE_RECORD = auto()
    SWITCH_MEMORY = auto()
    FORGET = auto()
    SWITCH_LANGUAGE = auto()
    SWITCH_MOTION = auto()


@dataclass(frozen=True)
class Nudge:
    """Move the chosen ship, or the cursor, one step N, S, E or O."""

    direction: str


@dataclass(frozen=True)
class Pick:
    """One of a numbered list, from 0: a ship, a costly shot, or a recent game."""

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
class SwitchRule:
    rule: Rule


@dataclass(frozen=True)
class Aim:
    cell: Cell


@dataclass(frozen=True)
class Fire:
    """At the cell or, with none, at the cursor. A salvo goes off with its last cell."""

    cell: Cell | None = None


@dataclass(frozen=True)
class Revisit:
    """A step of a finished game: by its number, or by the cell fired at. None is the end."""

    step: int | Cell | None


@dataclass(frozen=True)
class WriteLayout:
    path: str


Intention = (
    Do
    | Nudge
    | Pick
    | Grab
    | Drag
    | Rotate
    | ChooseLevel
    | SwitchRule
    | Aim
    | Fire
    | Revisit
    | WriteLayout
)


def update(state: State, intention: Intention) -> State:
    """The state after an intention. One that means nothing in this phase only clears the note."""
    question = state.question
    if not isinstance(intention, Aim):  # a pointer that passes by has not read the note
        state = replace(state, note=None, question=None)
    match intention:
        case Do.YES if isinstance(question, Errand):
            return replace(state, errand=question)
        case Do.YES if question == "resign" and state.match:
            return replace(state, phase=Debrief(resign(state.match, "player")))
        case Do.SWITCH_LANGUAGE:
            return replace(state, lang=_following(state.lang, LANGUAGES))
        case Do.SWITCH_MOTION:
            return replace(state, motion=not state.motion)
        case Pick(number) if state.record_open:
            return _reopen(state, number)
        case Do.OPEN_RECORD:
            return replace(state, record_open=True, errand=Errand("read"))
        case Do.CLOSE_RECORD:
            return replace(state, record_open=False)
        case Do.SWITCH_MEMORY:
            return replace(state, errand=Errand("switch"))
        case Do.FORGET:
            asked = Note(N_("Erase the fleets that it remembers? The record stays."))
            return replace(state, note=asked, question=Errand("forget"))
        case WriteLayout(path) if own_layout(state):
            return replace(state, errand=Errand("write", path))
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
        return placed(state.phase, state.rules).value_or(None)
    return state.match.layout if state.match else None


# From one game to the next


def new_game(state: State, layout: Layout | None) -> State:
    """Straight to the battle with this layout; to placing with none, or one that is forbidden."""
    if not layout:
        return replace(state, phase=shuffled(state.seed, rules=state.rules))
    if too_close(state.rules, layout.ships):
        return replace(state, phase=placing_of(layout))
    seen = state.seen if state.remembers and not state.seeded else ()
    return enter(state, new_match(layout, state.level, state.seed, seen, state.rules))


def enter(state: State, match: Match) -> State:
    """Into a match, new or saved. Its seed gives the next, so one seed repeats a whole evening."""
    next_seed = Random(f"rematch {match.seed}").getrandbits(32)
    state = replace(state, level=match.level, rules=match.rules, seed=next_seed)
    state = replace(state, odds={}, reviews={}, warning=None)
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


def _reopen(state: State, number: int) -> State:
    if number >= len(state.recent):
        return state
    if isinstance(state.phase, Battle):
        return replace(state, note=Note(N_("Finish this game before you review another.")))
    return replace(state, record_open=False, errand=Errand("review", state.recent[number].path))


def _following(name: str, names: Sequence[str]) -> str:
    return names[(names.index(name) + 1) % len(names)]


def _on_offer(state: State, offer: Offer, intention: Intention) -> State:
    shown, *others = offer.games
    match intention:
        case Do.START:
            return replace(state, errand=Errand("resume", shown.path))
        case Do.NEW_GAME:
            return new_game(state, offer.layout)
        case Do.DISCARD:
            asked = Note(N_("Delete this game?"))
            return replace(state, note=asked, question=Errand("discard", shown.path))
        case Do.NEXT:
            return replace(state, phase=replace(offer, games=(*others, shown)))
        case Do.PREVIOUS:
            *earlier, last = offer.games
            return replace(state, phase=replace(offer, games=(last, *earlier)))
    return state


# Placing


def _on_placing(state: State, placing: Placing, intention: Intention) -> State:
    match intention:
        case Do.START if clashing(placing, state.rules):
            return state  # the view already says why
        case Do.START if state.no_solver and LEVELS[state.level].needs_numba:
            return replace(state, note=Note(problem=state.no_solver))
        case Do.START:
            return new_game(state, placed(placing).unwrap())
        case Do.SHUFFLE:
            return replace(state, phase=shuffled(state.seed, placing.shuffles + 1, state.rules))
        case Do.NEXT_LEVEL:
            return replace(state, level=_following(state.level, list(LEVELS)))
        case SwitchRule(rule):
            return _under(state, placing, toggled(state.rules, rule))
        case ChooseLevel(level):
            return replace(state, level=level)
    return replace(state, phase=_arranged(placing, intention))


def _under(state: State, placing: Placing, rules: Rules) -> State:
    """Drawn ships that the new rules forbid are drawn again. The player's own are only marked."""
    drawn = placing.ships == shuffled(state.seed, placing.shuffles, state.rules).ships
    if drawn and clashing(placing, rules):
        placing = shuffled(state.seed, placing.shuffles, rules)
    return replace(state, phase=placing, rules=rules)


def _arranged(placing: Placing, intention: Intention) -> Placing:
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


def answered(state: State, before: Match, after: Match) -> State:
    """The opponent has fired. The player may have had a hint meanwhile, or resigned."""
    battle = state.phase
    if not isinstance(battle, Battle) or replace(battle.match, hinted=before.hinted) != before:
        return state
    return _going_on(state, replace(battle, match=replace(after, hinted=battle.match.hinted)))


def advised(state: State) -> State:
    """Once the odds that were asked for are there, the game is marked and a hint takes aim."""
    battle = state.phase
    if not isinstance(battle, Battle) or not (battle.hint or battle.heat):
        return state
    advice = state.odds.get(position(battle.match))
    if not advice:
        return state
    if battle.hint:
        battle = replace(battle, cursor=hinted_cell(battle, advice))
    return replace(state, phase=replace(battle, match=replace(battle.match, hinted=True)))


def hinted_cell(battle: Battle, advice: Advice) -> Cell:
    """The likeliest cell that is not yet in line, so that a hint leads through a whole salvo."""
    likeliest = advice.likeliest(len(battle.queued) + 1)
    return next((cell for cell in likeliest if cell not in battle.queued), battle.cursor)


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
            return advised(replace(state, phase=replace(battle, queued=())))
        case Do.RESIGN:
            return replace(state, note=Note(N_("Resign? It counts as a loss.")), question="resign")
    return state


def _fire(state: State, battle: Battle, cell: Cell) -> State:
    """The cell joins the line. Under `salvo`, one that is there already leaves it."""
    refusal = _refusal(battle.match, cell)
    if refusal:
        return replace(state, phase=battle, note=Note(problem=refusal))
    if cell not in battle.queued:
        battle = replace(battle, queued=(*battle.queued, cell))
    elif Rule.SALVO in battle.match.rules:
        battle = replace(battle, queued=tuple(each for each in battle.queued if each != cell))
    return advised(_going_on(state, battle))


def _refusal(match: Match, cell: Cell) -> Problem | None:
    """A shot at marked water would be legal, but nobody means one while there is a choice."""
    fault = shot_fault([fired for fired, _ in match.player_shots], cell)
    if fault:
        return replace(fault, details={"cell": name_of(cell) if cell in BOARD else cell})
    water = match.water("player")
    if cell in water and len(set(unfired(match.player_shots)) - water) >= match.due("player"):
        why = N_("{cell} is beside a sunk ship, so it is water")
        return Problem.of("marked_water", why, cell=name_of(cell))
    return None


def _going_on(state: State, battle: Battle) -> State:
    """The shots in line are fired for as long as it is the player's turn, and there are enough."""
    match = battle.match
    if match.winner:
        return replace(state, phase=Debrief(match))
    queued = tuple(cell for cell in battle.queued if not _refusal(match, cell))
    due = match.due("player")
    if match.turn != "player" or len(queued) < due:
        return replace(state, phase=replace(battle, queued=queued))
    fired = fire(match, "player", queued[:due]).unwrap()
    return _going_on(state, replace(battle, match=fired, queued=queued[due:], hint=False))


# The debrief


def _on_debrief(state: State, debrief: Debrief, intention: Intention) -> State:
    match intention:
        case Do.REMATCH:
            return _rematch(state, debrief.match.layout)
        case Do.NEW_GAME:
            return new_game(state, None)
    return replace(state, phase=replace(debrief, step=_step_after(state, debrief, intention)))


def _rematch(state: State, layout: Layout) -> State:
    """To placing the same layout, unless the opponent has learnt it and would hardly miss."""
    again = new_game(state, layout).match
    if again and layout in again.seen:
        why = N_("You have a new fleet, as the expert remembers the last one.")
        return replace(new_game(state, None), note=Note(why))
    return replace(state, phase=placing_of(layout))


def _step_after(state: State, debrief: Debrief, intention: Intention) -> int | None:
    """The steps form a ring with the end, so a move either way leads away from it."""
    ours = position(debrief.match)
    ring = [None, *range(1, steps_of(debrief.match) + 1)]
    here = ring.index(debrief.step)
    number_at = {shot.cell: number for number, shot in enumerate(ours.shots, 1)}
    costliest = worst(state.reviews[ours].moves) if ours in state.reviews else []
    match intention:
        case Do.NEXT:
            return ring[(here + 1) % len(ring)]
        case Do.PREVIOUS:
            return ring[here - 1]
        case Pick(rank) if rank < len(costliest):
            return ours.step_of(costliest[rank].number)
        case Revisit(Cell() as cell) if cell in number_at:
            return ours.step_of(number_at[cell])
        case Revisit(int() | None as step) if step in ring:
            return step
    return debrief.step
