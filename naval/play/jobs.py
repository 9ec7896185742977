"""The slow work that a state is waiting for. A front end runs it away from the screen's thread.

The player goes on meanwhile, so a job gives a change to the state, not a state. The opponent's
shot and the odds are separate jobs, so that neither waits for the other.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from naval.play.match import SIDES, Match, Position, enemy_fires, position
from naval.play.rules import Rule
from naval.play.state import Battle, Debrief, State, before_step
from naval.play.update import advised, answered
from naval.players.levels import LEVELS
from naval.players.shooters import need_of
from naval.solver.advice import advise, review

Change = Callable[[State], State]


class Thought(NamedTuple):
    """A job: something to work out."""

    need: str  # the shooter or prior that has to be warm first
    work: Callable[[], Change]


def reply_job(state: State) -> Thought | None:
    """The opponent's shot, if it is due."""
    match = state.match
    if not match or match.winner or match.turn != "enemy":
        return None
    if state.no_solver and LEVELS[match.level].needs_numba:
        return None
    return Thought(reply_need(match), partial(_reply, match))


def reply_need(match: Match) -> str:
    """What has to be warm for the opponent's next shot."""
    shooter = LEVELS[match.level].shooter
    return need_of(shooter, match.enemy_shots, Rule.APART in match.rules, match.due("enemy"))


def odds_job(state: State) -> Thought | None:
    """The next of the odds and reviews that are on show but not yet known."""
    if state.no_solver:
        return None
    for wanted in _odds_wanted(state):
        if wanted and wanted not in state.odds:
            return Thought(wanted.prior, partial(_odds, wanted))
    for game in _reviews_wanted(state):
        if game not in state.reviews:
            return Thought(game.prior, partial(_review, game))
    return None


def _odds_wanted(state: State) -> list[Position | None]:
    match state.phase:
        case Battle() as battle if battle.hint or battle.heat:
            return [position(battle.match)]
        case Debrief() as debrief:
            return [before_step(debrief, side) for side in SIDES]
    return []


def _reviews_wanted(state: State) -> list[Position]:
    if isinstance(state.phase, Debrief):
        return [position(state.phase.match, side) for side in SIDES]
    return []


def _reply(match: Match) -> Change:
    return partial(answered, before=match, after=enemy_fires(match))


def _odds(wanted: Position) -> Change:
    advice = advise(wanted.shots, wanted.prior, wanted.wrecks).unwrap()
    return lambda state: advised(replace(state, odds={**state.odds, wanted: advice}))


def _review(game: Position) -> Change:
    moves = review(*game)
    return lambda state: replace(state, reviews={**state.reviews, game: moves})
