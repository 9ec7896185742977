"""`naval serve` under a class's load, beside a bare Starlette relay; then with ten times the games.

The games start at every stage of play, so some end, are reviewed and begin again during the run.
"""

import asyncio
import re
import socket
import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from naval import duel
from naval.edge import warmup
from naval.players.levels import LEVELS
from naval.sitting.chart import name_of
from naval.sitting.match import SIDES
from naval.sitting.rules import prior_under, rules_named
from naval.web.rooms import Room
from naval.web.server import allow_many_connections
from tests.naval.web.support import NAMES, Served, player, secret, store
from tests.support import ROOT

SECONDS = 30
SETTLING = 10  # seconds that are not counted, in which the solver loads; `main` has it compiled
RULES = "named"  # as the page starts


def main():
    allow_many_connections()
    warmup.load(LEVELS["expert"].shooter, prior_under(rules_named(RULES).unwrap()))
    with bare_relay() as port:
        bare = asyncio.run(load(port, people=100, experts=20, pause=1))
    print(f"bare relay: {summary(bare['people'])}")
    usual = measured(people=100, experts=20, pause=1)
    print(f"p99 over the relay's: {p99(usual['people']) / p99(bare['people']):.1f}x")
    crowd = measured(people=1000, experts=200, pause=10)
    print(f"CPU a shot at ten times the games: {crowd['cpu'] / usual['cpu']:.2f}x")
    for whose in "server", "children":
        print(
            f"memory, {whose}: {(crowd[whose] - usual[whose]) / 1080e3:.0f} kB for each game more"
        )


def summary(times):
    return f"{len(times)} shots, median {median(times) * 1e3:.1f} ms, p99 {p99(times) * 1e3:.1f} ms"


def p99(times):
    return quantiles(times, n=100)[-1]


def measured(people, experts, pause):
    with TemporaryDirectory() as folder:
        rooms = (room(number, number < experts) for number in range(people + experts))
        store(Path(folder), *rooms)
        with Served(folder) as server:
            process = psutil.Process(server.process.pid)
            times = asyncio.run(load(server.port, people, experts, pause, process))
    print(f"{people + experts} games: {summary(times['people'])}")
    print(f"  the shooter's own event: {summary(times['own'])}")
    print(f"  expert's reply: {summary(times['expert'])}")
    print(f"  {times['cpu'] * 1e3:.2f} ms of CPU a shot; {len(times['ends'])} games ended")
    return times


@cache
def script(number):
    return duel("density", "density", number, RULES)


def room(number, expert):
    whole = script(number % 120)
    match = replace(whole, turns=whole.turns[: Random(number).randrange(len(whole.turns))])
    players = {side: player(side, match.layout_of(side), ready=True) for side in SIDES}
    if expert:
        match = replace(match, level="expert", seed=number)
        del players["enemy"]
    return Room(str(number), match.rules, match.level, players, match)


async def load(port, people, experts, pause, process=None):
    """Each game fires once in every `pause` seconds, at a moment of its own."""
    times = defaultdict(list)
    games = [
        [await Page(number, side).opened(port) for side in SIDES[: 1 if number < experts else 2]]
        for number in range(people + experts)
    ]
    playing = [asyncio.create_task(play(pages, pause, times)) for pages in games]
    await asyncio.sleep(SETTLING)
    times.clear()
    before = sum(process.cpu_times()[:2]) if process else 0
    await asyncio.sleep(SECONDS)
    assert not [task.result() for task in playing if task.done()]
    result = {name: list(each) for name, each in times.items()}
    if process:
        shots = len(times["people"]) + len(times["expert"])
        result["cpu"] = (sum(process.cpu_times()[:2]) - before) / shots
        result["server"] = process.memory_info().rss
        result["children"] = sum(each.memory_info().rss for each in process.children())
    return result


async def play(pages, pause, times):
    clock = perf_counter() + Random(pages[0].number).uniform(0, pause)
    while True:
        await asyncio.sleep(clock - perf_counter())
        await take_turn(pages, times)
        while clock < perf_counter():
            clock += pause


async def take_turn(pages, times):
    phase = pages[0].phase
    if phase != "battle":
        times["ends"] += [phase] if phase == "review" else []
        for page in pages:
            await page.post("rematch" if phase == "review" else "ready")
        for page in pages:
            await page.until(lambda page: page.phase != phase)
    elif shooter := next((page for page in pages if page.due), None):
        other = pages[-1 - pages.index(shooter)]
        moment, start = shooter.moment, perf_counter()
        await shooter.fire()
        await shooter.until(lambda page: page.moment != moment)
        times["own"].append(shooter.time - start)
        if other is shooter:
            await shooter.until(lambda page: page.due or page.phase != "battle")
        await other.until(lambda page: page.time > start)
        times["expert" if other is shooter else "people"].append(other.time - start)


class Page:
    """A seat's stream and its posts, on bare sockets, so that the client costs next to nothing."""

    def __init__(self, number, side):
        self.number = number
        self.arrived = asyncio.Event()
        self._headers = f"HTTP/1.1\r\nHost: localhost\r\nCookie: seat={secret(side)}\r\n"
        planned = [name_of(shot.cell) for shot in script(number % 120).shots_by(side)]
        self._cells = list(dict.fromkeys([*planned, *NAMES]))

    async def opened(self, port):
        self._answers, self._posts = await asyncio.open_connection("127.0.0.1", port)
        events, self._asking = await asyncio.open_connection("127.0.0.1", port, limit=1 << 20)
        self._asking.write(f"GET /g/{self.number}/events {self._headers}\r\n".encode())
        self._listening = asyncio.create_task(self._listen(events))
        await self.arrived.wait()
        return self

    async def until(self, holds):
        while not holds(self):
            self.arrived.clear()
            await self.arrived.wait()

    async def fire(self):
        fired = int(self.moment.split(".")[1])
        await self.post(
            "fire", "&".join(f"cell={name}" for name in self._cells[fired:][: self.due])
        )

    async def post(self, verb, body=""):
        line = f"POST /g/{self.number}/{verb}?at={self.moment} {self._headers}"
        self._posts.write(f"{line}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        answer = await self._answers.readuntil(b"\r\n\r\n")
        assert answer.startswith(b"HTTP/1.1 204"), answer

    async def _listen(self, events):
        while True:
            event = await events.readuntil(b"\n\n")
            if found := re.search(rb'data-phase="(\w+)" data-moment="([\d.]+)"', event):
                due = re.search(rb'data-due="(\d)"', event)
                self.phase, self.moment = found[1].decode(), found[2].decode()
                self.due = int(due[1]) if due else 0
                self.time = perf_counter()
                self.arrived.set()


@contextmanager
def bare_relay():
    code = "from tests.benchmarks.bench_serve import relay; relay()"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, cwd=ROOT
    ) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.kill()


def relay():
    """Tells each seat of a game that a shot was posted, and whose turn it is. It keeps nothing."""
    seats = defaultdict(list)
    shots = defaultdict(int)

    def event(link, seat):
        due = int(seat == shots[link] % len(seats[link]))
        return f'data: data-phase="battle" data-moment="0.{shots[link]}" data-due="{due}"\n\n'

    async def events(request):
        link = request.path_params["link"]
        queue = asyncio.Queue()
        seats[link].append(queue)
        queue.put_nowait(event(link, len(seats[link]) - 1))

        async def stream():
            while True:
                yield await queue.get()

        return StreamingResponse(stream(), media_type="text/event-stream")

    async def fire(request):
        await request.body()
        link = request.path_params["link"]
        shots[link] += 1
        for seat, queue in enumerate(seats[link]):
            queue.put_nowait(event(link, seat))
        return Response(status_code=204)

    routes = [Route("/g/{link}/fire", fire, methods=["POST"]), Route("/g/{link}/events", events)]
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    print(listener.getsockname()[1], flush=True)
    config = uvicorn.Config(Starlette(routes=routes), log_level="error", timeout_keep_alive=30)
    uvicorn.Server(config).run([listener])
