import os
import sys
import time

import pytest

from naval import SHOOTERS, tournament
from naval.board import unfired


def hangs(shots, rng):
    while True:
        try:
            time.sleep(9)
        except BaseException:
            continue


@pytest.mark.parametrize(
    ("foul", "reason"),
    [
        (lambda shots, rng: 1 / 0, "raised ZeroDivisionError"),
        (lambda shots, rng: sys.exit(), "raised SystemExit"),
        (lambda shots, rng: shots[0].cell, "repeated the cell"),
        (lambda shots, rng: (0, 11), "fired off the board at 0;11 on shot 2"),
        (lambda shots, rng: None, "returned None"),
        (lambda shots, rng: os._exit(3), "crashed"),
        (hangs, "hung past the limit of 1 s"),
    ],
)
@pytest.mark.usefixtures("quick_keepers")
def test_a_foul_forfeits_that_game_alone_and_its_seed_repeats_it(foul, reason):
    def bot(shots, rng):
        if len(shots) == 1 and rng.random() < 0.7:
            return foul(shots, rng)
        return unfired(shots)[0]

    table = tournament([bot, "hunt"], games=3, seed=2, jobs=1, limit=1)
    lost = table["bot"].forfeits
    assert 0 < len(lost) < 3
    assert all(reason in each.reason and table.shots["bot"][each.game - 1] == 100 for each in lost)
    assert f"naval replay MODULE:bot --seed 2 --game {lost[0].game} --limit 1" in repr(table)
    again = tournament([bot], games=1, seed=lost[0].seed, jobs=1, limit=1)
    assert again["bot"].forfeits[0].reason == lost[0].reason


def test_a_bot_finds_the_solver_loaded_and_plays_as_it_would_in_this_process():
    def copycat(shots, rng):
        assert "numba" in sys.modules
        return SHOOTERS["greedy"](shots, rng)

    table = tournament([copycat, "greedy"], games=2, jobs=1)
    assert table.shots["copycat"] == table.shots["greedy"]
