from random import Random

import pytest

from naval import SHOOTERS, duel, tournament
from naval.players.levels import LEVELS
from tests.naval.edge.support import GAME, battle
from tests.naval.support import shots_of

SHOOTS_AS = {"easy": "hunt", "medium": "parity", "hard": "scout", "expert": "admiral"}


def test_a_levels_name_is_its_shooter_in_the_arena():
    shots = tournament([*LEVELS, *SHOOTS_AS.values(), "Difícil"], games=2, jobs=1).shots
    assert [shots[level] for level in LEVELS] == [shots[name] for name in SHOOTS_AS.values()]
    assert shots["Difícil"] == shots["hard"]


@pytest.mark.usefixtures("folder")
def test_a_levels_name_is_its_shooter_in_a_duel_and_as_an_opponent():
    assert duel("easy", "hard") == duel("hunt", "scout")
    named, shooter = (battle(*GAME, "--opponent", name).stdout for name in ("hard", "scout"))
    assert named == shooter.replace("scout", "hard")


def test_scout_searches_one_colour_and_no_cell_where_nothing_fits():
    corner_shut_in = shots_of("5;5;A 1;2;A 2;1;A")
    cells = {SHOOTERS["scout"](corner_shut_in, Random(seed)) for seed in range(600)}
    assert all(sum(cell) % 2 == 0 for cell in cells)
    assert (1, 1) not in cells
    assert len(cells) == 50 - 2
