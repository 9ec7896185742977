"""States to start from, and ways to go on from them with no screen."""

from functools import partial, reduce

from naval.players.levels import hide
from naval.sitting.jobs import odds_job, reply_job, with_result
from naval.sitting.placing import shuffled
from naval.sitting.rules import rules_named
from naval.sitting.state import State
from naval.sitting.update import Do, Fire, SwitchRule, new_game, update
from tests.naval.support import LAYOUT

PLACING = State(shuffled(seed=1), "easy", seed=1)
BATTLE = new_game(PLACING, LAYOUT)
ENEMY_CELLS = [cell for ship in hide("easy", 1).ships for cell in ship]


def under(rules, state=PLACING):
    """The battle that starts once these rules are switched on."""
    return after(state, *map(SwitchRule, rules_named(rules).unwrap()), Do.START)


def after(state, *intentions):
    return reduce(update, intentions, state)


def worked(job):
    """The change that it makes to whatever the state is by then."""
    return partial(with_result, job=job, result=job.work())


def replied(state):
    """The state once the opponent has no shot left to take."""
    while job := reply_job(state):
        state = worked(job)(state)
    return state


def thought(state):
    """The state once no job is left."""
    while job := reply_job(state) or odds_job(state):
        state = worked(job)(state)
    return state


def played(state, cells):
    """The player fires at each cell, and the opponent answers."""
    return reduce(lambda before, cell: replied(update(before, Fire(cell))), cells, state)


def fired(state):
    return [str(shot.cell) for shot in state.match.player_shots]


WON = played(BATTLE, ENEMY_CELLS)
