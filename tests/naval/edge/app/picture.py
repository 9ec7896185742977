"""`python -m tests.naval.edge.app.picture FILE.svg` draws a real screen of `naval play`."""

import asyncio
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from naval.edge.app.storage.folder import Folder
from naval.edge.app.window import Window
from tests.naval.edge.app.support import opened

TURNS = 16


async def screenshot(window):
    """A game in which the player follows each hint, with the heat map on."""

    async def press(key):
        await pilot.press(key)
        while window.thinking:
            await pilot.pause(0.05)

    async with window.run_test(size=(80, 24)) as pilot:
        for key in "enter", *["p", "enter"] * TURNS, "m", "p":
            await press(key)
        return window.export_screenshot(title="naval play")


def self_contained(svg):
    """Rich links to a font on the web, and to its own site."""
    return re.sub(r"\s*(@font-face \{.*?\}|<!--.*?-->)", "", svg, flags=re.S)


def main(path):
    with TemporaryDirectory() as root:
        folder = Folder(Path(root))
        folder.games.mkdir()
        state, keeper = opened(folder, level="hard", seed=3)
        svg = asyncio.run(screenshot(Window(state, keeper, "en")))
        keeper.close()
    Path(path).write_text(self_contained(svg), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
