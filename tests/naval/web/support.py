"""A real `naval serve`, a visitor who speaks plain HTTP to it, and one in a real browser."""

import os
import re
import shutil
import socket
import sqlite3
import ssl
import subprocess
import time
from contextlib import closing, contextmanager
from html import unescape

import httpx
import pytest
from websockets.sync.client import connect

from tests.support import interruptible, script

NAMES = [f"{row}{column}" for row in "ABCDEFGHIJ" for column in range(1, 11)]
# A fleet is the cells of each ship, the longest first, and each from its top left.
IN_ROWS = "A1 A2 A3 A4 A5, C1 C2 C3 C4, E1 E2 E3, G1 G2 G3, I1 I2"
SHIP_CELLS = IN_ROWS.replace(",", "").split()
WATER = [name for name in NAMES if name not in SHIP_CELLS]
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_TRUSTING = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the tests' proxy signs for itself
_TRUSTING.check_hostname = False
_TRUSTING.verify_mode = ssl.CERT_NONE
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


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
        for number in reversed(range(5)):
            while not (cells := ships_in(self.page())[number]):  # wholly under another
                self.do("shuffle")
            self.do("place", **{"from": cells[0], "to": cells[0]})
            cells = ships_in(self.page())[number]
            if (cells[0][0] == cells[1][0]) != (wanted[number][0][0] == wanted[number][1][0]):
                self.do("rotate")
                cells = ships_in(self.page())[number]
            self.do("place", **{"from": cells[0], "to": wanted[number][0]})
        if ships_in(self.page()) != wanted:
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
            **options,
        ) as line:
            yield received(line)

    def scene_with(self, text):
        with self.scenes() as scenes:
            return next(scene for scene in scenes if text in scene)


def battle(address, *rules, ours=IN_ROWS, theirs=IN_ROWS):
    """Ana, who is to fire first, and Luis."""
    ana, luis = Visitor(address), Visitor(address)
    luis.join(ana.create(*rules, name="Ana"), "Luis")
    for visitor, fleet in (ana, ours), (luis, theirs):
        visitor.arrange(fleet)
        visitor.do("ready")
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
    return [re.findall(rf'value="(\w+)"[^>]*data-ship="{number}"', html) for number in range(5)]


def attribute(name, html):
    return re.search(f'data-{name}="([^"]*)"', html)[1]


def status(html):
    """The lines above the maps."""
    section = re.search(r'id="status".*?</section>', html, re.S)[0]
    return [unescape(line) for line in re.findall(r">([^<>]+)</(?:h1|p)>", section)]


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


class Person:
    """A browser of their own. On a phone they use a finger, and otherwise the mouse."""

    def __init__(self, browser, device, **options):
        self.context = browser.new_context(**{"locale": "en-GB", **device, **options})
        self.touch = "has_touch" in device
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", self._hear)

    def _hear(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def press(self, selector):
        (self.page.tap if self.touch else self.page.click)(selector)

    def wait(self, selector):
        self.page.wait_for_selector(selector, state="attached", timeout=60_000)

    def values(self, selector):
        return self.page.eval_on_selector_all(selector, "all => all.map(each => each.value)")

    def create(self, address, *rules, level="", name=""):
        self.page.goto(address)
        self.page.fill("[name=name]", name)
        self.page.check(f"[name=level][value='{level}']")
        self.page.uncheck("[value=named]")
        for rule in rules:
            self.page.check(f"[value={rule}]")
        self.press("button.primary")
        self.wait("#placing")

    def take_over(self, visitor):
        """Goes on with the game of a `Visitor`."""
        address = str(visitor.base_url).rstrip("/")
        cookie = {"name": "seat", "value": visitor.cookies["seat"], "url": address}
        self.context.add_cookies([cookie])
        self.page.goto(address + visitor.link)

    def join(self, link, name=""):
        self.page.goto(link)
        self.page.fill("[name=name]", name)
        self.press("button.primary")
        self.wait("#placing")

    def drag(self, start, end):
        spots = [self._centre(f"#ours [value={name}]") for name in (start, end)]
        if self.touch:
            session = self.context.new_cdp_session(self.page)
            touches = [("touchStart", spots[:1]), ("touchMove", spots[1:]), ("touchEnd", [])]
            for kind, points in touches:
                session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            return
        self.page.mouse.move(**spots[0])
        self.page.mouse.down()
        self.page.mouse.move(**spots[1])
        self.page.mouse.up()

    def ready(self):
        """Gives the cells of their ships, the longest first."""
        ships = [name for ship in range(5) for name in self.values(f"[data-ship='{ship}']")]
        self.press("#ready button")
        return ships

    def fire(self, wanted):
        """At the first of these cells that are free, once it is their turn."""
        due, moment, free, spots = self.page.wait_for_function(_TURN).json_value()
        for name in [name for name in dict.fromkeys(wanted) if name in free][:due]:
            self._press_at(spots[name])
        if self.touch or due > 1:
            self._press_at(spots["fire"])
        self.page.wait_for_function(
            "m => !document.querySelector(`[data-moment='${m}']`)", arg=moment
        )

    @property
    def tone(self):
        """acting, waiting, won or lost."""
        return self.page.evaluate("document.querySelector('#scene').classList[2]")

    def _press_at(self, spot):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*spot)

    def _centre(self, selector):
        self.page.locator(selector).scroll_into_view_if_needed()
        box = self.page.locator(selector).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


# Asked all at once, as a game has many turns and each of Playwright's own checks takes frames.
_TURN = """() => {
    const due = Number(document.querySelector("#battle")?.dataset.due);
    const free = [...document.querySelectorAll("#theirs button:not([aria-disabled])")];
    const centre = (each) => {
        const box = each.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    };
    return due && [
        due,
        document.querySelector("#scene").dataset.moment,
        free.map((cell) => cell.value),
        Object.fromEntries([
            ...free.map((cell) => [cell.value, centre(cell)]),
            ["fire", centre(document.querySelector(".fire"))],
        ]),
    ];
}"""


def play_out(wishes, turns=200):
    """Whoever's turn it is fires at their wishes, until the end or for so many turns."""
    people = list(wishes)
    current = people[0]
    for person in people:
        person.wait("#battle")
    for _ in range(turns):
        tone = current.tone
        if tone in ("won", "lost"):
            return
        if tone == "waiting":
            current = people[1 - people.index(current)]
        current.fire([*wishes[current], *NAMES])
