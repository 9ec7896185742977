"""The slow work that a state is waiting for. The window runs it away from the screen's thread.

The player goes on pressing keys meanwhile, so a job returns an update, not a state.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from naval.game import Side
from naval.play.match import Match, enemy_fires
from naval.play.state import Battle, Debrief, Position, State
from naval.players.levels import LEVELS
from naval.players.shooters import SHOOTERS
from naval.solver.advice import advise, review
from naval.solver.machine_code import NumbaMissing
from naval.tui.updates import battle, debrief

Update = Callable[[State], State]
Job = Callable[[], Update]


def next_job(state: State) -> Job | None:
    """The most pressing work, if there is any. Every level needs the solver, for its review."""
    if state.no_solver:
        return None
    if state.level not in state.warm:
        return partial(_warm_up, state.level)
    match state.phase:
        case Battle(match=match) if _owes_a_shot(match):
            return partial(_reply, match)
        case Battle(match=match) as fight if fight.hint or fight.heat:
            return _odds_job(state, [battle.position(match)])
        case Debrief() as past:
            on_show = list(debrief.before_turn(past).values())
            return _odds_job(state, on_show) or _review_job(past)
    return None


def done(job: Job) -> Update:
    """Do the job. A numba that will not load is one more fact for the state."""
    try:
        return job()
    except NumbaMissing as missing:
        return partial(replace, no_solver=missing.problem)


def quick_reply(state: State) -> State:
    """The state after the opponent's shot, if one is due from a level that needs no solver."""
    match = state.match
    if not match or LEVELS[match.level].needs_numba or not _owes_a_shot(match):
        return state
    return battle.answered(state, enemy_fires(match).game)


def _owes_a_shot(match: Match) -> bool:
    return match.game.turn == "enemy" and not match.game.winner


def _odds_job(state: State, positions: list[Position]) -> Job | None:
    unknown = [position for position in positions if position not in state.odds]
    return partial(_odds, unknown[0]) if unknown else None


def _review_job(past: Debrief) -> Job | None:
    sides = [side for side in debrief.whole_game(past) if side not in past.moves]
    return partial(_review, past, sides[0]) if sides else None


def _warm_up(name: str) -> Update:
    """Loads the solver, or compiles it, while the player is still placing or aiming."""
    level = LEVELS[name]
    SHOOTERS[level.shooter]((), Random(0))
    advise((), level.hider)
    return lambda state: replace(state, warm=state.warm | {name})


def _reply(match: Match) -> Update:
    return partial(battle.answered, game=enemy_fires(match).game)


def _odds(position: Position) -> Update:
    advice = advise(position.shots, layouts=position.hider).unwrap()
    return lambda state: battle.advised(replace(state, odds={**state.odds, position: advice}))


def _review(past: Debrief, side: Side) -> Update:
    shots, hider = debrief.whole_game(past)[side]
    moves = review(shots, layouts=hider)

    def update(state: State) -> State:
        shown = state.phase
        if not isinstance(shown, Debrief) or shown.match != past.match:
            return state  # the player has moved on
        return replace(state, phase=replace(shown, moves={**shown.moves, side: moves}))

    return update
