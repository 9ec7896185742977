"""Draws the README's picture: `python -m tests.naval.web.picture docs/images/serve.png`."""

import base64
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from naval import duel
from naval.sitting.chart import name_of
from naval.web.rooms import Room
from tests.naval.web.support import PHONE, Person, Served, chromium, player, secret, store

LAPTOP = {"viewport": {"width": 1000, "height": 700}, "color_scheme": "dark"}
SIDE_BY_SIDE = """
<body style="margin: 0; display: flex; gap: 24px; padding: 8px">
<style>img {{ border: 8px solid #33414f; border-radius: 26px }}</style>
<img src="data:image/png;base64,{}"><img src="data:image/png;base64,{}">
"""


def main(path):
    whole = duel("density", "density", seed=3, rules="named")
    match = replace(whole, turns=whole.turns[:52])
    players = {"player": player("Ana", match.layout), "enemy": player("Luis", match.enemy)}
    with TemporaryDirectory() as folder:
        store(Path(folder), Room("link", match.rules, "", players, match, ("enemy", "player")))
        with Served(folder) as server, chromium() as browser:
            ana, luis = Person(browser, PHONE), Person(browser, LAPTOP)
            for person, name in (ana, "Ana"), (luis, "Luis"):
                cookie = {"name": "seat", "value": secret(name), "url": server.address}
                person.context.add_cookies([cookie])
                person.page.goto(f"{server.address}/g/link")
            ana.wait(".presence.on")
            ana.press(f"#theirs [value={name_of(whole.turns[52].shots[0].cell)}]")
            shots = [person.page.screenshot(animations="disabled") for person in (luis, ana)]
            sheet = browser.new_page(viewport={"width": 1432, "height": 732})
            sheet.set_content(SIDE_BY_SIDE.format(*(base64.b64encode(s).decode() for s in shots)))
            sheet.screenshot(path=path, omit_background=True)


if __name__ == "__main__":
    main(sys.argv[1])
