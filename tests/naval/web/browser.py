"""A person in a real browser."""

import shutil
from contextlib import contextmanager

import pytest

from tests.naval.web.support import NAMES

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 667, "height": 375}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    names = "chromium-headless-shell", "chromium", "chromium-browser"  # the first costs the least
    path = next(filter(None, map(shutil.which, names)), None)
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
        """It is meant, so the page is not to take it for the second of a double tap."""
        self.page.evaluate("sessionStorage.removeItem('tap')")
        (self.page.tap if self.touch else self.page.click)(selector)

    def wait(self, selector):
        self.page.wait_for_selector(selector, state="attached", timeout=60_000)

    def box(self, selector):
        return self.page.locator(selector).first.bounding_box()

    def spot(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def out_of_view(self, *selectors):
        """Those that are missing, or not wholly on the screen, or cut short by their box."""
        return self.page.evaluate(_OUT_OF_VIEW, selectors)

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
        return self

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
            self.press_at(spots[name])
        if self.touch or due > 1:
            self.press_at(spots["fire"])
        self.page.wait_for_function(
            "m => !document.querySelector(`[data-moment='${m}']`)", arg=moment
        )

    @property
    def tone(self):
        """acting, waiting, won or lost."""
        return self.page.evaluate("document.querySelector('#scene').classList[2]")

    def press_at(self, spot):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*spot)

    def _centre(self, selector):
        return dict(zip("xy", self.spot(selector), strict=True))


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


_OUT_OF_VIEW = """(selectors) => selectors.filter((selector) => {
    const isWhole = (each) => {
        const { left, top, right, bottom, width } = each.getBoundingClientRect();
        const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        const scrolls = each.matches(".news") && each.scrollHeight > each.clientHeight + 1;
        return width && inside && !scrolls;
    };
    const found = [...document.querySelectorAll(selector)];
    return !found.length || !found.every(isWhole);
})"""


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
