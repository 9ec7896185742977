"""Ways to play the full-screen game without a terminal."""

from functools import reduce

from escuadra_io.legacy import Voice
from naval.edge.storage.keeper import Keeper
from naval.play.state import State
from naval.players.levels import hide
from naval.tui.opening import Options, first_state
from naval.tui.thinking import done, next_job, quick_reply
from naval.tui.updates import battle, placing
from naval.tui.updates.cells import name_of
from naval.tui.updates.inputs import press
from naval.tui.window import advance
from naval.views.words import WORDS
from tests.naval.support import LAYOUT

PLACING = State(placing.random_fleet(seed=1), "easy", seed=1)
BATTLE = battle.begin(PLACING, LAYOUT)
ENEMY_CELLS = [cell for ship in hide("easy", 1).ships for cell in ship]


def shots_at(cells):
    """The keys that fire at these cells."""
    return [key for cell in cells for key in (*name_of(cell), "enter")]


WINNING = shots_at(ENEMY_CELLS)


def pressed(state, *keys):
    return reduce(press, keys, state)


def played(state, *keys):
    """As `pressed`, and the opponent answers each shot."""
    return reduce(lambda before, key: quick_reply(press(before, key)), keys, state)


def thought(state):
    """The state once the solver has nothing left to do."""
    while job := next_job(state):
        state = done(job)(state)
    return state


async def idle(pilot):
    """Waits until the window's solver has nothing left to do."""
    await pilot.pause()
    while pilot.app.thinking:
        await pilot.pause(0.05)


def opened(folder, **options):
    """The first state and its keeper, as `naval play` with these options makes them."""
    keeper = Keeper(folder, options.get("ships"), options.get("save"))
    return first_state(keeper, Options(**options), Voice(WORDS)), keeper


class Sitting:
    """One run of the game, with its files."""

    def __init__(self, folder, **options):
        self.state, self.keeper = opened(folder, **options)
        self.state = self.keeper.keep(self.state)

    def press(self, *keys):
        for key in keys:
            self.state = advance(self.keeper, press(self.state, key))
        return self

    def leave(self):
        self.keeper.close()
        return self.state
