"""Whole games through Textual's Pilot."""

import asyncio
import html
import re
from contextlib import closing
from threading import Event

import pytest
from textual.events import Key

from escuadra_io.words import speaking
from naval.edge.storage.record import read_record
from naval.edge.warmup import Warmup
from naval.sitting.state import Played
from naval.solver.machine_code import NumbaMissing
from naval.tui.app import Window
from naval.tui.files import Files, Flags
from naval.tui.widgets import MapFrame
from tests.naval.sitting.support import ENEMY_CELLS
from tests.naval.support import LAYOUT
from tests.naval.tui.support import idle, shots_at


def drive(data, script, lang="es", size=(80, 24), warmup=None, **flags):
    async def run(window):
        async with window.run_test(size=size) as pilot:
            await script(pilot)
        return window

    flags = Flags(**{"level": "easy", "seed": 1} | flags)
    with speaking(lang), closing(Files(data, flags)) as files:
        return asyncio.run(run(Window(files, warmup or Warmup())))


class Stuck(Warmup):
    """A warm-up that lasts until it is let go."""

    let_go = Event()

    def start(self, *needs):
        pass

    def wait(self, *needs):
        self.let_go.wait()


class Broken(Stuck):
    def wait(self, *needs):
        if needs != ("hunt",):
            raise NumbaMissing("broken")


async def screen(pilot):
    """The words that are really on the screen, once it has caught up."""
    await pilot.pause()
    pieces = re.findall(r"<text[^>]*>([^<]*)</text>", pilot.app.export_screenshot())
    return " ".join(html.unescape("".join(pieces)).split())


def over(cell, across=3, down=1):
    """A cell's place in its frame."""
    return {"offset": (6 + (cell.column - 1) * across, 2 + (cell.row - 1) * down)}


def test_a_whole_game_by_mouse_with_its_review_and_a_rematch(data):
    async def script(pilot):
        assert "Flota lista" in await screen(pilot)
        await pilot.click("#keys", offset=(3, 0))
        for cell in ENEMY_CELLS:
            await pilot.click(MapFrame, **over(cell))
        await idle(pilot)
        shown = await screen(pilot)
        assert "¡Ganaste!" in shown
        assert shown.count("precisión") == 2
        await pilot.press("right")
        await idle(pilot)
        shown = await screen(pilot)
        assert ("Turno 1 de 17" in shown, shown.count("[3]")) == (True, 1)
        await pilot.press("r", "enter")
        assert "fácil | turno 1" in await screen(pilot)
        await pilot.press("q")

    assert drive(data, script).return_code == 0
    assert read_record(data.record).unwrap().games == (Played("easy", True, 17, False),)


def test_typing_hints_and_resizing_in_english(data):
    async def script(pilot):
        await pilot.press("3", ";", "2", "enter")
        await idle(pilot)
        await pilot.press("p")
        await idle(pilot)
        assert re.search(r"1 C2 (Miss|Hit) .* Hint: \w+ has a \d+% chance", await screen(pilot))
        await pilot.press("[", "/", "]", "enter")
        assert "'[/]' is not a cell" in await screen(pilot)
        for size, expected in ((20, 8), "Enlarge"), ((50, 20), "V view"), ((130, 40), "Your fleet"):
            await pilot.resize_terminal(*size)
            assert expected in await screen(pilot)
        await pilot.click(MapFrame, **over(ENEMY_CELLS[-1], across=5, down=2))
        await pilot.press("ctrl+c")

    window = drive(data, script, "en", layout=LAYOUT)
    assert window.terminal.state.match.player_shots[-1].cell == ENEMY_CELLS[-1]
    assert window.return_code == 130


def test_the_arrows_scroll_a_page_that_does_not_fit(data):
    async def script(pilot):
        await pilot.press("?")
        await idle(pilot)
        assert "Ctrl-C" not in await screen(pilot)
        await pilot.press("pagedown", "pagedown", "down")
        await pilot.pause()
        assert "Ctrl-C" in await screen(pilot)

    drive(data, script, size=(40, 18))


def test_the_screen_answers_and_quits_while_the_solver_is_still_loading(data):
    async def script(pilot):
        await pilot.press("enter", "down", "enter")
        assert "Waiting: F5" in await screen(pilot)
        await pilot.press("q")

    try:
        assert drive(data, script, "en", level="expert", layout=LAYOUT, warmup=Stuck()).at_work
    finally:
        Stuck.let_go.set()


@pytest.mark.parametrize(("level", "told"), [("easy", "need numba"), ("expert", "--level medium")])
def test_a_numba_that_will_not_load_is_told_and_ends_nothing(data, level, told):
    async def script(pilot):
        await pilot.press("enter", "p")
        await idle(pilot)
        assert told in await screen(pilot)

    drive(data, script, "en", level=level, layout=LAYOUT, warmup=Broken())


@pytest.mark.parametrize(("keys", "flashes"), [((), True), (("?", "a", "escape"), False)])
def test_a_sinking_flashes_unless_motion_is_off_and_keys_do_not_wait_for_it(data, keys, flashes):
    async def script(pilot):
        await pilot.press(*keys, *shots_at(ENEMY_CELLS[-2:])[:-1])
        await idle(pilot)
        for key in Key("enter", None), Key("b", "b"):
            pilot.app.on_key(key)
        assert (pilot.app.terminal.flashing[0], pilot.app.terminal.typed) == (flashes, "B")
        assert "¡Hundiste un barco!" in await screen(pilot)

    drive(data, script, layout=LAYOUT)
