"""Ways to play the full-screen game without a terminal."""

from dataclasses import replace
from functools import reduce

from naval.sitting.chart import name_of
from naval.tui.files import Files, Flags
from naval.tui.keys import Terminal, press
from tests.naval.sitting.support import ENEMY_CELLS, replied, thought


def shots_at(cells):
    """The keys that fire at these cells."""
    return [key for cell in cells for key in (*name_of(cell), "enter")]


WINNING = shots_at(ENEMY_CELLS)


def pressed(state, *keys):
    """The terminal that had this state, after the keys."""
    return reduce(press, keys, Terminal(state))


async def idle(pilot):
    """Waits until the window has no job left."""
    await pilot.pause()
    while pilot.app.at_work:
        await pilot.pause(0.05)


class Sitting:
    """One run of the game with its files, against an opponent that answers at once."""

    def __init__(self, folder, **flags):
        self._files = Files(folder, Flags(**flags))
        self._terminal = Terminal(self._files.follow(self._files.first_state()))

    @property
    def state(self):
        return self._terminal.state

    def press(self, *keys):
        for key in keys:
            self._terminal = press(self._terminal, key)
            self._store(self.state)
            self._store(replied(self.state))
        return self

    def think(self):
        self._store(thought(self.state))
        return self

    def farewell(self):
        return self._files.farewell(self.state)

    def leave(self):
        self._files.close()
        return self.state

    def _store(self, state):
        self._terminal = replace(self._terminal, state=self._files.follow(state))
