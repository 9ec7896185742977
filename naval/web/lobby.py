"""The rooms in use: each change is stored, then shown, and then the computer is asked its part.

It all runs on one event loop, and a change has no `await` in it, so none can cross another.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from escuadra_io.problems import Problem, sentence
from escuadra_io.words import _
from naval.edge.background import Background
from naval.game import Side
from naval.players.levels import LEVELS
from naval.sitting.jobs import Job, for_score, odds_wanted, reply_wanted, with_answer
from naval.sitting.progress import played, scored
from naval.sitting.rules import prior_under
from naval.solver.machine_code import NumbaMissing
from naval.web.database import Database
from naval.web.rooms import Room, looking_back

IDLE_DAYS = 30
_TIDYING = 60  # seconds
_PATIENCE = 1.5  # seconds; a shorter wait needs no explaining
_RETRY = 5  # seconds after a job has failed


@dataclass
class OpenRoom:
    """A room, and what is known of it only while the server runs."""

    room: Room
    pages: dict[asyncio.Event, Side] = field(default_factory=dict)  # each is set by a change
    jobs: dict[Job, asyncio.Task[None]] = field(default_factory=dict)
    slow: bool = False  # whether a job is keeping the players waiting
    trouble: Problem | None = None  # why one has failed

    def wake(self) -> None:
        for page in self.pages:
            page.set()


class Lobby:
    def __init__(self, database: Database, background: Background) -> None:
        self.database = database
        self._background = background
        self._open: dict[str, OpenRoom] = {}
        self._ended = asyncio.Event()  # whether a match has, since the results were last scored

    def find(self, link: str) -> OpenRoom | None:
        if link not in self._open and (room := self.database.read(link)):
            self._open[link] = OpenRoom(room)
        return self._open.get(link)

    def find_past(self, room: Room, number: int) -> OpenRoom | None:
        """One of a room's matches, if it is over."""
        key = f"{room.link}/{number}"
        if key not in self._open and number <= room.number:
            match = self.database.match(room.link, number)
            if match and match.winner:
                self._open[key] = OpenRoom(looking_back(room, number, match))
        return self._open.get(key)

    def add(self, room: Room) -> None:
        """What its game will need of the solver is loaded while the ships are placed."""
        self.database.write(room)
        level = LEVELS.get(room.sitting.level)
        self._background.prepare(level.shooter if level else None, prior_under(room.sitting.rules))

    def change(self, at: OpenRoom, room: Room) -> None:
        """If it cannot be stored, a Problem is raised and the room is as it was."""
        self.database.write(room, before=at.room)
        if (at.room.sitting.phase, room.sitting.phase) == ("battle", "review"):
            self._ended.set()
            self._wake_tables()
        at.room = room
        at.slow = False
        at.trouble = None
        self.attend(at)
        at.wake()

    @contextmanager
    def watching(self, at: OpenRoom, side: Side) -> Iterator[asyncio.Event]:
        """An open page. When the last one leaves, nobody is waiting for a hint or a review."""
        if side not in at.pages.values():
            at.wake()  # the other seat sees that this one is connected
        page = asyncio.Event()
        page.set()
        at.pages[page] = side
        self.attend(at)
        try:
            yield page
        finally:
            del at.pages[page]
            self.attend(at, odds=bool(at.pages))
            if side not in at.pages.values():
                at.wake()

    def attend(self, at: OpenRoom, odds: bool = True) -> None:
        """Starts the jobs that the room is waiting for, and drops any other."""
        wanted = odds_wanted(at.room.sitting) if odds else []
        if reply := reply_wanted(at.room.sitting):
            wanted.append(reply)
        for job in at.jobs.keys() - wanted:
            at.jobs.pop(job).cancel()
        for job in wanted:
            if job not in at.jobs or at.jobs[job].done():
                at.jobs[job] = asyncio.create_task(self._work(at, job))

    def notice(self, at: OpenRoom) -> str:
        """Why the room is waiting, if that needs saying."""
        match = at.room.sitting.match
        if match and match.day and not match.winner:  # par is not needed yet
            return ""
        if at.trouble:
            return sentence(at.trouble)
        if not (at.slow and at.jobs):
            return ""
        if reply_wanted(at.room.sitting):
            wait = _("The computer is working out where to fire.")
        elif at.room.sitting.phase == "battle":
            wait = _("Working out the odds for your hint.")
        else:
            wait = _("Working out the odds of every shot, for the review.")
        if self._background.compiling():
            return wait + " " + _("It may take a minute, but only the first time.")
        return wait

    async def tidy(self) -> None:
        """Now and then, drops idle rooms from the database, and unwatched ones from memory."""
        while True:
            with suppress(Problem):
                self.database.drop_idle(IDLE_DAYS * 24 * 3600)
            self._open = {link: at for link, at in self._open.items() if at.pages or at.jobs}
            await asyncio.sleep(_TIDYING)

    async def keep_score(self) -> None:
        """Gives each result its accuracy and par, whether or not its player has stayed."""
        while True:
            self._ended.clear()
            with suppress(NumbaMissing, Problem):  # the figures stay blank until the next try
                while result := self.database.unscored():
                    await self._score(*result)
            await self._ended.wait()

    async def _score(self, link: str, number: int, side: Side) -> None:
        match = self.database.match(link, number)
        assert match
        score = await asyncio.wrap_future(self._background.odds(*for_score(match, side)))
        self.database.set_result(link, number, side, scored(played(match, side), score))
        if match.day:
            self._wake_tables()

    def _wake_tables(self) -> None:
        """The pages that show a day's table."""
        for at in self._open.values():
            match = at.room.sitting.match
            if match and match.day and match.winner:
                at.wake()

    async def _work(self, at: OpenRoom, job: Job) -> None:
        """A job that fails is tried again, for as long as a page is open."""
        try:
            answer = await self._answer(at, job)
            self.change(at, replace(at.room, sitting=with_answer(at.room.sitting, job, answer)))
        except (NumbaMissing, Problem) as error:
            at.trouble = error.problem if isinstance(error, NumbaMissing) else error
            at.wake()
            await asyncio.sleep(_RETRY)
            del at.jobs[job]
            if at.pages:
                self.attend(at)

    async def _answer(self, at: OpenRoom, job: Job) -> Any:
        is_shot = job == reply_wanted(at.room.sitting)
        submit = self._background.shot if is_shot else self._background.odds
        answer = asyncio.wrap_future(submit(*job))
        try:
            while not answer.done():
                await asyncio.wait([answer], timeout=_PATIENCE)
                if not answer.done():
                    at.slow = True
                    at.wake()
            return answer.result()
        finally:
            answer.cancel()  # if this task is dropped, so is the job
