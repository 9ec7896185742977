from pathlib import Path

import pytest

from naval import read_layout
from tests.naval.support import LAYOUT, SHIPS
from tests.naval.tui.support import WINNING


def test_the_fleet_is_written_as_a_ships_file(sit):
    sitting = sit(ships=None, fleet=None).press("w", *"Quit 1x", "backspace", "enter")
    assert read_layout("Quit 1").unwrap() == sitting.press("enter").leave().match.game.layout


@pytest.mark.parametrize(("answer", "kept"), [("n", True), ("enter", True), ("s", False)])
def test_a_file_is_replaced_only_after_a_yes(sit, answer, kept):
    Path("mine").write_text("mine")
    sit().press("w", *"mine", "enter", answer).leave()
    assert Path("mine").read_text() == ("mine" if kept else SHIPS)


@pytest.mark.parametrize("name", ["./barcos.csv", "game.json", "data/record.json"])
def test_a_file_that_the_game_uses_is_never_written_over(sit, name):
    state = sit(save="game.json").press("w", *name, "enter").leave()
    assert (state.note.problem.kind, state.question) == ("same_file", None)


def test_the_memory_stays_off_and_stores_nothing(sit, data):
    sit().press("t", "o").leave()
    state = sit().press(*WINNING).leave()
    assert (state.remembers, len(state.record), data.memory.exists()) == (False, 1, False)


def test_erasing_the_memory_needs_a_yes_and_spares_the_record(sit, data):
    sitting = sit().press(*WINNING, "t", "x", "n")
    assert sitting.state.seen == (LAYOUT,)
    state = sitting.press("x", "y").leave()
    assert (state.seen, len(state.record), data.memory.exists()) == ((), 1, False)
