"""What a release stored opens whole. Each folder here holds files that its commit wrote."""

import shutil
from pathlib import Path

import pytest

from tests.release.full_screen import finish_the_game_left_in, stored
from tests.support import EXAMPLES, linux_only, run

HERE = Path(__file__).parent
EVERY_CELL = [f"{row};{column}\n" for row in range(1, 11) for column in range(1, 11)]


def played_to_the_end(save, *options):
    """These games were begun by firing at the cells in order, and so they go on."""
    turns = len(stored(save)["shots"]) // 2
    files = (EXAMPLES / "barcos.csv", save.with_name("reporte.txt"))
    done = run("batalla_naval", *files, "--save", save, *options, stdin="".join(EVERY_CELL[turns:]))
    assert done.returncode == 0, done.stderr
    return stored(save)


def assert_goes_on_from(then, now):
    for key in ("level", "seed", "player", "enemy"):
        assert now[key] == then[key]
    assert now["shots"][: len(then["shots"])] == then["shots"]
    assert len(now["shots"]) > len(then["shots"])


@pytest.mark.parametrize("release", ["0b1dbb0", "01086e6"])
def test_a_save_in_mid_game_goes_on_to_its_end(tmp_path, release):
    save = Path(shutil.copy(HERE / release / "mid_game.json", tmp_path))
    assert_goes_on_from(stored(save), played_to_the_end(save))


def test_a_save_against_expert_goes_on_with_its_memory(tmp_path):
    save = Path(shutil.copy(HERE / "01086e6" / "mid_expert.json", tmp_path))
    memory = Path(shutil.copy(HERE / "01086e6" / "memory.json", tmp_path))
    then, [fleet] = stored(save), stored(memory)["layouts"]
    now = played_to_the_end(save, "--memory", memory)
    assert_goes_on_from(then, now)
    assert now["seen"] == then["seen"]
    assert stored(memory)["layouts"] == [fleet, fleet]


@linux_only
def test_naval_play_goes_on_from_the_folder_that_it_left(tmp_path):
    folder = shutil.copytree(HERE / "01086e6" / "escuadra", tmp_path / "escuadra")
    [earlier] = stored(folder / "record.json")["games"]
    [fleet] = stored(folder / "memory.json")["layouts"]
    finish_the_game_left_in(tmp_path)
    first, second = stored(folder / "record.json")["games"]
    assert earlier.items() <= first.items()
    assert (second["level"], second["won"]) == ("expert", False)
    assert stored(folder / "memory.json")["layouts"] == [fleet, fleet]
