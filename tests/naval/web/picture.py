"""Draws the README's picture: `python -m tests.naval.web.picture docs/images/serve.png`."""

import base64
import sys
from tempfile import TemporaryDirectory

from naval import duel
from tests.naval.web.browser import PHONE, Person, chromium
from tests.naval.web.support import Served, battle, fleet_of, name_of

LAPTOP = {"viewport": {"width": 1000, "height": 720}, "color_scheme": "dark"}
SIDE_BY_SIDE = """
<body style="margin: 0; display: flex; gap: 24px; padding: 8px">
<style>img {{ border: 8px solid #33414f; border-radius: 26px }}</style>
<img src="data:image/png;base64,{}"><img src="data:image/png;base64,{}">
"""


def main(path):
    match = duel("density", "density", seed=3, rules="named")
    with TemporaryDirectory() as folder, Served(folder) as server, chromium() as browser:
        fleets = {"ours": fleet_of(match.layout), "theirs": fleet_of(match.enemy)}
        visitors = battle(server.address, "named", **fleets)
        for number, shot in enumerate(match.shots[:52]):
            visitors[number % 2].fire([name_of(shot.cell)])
        ana, luis = Person(browser, PHONE), Person(browser, LAPTOP)
        ana.take_over(visitors[0])
        luis.take_over(visitors[1])
        ana.wait(".presence.on")
        ana.press(f"#theirs [value={name_of(match.shots[52].cell)}]")
        shots = [person.page.screenshot(animations="disabled") for person in (luis, ana)]
        sheet = browser.new_page(viewport={"width": 1462, "height": 752})
        sheet.set_content(SIDE_BY_SIDE.format(*(base64.b64encode(s).decode() for s in shots)))
        sheet.screenshot(path=path, omit_background=True)


if __name__ == "__main__":
    main(sys.argv[1])
