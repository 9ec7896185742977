"""`python -m tests.naval.tui.picture FILE.png` draws a real screen of `naval play`.

It is painted with the font that matplotlib brings, so it is the same on every machine.
"""

import asyncio
import sys
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont
from rich.color import blend_rgb
from rich.style import Style
from rich.terminal_theme import SVG_EXPORT_THEME

from naval.edge.background import Background
from naval.edge.storage.folder import Folder
from naval.tui.app import Window
from naval.tui.files import Files, Flags
from tests.naval.tui.support import idle

FONT_SIZE = 25
ACROSS = 15  # pixels of one character
DOWN = 29


def main(path, turns=14):
    with TemporaryDirectory() as root:
        folder = Folder(Path(root))
        folder.games.mkdir()
        with (
            closing(Files(folder, Flags(level="hard", seed=21))) as files,
            Background() as background,
        ):
            lines = asyncio.run(mid_game(Window(files, background), turns))
    painted(lines).quantize().save(path, optimize=True)


async def mid_game(window, turns):
    """The screen of a game in which the player follows each hint, with the heat map on."""
    async with window.run_test(size=(80, 24)) as pilot:
        for key in "enter", *["p", "enter"] * turns, "m", "p":
            await pilot.press(key)
            await idle(pilot)
        await pilot.pause()
        return window.screen._compositor.render_strips()


def painted(lines, theme=SVG_EXPORT_THEME):
    """The picture of lines of Rich's segments, with a margin of one line."""
    rows = [list(styled_characters(line)) for line in lines]
    size = (max(map(len, rows)) * ACROSS, (len(rows) + 2) * DOWN)
    image = Image.new("RGB", size, theme.background_color)
    draw = ImageDraw.Draw(image)
    for row, characters in enumerate(rows, 1):
        for column, (char, style) in enumerate(characters):
            x, y = column * ACROSS, row * DOWN
            ink, paper = colours(style, theme)
            draw.rectangle((x, y, x + ACROSS - 1, y + DOWN - 1), paper)
            draw.text((x, y), char, ink, font(bool(style.bold)))
    return image


def styled_characters(line):
    for segment in line:
        for char in segment.text:
            yield char, segment.style or Style()


def colours(style, theme):
    ink = style.color.get_truecolor(theme) if style.color else theme.foreground_color
    paper = style.bgcolor.get_truecolor(theme, False) if style.bgcolor else theme.background_color
    if style.dim:
        ink = blend_rgb(ink, paper, 0.4)
    return (paper, ink) if style.reverse else (ink, paper)


@cache
def font(bold):
    name = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    return ImageFont.truetype(Path(get_data_path(), "fonts", "ttf", name), FONT_SIZE)


if __name__ == "__main__":
    main(sys.argv[1])
