"""Ways to play the full-screen game without a terminal."""

import asyncio
from dataclasses import replace
from datetime import datetime

from naval.players.levels import hide
from naval.sitting.chart import name_of
from naval.sitting.jobs import for_score, odds_wanted, reply_wanted, with_answer
from naval.tui.files import Files, Flags
from naval.tui.keys import point, press
from naval.tui.maps import Extent
from naval.tui.scenes import scene
from naval.tui.state import going_on

USUAL = Extent(80, 24)
ENEMY_CELLS = [cell for ship in hide("easy", 1).ships for cell in ship]


def shots_at(cells):
    """The keys that fire at these cells."""
    return [key for cell in cells for key in (*name_of(cell), "enter")]


WINNING = shots_at(ENEMY_CELLS)


async def idle(pilot):
    """Waits until the window has no job left."""
    await pilot.pause()
    async with asyncio.timeout(120):
        while pilot.app.at_work:
            await pilot.pause(0.05)


def words(terminal, room=USUAL):
    """All the text on the screen, with single spaces and no colour."""
    shown = scene(terminal, room)
    panels = [part for panel in shown.panels for part in panel[:4]]
    return " ".join(" ".join(map(str, [*shown._replace(panels=""), *panels])).split())


class Run:
    """One run of the game with its files. The computer answers each key at once."""

    def __init__(self, folder, now=datetime.now, **flags):
        self._files = Files(folder, Flags(**flags), now)
        self._store(self._files.opening())

    @property
    def fired(self):
        return [str(shot.cell) for shot in self.state.match.player_shots]

    @property
    def words(self):
        return words(self.state)

    def press(self, *keys, replying=True):
        for key in keys:
            self._store(press(self.state, key, self._files))
            while replying and (job := reply_wanted(self.state.sitting)):
                self._work(job)
        return self

    def point(self, gesture, cell):
        self._store(point(self.state, gesture, cell))
        return self

    def think(self, afterwards=True):
        """Until the solver has answered the screen, and `afterwards` the record."""
        while jobs := odds_wanted(self.state.sitting):
            self._work(jobs[0])
        for match in self.state.unscored if afterwards else ():
            self._store(self._files.score(self.state, for_score(match).work()))
        return self

    def farewell(self):
        return self._files.farewell(self.state)

    def leave(self):
        self._files.close()
        return self.state

    def _work(self, job):
        sitting = with_answer(self.state.sitting, job, job.work())
        self._store(going_on(replace(self.state, sitting=sitting)))

    def _store(self, terminal):
        self.state = self._files.follow(terminal)
