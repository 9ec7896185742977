"""What worked in a release still works, and a seed gives the same game."""

import json
import shutil
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from tests.release import observations as now

RECORDED = Path(__file__).with_name("0b1dbb0")
THEN = json.loads((RECORDED / "observed.json").read_bytes())
NAMES = [(package, name) for package, names in THEN["names"].items() for name in names]


@pytest.mark.parametrize(("package", "name"), NAMES)
def test_a_public_name_takes_every_call_that_it_took(package, name):
    owner, *member = name.split(".")
    module = import_module(package)
    assert owner in module.__all__
    if member:
        assert member[0] in now.members(getattr(module, owner))
    old = THEN["names"][package][name]
    if old is None:
        return
    new = now.parameters(reduce(getattr, name.split("."), module))
    by_name = {each[0]: each for each in new}
    for place, (parameter, kind, default) in enumerate(old):
        assert by_name[parameter][1] == kind
        assert kind == "KEYWORD_ONLY" or new[place][0] == parameter
        assert default is None or by_name[parameter][2] == default
    added = [each for each in new if each[0] not in [parameter for parameter, *_ in old]]
    assert all(default is not None for _, _, default in added)


@pytest.mark.parametrize("command", THEN["flags"])
def test_a_command_keeps_its_flags(command):
    assert set(now.flags(command)) >= set(THEN["flags"][command])


@pytest.mark.parametrize("command", THEN["json"])
def test_a_command_prints_the_json_that_it_did(command):
    printed = now.printed_json(command)
    for key, value in THEN["json"][command].items():
        assert printed[key] == (pytest.approx(value, abs=1e-12) if key == "share" else value)


@pytest.mark.parametrize("name", THEN["shooters"])
def test_a_shooter_fires_the_same_shots(name):
    assert now.shooter_games(name) == THEN["shooters"][name]
    assert now.duel_shots(name) == THEN["duels"][name]


@pytest.mark.parametrize("layouts", THEN["arena"])
def test_a_tournament_plays_the_same_games(layouts):
    assert now.arena_shots(layouts) == THEN["arena"][layouts]


@pytest.mark.parametrize("level", THEN["levels"])
def test_a_level_plays_the_same_game_and_saves_it_the_same_way(level):
    for seed, game in THEN["levels"][level].items():
        assert now.level_game(level, seed) == game


def test_a_save_in_mid_game_goes_on_to_the_same_end(tmp_path):
    save = Path(shutil.copy(RECORDED / "mid_game.json", tmp_path))
    assert now.played(save, now.EVERY_CELL[20:]) == THEN["levels"]["hard"]["1"]


def test_a_seed_draws_the_same_ships():
    assert now.seeded_fleet() == THEN["seeded_fleet"]
    assert now.random_ships() == THEN["random_ships"]
