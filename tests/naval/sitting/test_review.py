from dataclasses import replace

import pytest

from naval import Cell, Layout
from naval.commands.cli import naval
from naval.edge.storage.saves import save_bytes
from naval.players.levels import hide
from tests.naval.edge.support import invoke, lost
from tests.naval.support import LAYOUT

TURNED = Layout(tuple(tuple(Cell(c, 11 - r) for r, c in ship) for ship in LAYOUT.ships))


def review(tmp_path, **fields):
    save = tmp_path / "save.json"
    save.write_bytes(save_bytes(replace(lost(LAYOUT), **fields)))
    return invoke(naval, "review", save).stdout


@pytest.mark.parametrize("earlier", [LAYOUT, TURNED])
def test_a_side_that_knew_the_fleet_gets_no_luck_no_costly_shots_and_no_comparison(
    tmp_path, earlier
):
    last = review(tmp_path, seen=(hide("easy", 5), earlier)).splitlines()[-1]
    assert last.startswith("Opponent: It remembered your fleet")


def test_a_memory_of_other_fleets_leaves_the_review_whole(tmp_path):
    told = review(tmp_path, seen=(hide("easy", 5),))
    assert "Had more luck: Opponent." in told


def test_no_better_player_is_named_where_one_had_hints(tmp_path):
    assert review(tmp_path, hinted=True).endswith("so the two are not compared.\n")
