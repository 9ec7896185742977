"""Whole games through Textual's Pilot."""

import asyncio
import html
import re
from contextlib import closing
from threading import Event

import pytest

from naval.edge.storage.record import read_record
from naval.solver.machine_code import NumbaMissing
from naval.tui import thinking
from naval.tui.widgets import Frame
from naval.tui.window import Window
from tests.naval.support import LAYOUT
from tests.naval.tui.support import ENEMY_CELLS, idle, opened


def drive(data, script, lang="es", size=(80, 24), **options):
    state, keeper = opened(data, **{"level": "easy", "seed": 1} | options)
    window = Window(state, keeper, lang)

    async def run():
        async with window.run_test(size=size) as pilot:
            await script(pilot)

    with closing(keeper):
        asyncio.run(run())
    return window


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
            await pilot.click(Frame, **over(cell))
        await idle(pilot)
        shown = await screen(pilot)
        assert "¡Ganaste!" in shown
        assert (shown.count("Habilidad"), shown.count("Suerte"), shown.count("[3]")) == (2, 2, 1)
        await pilot.press("right")
        await idle(pilot)
        assert "Turno 1 de 17" in await screen(pilot)
        await pilot.press("r")
        assert "fácil | turno 1" in await screen(pilot)
        await pilot.press("q")

    assert drive(data, script).return_code == 0
    assert read_record(data.record).unwrap().games == (("easy", True, 17, False),)


def test_typing_hints_and_resizing_in_english(data):
    async def script(pilot):
        await pilot.press("3", ";", "2", "enter", "p")
        await idle(pilot)
        assert re.search(r"You C2 \(3;2\) .* Hint: \w+ has a \d+% chance", await screen(pilot))
        await pilot.press("[", "/", "]", "enter")
        assert "'[/]' is not a cell" in await screen(pilot)
        for size, expected in ((20, 8), "Enlarge"), ((50, 20), "V view"), ((130, 40), "Your fleet"):
            await pilot.resize_terminal(*size)
            assert expected in await screen(pilot)
        await pilot.click(Frame, **over(ENEMY_CELLS[-1], across=5, down=2))
        await pilot.press("ctrl+c")

    window = drive(data, script, "en", fleet=LAYOUT)
    assert window.state.match.game.player_shots[-1].cell == ENEMY_CELLS[-1]
    assert window.return_code == 130


def test_the_arrows_scroll_a_page_that_does_not_fit(data):
    async def script(pilot):
        await pilot.press("?")
        await idle(pilot)
        assert "Ctrl-C" not in await screen(pilot)
        await pilot.press("pagedown", "down")
        await pilot.pause()
        assert "Ctrl-C" in await screen(pilot)

    drive(data, script, size=(40, 18))


def test_the_screen_answers_and_quits_while_the_solver_is_still_loading(data, monkeypatch):
    stuck = Event()
    monkeypatch.setattr(thinking, "_warm_up", lambda level: stuck.wait())

    async def script(pilot):
        await pilot.press("enter", "down", "enter")
        assert "Waiting: F5" in await screen(pilot)
        await pilot.press("q")

    try:
        assert drive(data, script, "en", level="expert", fleet=LAYOUT).thinking
    finally:
        stuck.set()


@pytest.mark.parametrize(("level", "told"), [("easy", "need numba"), ("expert", "--level medium")])
def test_a_numba_that_will_not_load_is_told_and_ends_nothing(data, monkeypatch, level, told):
    def broken(level):
        raise NumbaMissing("broken")

    async def script(pilot):
        await pilot.press("enter", "p")
        await idle(pilot)
        assert told in await screen(pilot)

    monkeypatch.setattr(thinking, "_warm_up", broken)
    drive(data, script, "en", level=level, fleet=LAYOUT)
