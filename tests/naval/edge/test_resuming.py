from pathlib import Path

import pytest

from naval.board import CELLS
from naval.edge.storage.saves import read_save
from tests.naval.edge.support import (
    EASY,
    GAME,
    REPORT,
    battle,
)
from tests.naval.support import SHIPS
from tests.naval.terminal.support import terminal

SAVE = Path("game.json")
pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_killed_game_resumes_to_the_same_end(level):
    command = (*GAME, "--level", level, "--save")
    battle(*command, "unbroken.json")
    expected = REPORT.read_text()
    REPORT.unlink()
    with terminal(*command, SAVE) as (process, type_in):
        for line in ["", *(f"{cell}\n" for cell in CELLS[:7])]:
            type_in(line)
        assert "otra partida" in battle(*command, SAVE).stderr
        process.kill()
    assert len(read_save(SAVE).unwrap().game.shots) == 14
    battle(*command, SAVE, stdin="".join(f"{cell}\n" for cell in CELLS[7:]))
    assert (REPORT.read_text(), SAVE.read_text()) == (expected, Path("unbroken.json").read_text())
    assert list(Path().glob(".*")) == []


def test_a_finished_save_is_shown_and_kept():
    battle(*EASY, "--save", SAVE)
    saved, report = SAVE.read_bytes(), REPORT.read_text()
    REPORT.unlink()
    done = battle(*EASY, "--save", SAVE, stdin="")
    assert "ya había terminado" in done.stderr
    assert (SAVE.read_bytes(), REPORT.read_text()) == (saved, report)


@pytest.mark.parametrize(
    ("spoil", "args", "words"),
    [
        (lambda text: text[:100], EASY, "dañada"),
        (lambda text: "", EASY, "dañada"),
        (lambda text: text.replace('"seed": 1', '"seed": 7'), EASY, "dañada"),
        (lambda text: text.replace('"version": 1', '"version": 3'), EASY, "actualiza"),
        (lambda text: "[]", EASY, "no es una partida"),
        (str, ("otros.csv", "r"), "otros barcos"),
        (str, (*GAME, "--level", "hard"), "--level easy"),
    ],
)
def test_a_save_that_does_not_fit_is_refused_and_left_as_it_is(spoil, args, words):
    Path("otros.csv").write_text(SHIPS.replace("5;1", "9;1"))
    battle(*EASY, "--save", SAVE, stdin="1;1\n")
    SAVE.write_text(before := spoil(SAVE.read_text()))
    done = battle(*args, "--save", SAVE)
    assert (done.exit_code, SAVE.read_text()) == (1, before)
    assert words in done.stderr
