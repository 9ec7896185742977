"""A real `naval serve`, and a visitor who speaks plain HTTP to it."""

import os
import re
import socket
import sqlite3
import ssl
import subprocess
import time
from contextlib import closing, contextmanager
from functools import partial
from html import unescape

import httpx
from websockets.sync.client import connect

from tests.support import interruptible, script

NAMES = [f"{row}{column}" for row in "ABCDEFGHIJ" for column in range(1, 11)]
# A fleet is the cells of each ship, the longest first, and each from its top left.
IN_ROWS = "A1 A2 A3 A4 A5, C1 C2 C3 C4, E1 E2 E3, G1 G2 G3, I1 I2"
SHIP_CELLS = IN_ROWS.replace(",", "").split()
WATER = [name for name in NAMES if name not in SHIP_CELLS]
_TRUSTING = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the tests' proxy signs for itself
_TRUSTING.check_hostname = False
_TRUSTING.verify_mode = ssl.CERT_NONE


class Served:
    """The command, running on a free port until its `with` block ends."""

    def __init__(self, folder, *flags, env=None, program=None):
        self._command = [*(program or [script("naval")]), "serve", "--data", folder, *flags]
        self._env = os.environ | {"BROWSER": "true"} | (env or {})
        self.folder = folder
        self.port = 0
        self.start()

    def start(self):
        """After `kill`, on the same port."""
        self.process = interruptible(
            [*self._command, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=self._env,
            start_new_session=True,
        )
        self.printed = ""
        while "Ctrl-C" not in self.printed:
            line = self.process.stdout.readline()
            assert line, self.process.stderr.read()
            self.printed += line
        self.port = int(re.search(r"http://[\d.]+:(\d+)", self.printed)[1])
        self.address = f"http://127.0.0.1:{self.port}"

    def query(self, statement):
        with closing(sqlite3.connect(self.folder / "serve.sqlite3")) as database:
            return database.execute(statement).fetchall()

    def kill(self):
        if self.process.stderr.closed:  # a test has ended it already
            return
        self.process.kill()
        complaints = self.process.communicate()[1]
        assert not complaints, complaints

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()


class Visitor(httpx.Client):
    """One browser's cookies, without the browser."""

    def __init__(self, address, **options):
        super().__init__(base_url=address, verify=_TRUSTING, trust_env=False, **options)
        self.link = None

    def create(self, *rules, level="", name=""):
        made = self.post("/games", data={"rule": rules, "level": level, "name": name})
        self.link = made.headers["location"]
        return self.link

    def join(self, link, name=""):
        self.link = link
        self.get(link)
        return self.post(f"{link}/join", data={"name": name})

    def page(self):
        return self.get(self.link).text

    def act(self, verb, at=None, **fields):
        at = at or attribute("moment", self.page())
        return self.post(f"{self.link}/{verb}?at={at}", data=fields)

    def do(self, verb, **fields):
        answer = self.act(verb, **fields)
        assert answer.status_code == 204, answer.text

    def arrange(self, fleet):
        """Moves the ships there as a person would, by those of their cells that are in view."""
        wanted = ships_of(fleet)
        html = self.page()
        do = partial(self.do, at=attribute("moment", html))
        for number in reversed(range(5)):
            while not (cells := ships_in(html)[number]):  # wholly under another
                do("shuffle")
                html = self.page()
            target = wanted[number]
            lying = cells[0][0] == cells[-1][0]
            if len(cells) < len(target) or lying != (target[0][0] == target[1][0]):
                do("place", **{"from": cells[0], "to": cells[0]})  # which brings it to the top
                cells = ships_in(self.page())[number]
            if (cells[0][0] == cells[1][0]) != (target[0][0] == target[1][0]):
                do("rotate")
                cells = ships_in(self.page())[number]
            do("place", **{"from": cells[0], "to": target[0]})
            html = self.page()
        if ships_in(html) != wanted:
            self.arrange(fleet)

    def fire(self, wanted):
        """At the first of these cells that are open, and then at any."""
        html = self.page()
        theirs = html[html.index('id="theirs"') : html.index('id="ours"')]
        free = re.findall(r'value="(\w+)" class="sea', theirs)
        cells = [name for name in dict.fromkeys([*wanted, *NAMES]) if name in free]
        self.do("fire", at=attribute("moment", html), cell=cells[: int(attribute("due", html))])

    @contextmanager
    def scenes(self, **options):
        """The scenes, as the page's socket brings them."""

        def received(line):
            deadline = time.monotonic() + 120  # beats would keep a test that waits in vain alive
            for scene in line:
                assert time.monotonic() < deadline
                if scene:
                    yield scene

        url = self.base_url
        if url.scheme == "https":
            options["ssl"] = _TRUSTING
        host = self.headers.get("Host", url.netloc.decode())
        with connect(
            f"{url.scheme.replace('http', 'ws')}://{host}{self.link}/scenes",
            sock=socket.create_connection((url.host, url.port)),
            additional_headers={"Cookie": f"seat={self.cookies['seat']}"},
            max_queue=None,  # or a socket that is not being read would stop answering pings
            **options,
        ) as line:
            yield received(line)

    def scene_with(self, text):
        with self.scenes() as scenes:
            return next(scene for scene in scenes if text in scene)


def battle(address, *rules, ours=None, theirs=None):
    """Ana, who is to fire first, and Luis. A fleet that is not given stays as it was drawn."""
    ana, luis = Visitor(address), Visitor(address)
    luis.join(ana.create(*rules, name="Ana"), "Luis")
    for visitor, fleet in (ana, ours), (luis, theirs):
        if fleet:
            visitor.arrange(fleet)
        visitor.do("ready", at="0.0")
    return ana, luis


def against(level, address):
    """Ana, who is to fire first at the computer."""
    ana = Visitor(address)
    ana.create("named", level=level, name="Ana")
    ana.do("ready")
    return ana


def name_of(cell):
    return NAMES[10 * (cell.row - 1) + cell.column - 1]


def fleet_of(layout):
    ships = sorted(layout.ships, key=len, reverse=True)
    return ", ".join(" ".join(map(name_of, sorted(ship))) for ship in ships)


def ships_of(fleet):
    return [ship.split() for ship in fleet.split(",")]


def ships_in(html):
    """Of the fleet that is being placed."""
    found = re.findall(r'value="(\w+)"[^>]*data-ship="(\d)"', html)
    return [[cell for cell, ship in found if int(ship) == number] for number in range(5)]


def attribute(name, html):
    return re.search(f'data-{name}="([^"]*)"', html)[1]


def status(html):
    """The lines above the maps."""
    section = re.search(r'id="status".*?</section>', html, re.S)[0]
    return [unescape(line) for line in re.findall(r">([^<>]+)</(?:h1|p)>", section)]
