import time
from pathlib import Path
from random import Random

import pytest

from naval import Cell, Layout, read_layout, tournament
from naval.arena.bots.fleets import as_layout
from naval.arena.faults import Foul
from naval.commands.cli import naval
from naval.players.hiders import uniform
from tests.naval.arena.support import rows_of
from tests.naval.edge.support import invoke

pytestmark = pytest.mark.usefixtures("bots")
ONE = uniform(Random(1))
OTHER = uniform(Random(2))


def played(layouts):
    return tournament(["random"], games=12, seed=3, layouts=layouts, jobs=1).shots["random"]


def test_a_ships_file_is_the_same_as_its_layout():
    read = read_layout("barcos.csv")
    forms = Path("barcos.csv"), read, read.unwrap(), [read.unwrap()]
    assert [played(form) for form in forms] == [played("barcos.csv")] * 4
    assert played("barcos.csv") != played("uniform")


def test_a_list_is_gone_through_in_turn():
    both = played(each for each in (ONE, OTHER))
    assert (both[::2], both[1::2]) == (played(ONE)[::2], played(OTHER)[1::2])


def test_ones_own_hider_gets_the_chance_that_a_built_in_one_does():
    assert played("bots:shy") == played("edges")
    assert played(lambda rng: uniform(rng).ships) == played("uniform")


@pytest.mark.parametrize(
    ("hider", "cause"),
    [
        (lambda rng: 1 / 0, "game 1: raised ZeroDivisionError"),
        (lambda rng: Layout(ONE.ships[1:]), "game 1: the fleet is illegal"),
        (lambda rng: time.sleep(99), "game 1: hung past the limit of 1 s"),
        ("bots:nothing", "cannot be loaded: AttributeError"),
        ([], "is empty"),
        ([ONE, None], "layout 2 of those given: None is not a Layout"),
        ("bots.py", "bots.py"),
        (7, "not 7"),
    ],
)
def test_layouts_that_cannot_be_had_are_a_clear_error(hider, cause):
    with pytest.raises(ValueError, match=cause):
        tournament(["hunt"], games=2, layouts=hider, jobs=1, limit=1)


def test_a_hider_that_fails_late_leaves_the_games_before_it():
    done = invoke(naval, "arena", "random", "--layouts", "bots:tiring", "--jobs", 1, "--csv", "x")
    assert done.exit_code == 1
    assert "raised LookupError: no room (bots.py, line" in done.stderr
    assert len(rows_of("x")) > 1


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ([(1, 1), (2, 2)], "ship 5 are not a straight line"),
        ([(1, 1), (1, 1)], "ship 5 are not a straight line"),
        ([(10, 10), (10, 11)], "ship 5: "),
        (ONE.ships[0][:2], "ship 5: the ship overlaps ship 1"),
        ([], "is not a Layout"),
    ],
)
def test_a_fleet_is_held_to_the_rules(last, cause):
    with pytest.raises(Foul, match=cause):
        as_layout([*ONE.ships[:4], last])


def test_a_ships_cells_may_come_in_any_order():
    jumbled = [[list(cell) for cell in (*ship[1:], ship[0])] for ship in ONE.ships]
    ships = as_layout(jumbled).ships
    assert list(map(set, ships)) == list(map(set, ONE.ships))
    assert isinstance(ships[0][0], Cell)
