"""Whole games through Textual's Pilot."""

import asyncio
import html
import re
from concurrent.futures import Future
from contextlib import closing

import pytest
from textual.events import Key

from escuadra_io.words import speaking
from naval.edge.background import Background
from naval.edge.storage.record import read_record
from naval.sitting.rules import NO_RULES
from naval.solver.machine_code import NumbaMissing
from naval.tui.app import Window
from naval.tui.files import Files, Flags
from naval.tui.widgets import MapFrame
from tests.naval.support import LAYOUT
from tests.naval.tui.support import ENEMY_CELLS, idle, shots_at


class AtOnce(Background):
    """It works in this process, which spares the start of a worker."""

    def prepare(self, *needs):
        pass

    def odds(self, need, function, *arguments):
        return super().odds(None, function, *arguments)


class Compiling(AtOnce):
    """On a fresh install: nothing that needs the solver is answered."""

    def __init__(self):
        super().__init__()
        self.asked = []

    def compiling(self):
        return True

    def odds(self, *job):
        self.asked.append(Future())
        return self.asked[-1]

    def shot(self, need, function, match):
        return super().shot(need, function, match) if match.level == "easy" else self.odds()


class Broken(Compiling):
    def odds(self, *job):
        answer = Future()
        answer.set_exception(NumbaMissing("broken"))
        return answer


def drive(data, script, lang="es", size=(80, 24), background=None, **flags):
    async def run(window):
        async with window.run_test(size=size) as pilot:
            await script(pilot)
        return window

    flags = Flags(**{"level": "easy", "seed": 1, "rules": NO_RULES} | flags)
    with speaking(lang), closing(Files(data, flags)) as files:
        return asyncio.run(run(Window(files, background or AtOnce())))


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
        assert ("Tiro 1 de 17" in shown, shown.count("[3]")) == (True, 1)
        await pilot.press("r", "enter")
        assert "fácil | turno 1" in await screen(pilot)
        await pilot.press("q")

    assert drive(data, script).return_code == 0
    [game] = read_record(data.record).unwrap().games
    assert (game.level, game.won, game.shots, game.accuracy > 0) == ("easy", True, 17, True)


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
    assert window.terminal.match.player_shots[-1].cell == ENEMY_CELLS[-1]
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

    assert drive(data, script, "en", level="expert", layout=LAYOUT, background=Compiling()).at_work


def test_a_hint_or_review_that_is_abandoned_is_dropped_holds_up_no_shot_and_marks_nothing(data):
    async def script(pilot):
        await pilot.press("p")
        assert "Compiling" in await screen(pilot)
        await pilot.press("enter", "r", "y", "r", "enter", "enter")
        assert "easy | turn 2" in await screen(pilot)

    background = Compiling()  # it is asked for the hint, the review, and the record's accuracy
    drive(data, script, "en", layout=LAYOUT, background=background)
    assert [answer.cancelled() for answer in background.asked] == [True, True, False]
    assert [game.hinted for game in read_record(data.record).unwrap().games] == [False]


@pytest.mark.parametrize(("level", "told"), [("easy", "need numba"), ("expert", "--level medium")])
def test_a_numba_that_will_not_load_is_told_and_ends_nothing(data, level, told):
    async def script(pilot):
        await pilot.press("enter", "p")
        await idle(pilot)
        assert told in await screen(pilot)

    drive(data, script, "en", level=level, layout=LAYOUT, background=Broken())


@pytest.mark.parametrize(("keys", "flashes"), [((), True), (("?", "a", "escape"), False)])
def test_a_sinking_flashes_unless_motion_is_off_and_keys_do_not_wait_for_it(data, keys, flashes):
    async def script(pilot):
        await pilot.press(*keys, *shots_at(ENEMY_CELLS[-2:])[:-1])
        await idle(pilot)
        for key in Key("enter", None), Key("b", "b"):
            pilot.app.on_key(key)
        assert ("player" in pilot.app.terminal.flashing, pilot.app.terminal.typed) == (flashes, "B")
        assert "¡Hundiste un barco!" in await screen(pilot)

    drive(data, script, layout=LAYOUT)
