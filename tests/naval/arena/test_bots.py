import os
import sys
import time
from pathlib import Path
from random import Random

import pytest

from naval import SHOOTERS, replay, tournament, unfired
from naval.arena.faults import Foul
from naval.arena.guests import open_shooter
from naval.players.duels import solo


def hangs():
    def foul(shots):
        while True:
            try:
                time.sleep(9)
            except BaseException:
                continue

    return foul


FOULS = [
    (lambda shots: 1 / 0, "raised ZeroDivisionError"),
    (lambda shots: sys.exit(), "raised SystemExit"),
    (lambda shots: shots[0].cell, "repeated the cell"),
    (lambda shots: (0, 11), "fired off the board at 0;11 on shot 2"),
    (lambda shots: None, "returned None"),
    (lambda shots: (10**9999, 1), "not a cell, on shot 2"),
    (lambda shots: (1 / 0 for _ in "ab"), "returned <generator"),
    (lambda shots: os._exit(3), "crashed"),
    (hangs(), "hung past the limit of 1 s"),
]


def test_a_foul_forfeits_that_game_alone():
    fouls = [foul for foul, _ in FOULS]

    def learner(earlier):
        """It fouls in every other game, each time in another way."""

        def bot(shots, rng):
            if len(shots) == 1 and len(earlier) % 2 == 0:
                return fouls[len(earlier) // 2](shots)
            return SHOOTERS["hunt"](shots, rng)

        return bot

    table = tournament([learner, "hunt"], games=2 * len(FOULS), jobs=1, limit=1)
    for lost, (_, reason) in zip(table["learner"].forfeits, FOULS, strict=True):
        assert reason in lost.reason
    assert table.shots["learner"][::2] == [100] * len(FOULS)
    assert table.shots["learner"][1::2] == table.shots["hunt"][1::2]
    assert "naval replay MODULE:learner --seed 0 --game 3 --series 20 --limit 1" in repr(table)


def test_a_forfeits_seed_repeats_it_as_a_tournament_of_one_game():
    def bot(shots, rng):
        raise ValueError(rng.random())

    *_, lost = tournament([bot], games=3, jobs=1)["bot"].forfeits
    (again,) = tournament([bot], games=1, seed=lost.seed, jobs=1)["bot"].forfeits
    assert again.reason == lost.reason


def test_the_solver_is_loaded_for_a_bot_that_asks_and_off_its_clock():
    ready = []

    def honest(shots, rng):
        return SHOOTERS["greedy" if len(shots) >= 20 else "random"](shots, rng)

    def late(shots, rng):
        ready.append("numba" in sys.modules)
        cell = honest(shots, rng)
        assert len(shots) < 20 or all(ready)
        return cell

    def plain(shots, rng):
        assert "numba" not in sys.modules
        return rng.choice(unfired(shots))

    table = tournament([late, plain], games=2, jobs=1)
    assert table["late"].forfeits == table["plain"].forfeits == ()
    again = replay(late, game=1)
    here = solo(honest, again.layout, Random("shooter 0")).unwrap()
    assert table.shots["late"][0] == len(again.shots) == here


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import time; time.sleep(99)", "did not finish loading in 0.5 s"),
        ("import os; os._exit(0)", "cannot be loaded: its process ended"),
        ("1 / 0", r"cannot be loaded: ZeroDivisionError: .* \(mine.py, line 1\)"),
    ],
)
def test_a_bot_that_does_not_load_is_refused(code, cause, monkeypatch):
    monkeypatch.setattr("naval.arena.bots.functions._LEAST_TO_LOAD", 0.5)
    Path("mine.py").write_text(code)
    with pytest.raises(ValueError, match=f"mine:shoot: {cause}"):
        tournament(["mine:shoot"], limit=0.5 if "sleep" in code else 60)


@pytest.mark.usefixtures("folder")
def test_a_bot_in_another_folder_may_import_numba_as_it_loads():
    Path("mine").mkdir()
    Path("mine/opening.py").write_text("import numba; CELL = 3, 2")
    Path("mine/bot.py").write_text("import opening\ndef shoot(shots, rng): return opening.CELL")
    guest = open_shooter("mine/bot.py:shoot").unwrap()
    assert guest((), Random(0)) == (3, 2)
    assert {Path(file).name for file in guest.files} == {"bot.py", "opening.py"}
    guest.close()


def test_a_guest_draws_on_its_callers_chance_and_raises_its_foul():
    guest = open_shooter(lambda shots, rng: None if shots else rng.choice(unfired(shots))).unwrap()
    ours = Random(1)
    same = Random(1)
    cell = guest((), ours)
    assert (cell, ours.random()) == (SHOOTERS["random"]((), same), same.random())
    with pytest.raises(Foul, match="returned None, not a cell, on shot 2"):
        guest(((cell, "A"),), ours)
    guest.close()
    assert open_shooter("nobody").failure().kind == "bot_unknown"
