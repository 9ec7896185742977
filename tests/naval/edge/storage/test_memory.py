import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from naval.edge.storage.memory import recall, remember
from naval.edge.storage.saves import read_save
from naval.players.levels import hide
from naval.sitting.match import new_match
from tests.naval.edge.support import (
    GAME,
    MEMORY_FORMAT_1,
    REPORT,
    battle,
    resealed,
    winning_shots,
    won,
)
from tests.naval.support import LAYOUT, SHIPS

MEMORY = Path("memory.json")
EXPERT = (*GAME, "--level", "expert", "--memory", MEMORY)
WIN = winning_shots("expert")
pytestmark = pytest.mark.usefixtures("folder")


def test_a_memory_in_format_1_opens_whole_and_grows():
    MEMORY.write_bytes(MEMORY_FORMAT_1.read_bytes())
    first, second = recall(MEMORY).unwrap()
    assert (str(first).split()[:2], second) == (["2;2;E;5", "4;9;S;4"], LAYOUT)
    remember(MEMORY, won(first)).unwrap()
    assert recall(MEMORY).unwrap() == (first, second, first)


def test_a_layout_enters_only_when_its_game_is_over():
    remember(MEMORY, new_match(LAYOUT, "expert", 1)).unwrap()
    assert (MEMORY.exists(), recall(MEMORY).unwrap()) == (False, ())


def test_games_that_end_at_once_lose_nothing_even_if_they_are_alike():
    matches = [won(hide("easy", seed)) for seed in range(4)] * 3
    with ThreadPoolExecutor(len(matches)) as pool:
        list(pool.map(lambda match: remember(MEMORY, match).unwrap(), matches))
    entered = sorted(map(str, recall(MEMORY).unwrap()))
    assert entered == sorted(str(match.layout) for match in matches)
    assert sorted(path.name for path in Path().iterdir()) == ["barcos.csv", "memory.json"]


def test_a_full_memory_drops_its_oldest_layout_and_still_knows_that_game():
    first, last = won(hide("easy", 0)), won(hide("easy", 1))
    remember(MEMORY, first).unwrap()
    layouts = json.loads(MEMORY.read_text())["layouts"] + [" ".join(SHIPS.split())] * 99
    MEMORY.write_text(resealed(MEMORY.read_text(), layouts=layouts))
    remember(MEMORY, last).unwrap()
    remember(MEMORY, first, resumed=True).unwrap()
    assert recall(MEMORY).unwrap() == (*[LAYOUT] * 99, last.layout)


def test_a_finished_save_enters_once_and_the_next_game_says_that_it_remembers():
    assert "recordará tu flota" in battle(*EXPERT, "--save", "s", stdin="".join(WIN)).stdout
    assert battle(*EXPERT, "--save", "s", stdin="").exit_code == 0
    assert recall(MEMORY).unwrap() == (LAYOUT,)
    assert "recuerda tu flota anterior" in battle(*GAME, "--memory", MEMORY, stdin="").stdout
    MEMORY.unlink()  # as if the game had been killed between its last save and the memory
    battle(*EXPERT, "--save", "s", stdin="")
    assert recall(MEMORY).unwrap() == (LAYOUT,)


def test_a_resumed_game_equals_an_unbroken_one_whatever_became_of_the_memory():
    MEMORY.write_bytes(MEMORY_FORMAT_1.read_bytes())
    battle(*EXPERT, "--save", "broken", stdin="".join(WIN[:2]))
    battle(*EXPERT, "--save", "unbroken", stdin="".join(WIN))
    REPORT.unlink()
    MEMORY.write_text("{")
    done = battle(*EXPERT, "--save", "broken", stdin="".join(WIN[2:]))
    assert Path("broken").read_text() == Path("unbroken").read_text()
    assert len(read_save("broken").unwrap().seen) == 2
    assert (done.exit_code, REPORT.exists(), MEMORY.read_text()) == (0, True, "{")
    assert "no entró en la memoria" in done.stderr


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[:90], "dañada"),
        (lambda text: "", "dañada"),
        (lambda text: text.replace("2;2;E", "1;2;E"), "dañada (checksum)"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "actualiza"),
        (lambda text: json.dumps(SHIPS), "no es una memoria"),
    ],
)
def test_a_damaged_memory_is_refused_and_left_as_it_is(spoil, words):
    spoilt = spoil(MEMORY_FORMAT_1.read_text())
    MEMORY.write_text(spoilt)
    done = battle(*EXPERT)
    assert (done.exit_code, done.stdout, MEMORY.read_text()) == (1, "", spoilt)
    assert words in done.stderr
