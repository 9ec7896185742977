"""`naval serve` under a class's load, beside a bare Starlette relay that syncs each shot to disk.

Each game fires once a second. The time is from posting a shot to the other seat's new scene.
"""

import asyncio
import fcntl
import os
import socket
import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory, mkstemp
from time import perf_counter

import psutil
import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from websockets.asyncio.client import connect

from naval.edge.background import load
from tests.naval.web.support import NAMES, Served, Visitor
from tests.support import ROOT

GAMES = 30
SHOTS = 30  # in each; too few to end it


def main():
    load("uniform")  # or the server would be compiling the solver meanwhile
    with TemporaryDirectory() as folder, Served(folder) as server, bare_relay(folder) as relay_port:
        games = [started(server.address) for _ in range(GAMES)]
        bare = asyncio.run(played(relay_port, games))
        process = psutil.Process(server.process.pid)
        before = sum(process.cpu_times()[:2])
        ours = asyncio.run(played(server.port, games))
        cpu = sum(process.cpu_times()[:2]) - before
    for name, times in ("bare relay", bare), ("naval serve", ours):
        print(f"{name}: median {median(times) * 1e3:.1f} ms, p99 {p99(times) * 1e3:.1f} ms")
    print(f"p99 over the relay's: {p99(ours) / p99(bare):.1f}x (the aim is under 10x)")
    print(f"the server's CPU for a shot: {cpu / len(ours) * 1e3:.1f} ms")


def p99(times):
    return quantiles(times, n=100)[-1]


def started(address):
    """A game's link, and the cookies of its two seats."""
    with Visitor(address) as ana, Visitor(address) as luis:
        luis.join(ana.create("named"))
        for visitor in ana, luis:
            visitor.do("ready", at="0.0")
        return ana.link, [f"seat={visitor.cookies['seat']}" for visitor in (ana, luis)]


async def played(port, games):
    playing = (play(port, link, cookies, seed) for seed, (link, cookies) in enumerate(games))
    return [time for times in await asyncio.gather(*playing) for time in times]


async def play(port, link, cookies, seed):
    """The posts go on a bare connection, so that the client costs next to nothing."""
    address = f"ws://127.0.0.1:{port}{link}/scenes"
    pages = [await connect(address, additional_headers={"Cookie": each}) for each in cookies]
    answers, posts = await asyncio.open_connection("127.0.0.1", port)
    rng = Random(seed)
    cells = rng.sample(NAMES, SHOTS)
    start = perf_counter() + 2 + rng.random()
    times = []
    for shot in range(SHOTS):
        await asyncio.sleep(start + shot - perf_counter())
        fired, seat = divmod(shot, 2)
        cell = cells[shot]
        post = (
            f"POST {link}/fire?at=0.{fired} HTTP/1.1\r\nHost: localhost\r\n"
            f"Cookie: {cookies[seat]}\r\nContent-Length: {len(cell) + 5}\r\n\r\ncell={cell}"
        )
        posted = perf_counter()
        posts.write(post.encode())
        await told(pages[1 - seat], cell)
        times.append(perf_counter() - posted)
        await told(pages[seat], cell)
        assert (await answers.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 204")
    posts.close()
    for page in pages:
        await page.close()
    return times


async def told(page, cell):
    while f" at {cell}:" not in await page.recv():
        pass


@contextmanager
def bare_relay(folder):
    command = [sys.executable, "-c", "from tests.benchmarks.bench_serve import relay; relay()"]
    with subprocess.Popen([*command, folder], stdout=subprocess.PIPE, cwd=ROOT) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.kill()


def relay():
    """Syncs a shot to a file on the server's disk, and tells both seats of its game."""
    pages = defaultdict(list)
    log, _path = mkstemp(dir=sys.argv[1])

    async def scenes(page):
        await page.accept()
        pages[page.path_params["link"]].append(page)
        await page.receive()

    async def fire(request):
        cell = (await request.body()).decode().removeprefix("cell=")
        os.write(log, f"{request.url.path} {cell}\n".encode())
        if sys.platform == "darwin":
            fcntl.fcntl(log, fcntl.F_FULLFSYNC)
        else:
            os.fsync(log)
        for page in pages[request.path_params["link"]]:
            await page.send_text(f"A shot at {cell}:")
        return Response(status_code=204)

    routes = [
        Route("/g/{link}/fire", fire, methods=["POST"]),
        WebSocketRoute("/g/{link}/scenes", scenes),
    ]
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(Starlette(routes=routes), log_level="error")).run([listener])
