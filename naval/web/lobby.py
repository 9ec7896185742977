"""The rooms in use: each change is stored, then shown, and then the computer is asked its part.

It all runs on one event loop, and a change has no `await` in it, so none can cross another.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from escuadra_io.problems import Problem
from naval.game import Side
from naval.players.levels import LEVELS
from naval.sitting.jobs import Job, for_reply
from naval.sitting.match import Match
from naval.sitting.rules import prior_under
from naval.web.database import Database
from naval.web.pages import jobs_of
from naval.web.rooms import Room
from naval.web.thinker import Thinker, Warming

IDLE_DAYS = 30
_TIDYING = 60  # seconds


@dataclass
class OpenRoom:
    """A room, and what is known of it only while the server runs."""

    room: Room
    pages: dict[asyncio.Event, Side] = field(default_factory=dict)  # each is set by a change
    answers: dict[Job, Any] = field(default_factory=dict)
    delay: Warming | Problem | None = None  # why an answer has not come
    thinking: asyncio.Task[None] | None = None

    def wake(self) -> None:
        for page in self.pages:
            page.set()

    @contextmanager
    def watched(self, side: Side) -> Iterator[asyncio.Event]:
        """A side is connected while it has a page open."""
        page = asyncio.Event()
        self.pages[page] = side
        self.wake()
        try:
            yield page
        finally:
            del self.pages[page]
            self.wake()


class Lobby:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.closed = False
        self._open: dict[str, OpenRoom] = {}
        self._thinker = Thinker()

    def find(self, link: str) -> OpenRoom | None:
        if link not in self._open and (room := self.database.read(link)):
            self._open[link] = OpenRoom(room)
        return self._open.get(link)

    def add(self, room: Room) -> None:
        self.database.write(room)
        if room.level:
            self._thinker.warm(LEVELS[room.level].shooter)
        self._thinker.warm(prior_under(room.rules))

    def change(self, at: OpenRoom, room: Room) -> None:
        """If it cannot be stored, a Problem is raised and the room is as it was."""
        self.database.write(room)
        stepping = at.answers and room.match is at.room.match
        at.room = room
        self.attend(at)
        if not (stepping and at.thinking):  # a review's map would blink while its odds come
            at.wake()

    def attend(self, at: OpenRoom) -> None:
        """Sets the computer to whatever the room is waiting for, if it is not at it already."""
        if not at.thinking and not self.closed and _next_job(at):
            at.thinking = asyncio.create_task(self._think(at))

    async def tidy(self) -> None:
        """Now and then, drops idle rooms from the database, and unwatched ones from memory."""
        while True:
            with suppress(Problem):
                self.database.drop_idle(IDLE_DAYS * 24 * 3600)
            self._open = {link: at for link, at in self._open.items() if at.pages or at.thinking}
            await asyncio.sleep(_TIDYING)

    def close(self) -> None:
        self.closed = True
        self._thinker.stop()

    async def _think(self, at: OpenRoom) -> None:
        def delayed(delay: Warming) -> None:
            at.delay = delay
            at.wake()

        try:
            while not self.closed and (job := _next_job(at)):
                answer = await self._thinker.answer(job, delayed)
                if isinstance(answer, Problem) and not self.closed:  # it may have had a lost child
                    answer = await self._thinker.answer(job, delayed)
                self._take(at, job, answer)
                at.delay = None
        except Problem as problem:  # a page that is still there will have it tried again
            at.delay = problem
        finally:
            at.thinking = None
            at.wake()

    def _take(self, at: OpenRoom, job: Job, answer: Any) -> None:
        if isinstance(answer, Problem):
            raise answer
        if not isinstance(answer, Match):
            wanted = jobs_of(at.room)
            kept = {each: at.answers[each] for each in wanted if each in at.answers}
            at.answers = {**kept, job: answer}
        elif at.room.match == job.subject:  # or the player resigned meanwhile
            self.change(at, replace(at.room, match=answer))


def _next_job(at: OpenRoom) -> Job | None:
    """The computer's shot if it is due, or else odds that a page is to show."""
    match = at.room.match
    if match and match.awaits_reply:
        return for_reply(match)
    return next((each for each in jobs_of(at.room) if each not in at.answers), None)
