from collections import Counter
from random import Random
from statistics import mean

import pytest
from toolz import groupby

from naval import Cell, Outcome, Shot, posterior
from naval.board import CELLS, unfired
from naval.players.hiders import HIDERS
from naval.players.levels import LEVELS
from naval.solver import reference
from naval.solver.advice import review
from naval.solver.hiding import BIASES, ring
from tests.naval.support import late_position, shots_of

BIASED = [name for name in BIASES if name != "uniform"]
PEOPLE = [18.8, 16.8, 15.4, 15.2, 15.6]  # per cent, by ring: cliambrown/battleship-data


@pytest.mark.parametrize("layouts", ["hard", "human"])
@pytest.mark.parametrize("seed", range(4))
def test_biased_counts_match_the_plain_counter(layouts, seed):
    shots = late_position(seed)
    assert posterior(shots, layouts).unwrap() == reference.count(shots, layouts)


@pytest.mark.parametrize("layouts", BIASED)
def test_biased_counts_match_the_plain_counter_with_three_unhit_ships(layouts):
    shots = shots_of("1;1;T 1;2;T 1;3;T 1;4;T 1;5;H 3;1;T 4;1;T 5;1;T 6;1;H")
    water = [cell for cell in unfired(shots) if min(cell) < 8 and max(cell) < 10]
    shots += tuple(Shot(cell, Outcome.MISS) for cell in water)
    assert posterior(shots, layouts).unwrap() == reference.count(shots, layouts)


@pytest.mark.parametrize("layouts", BIASED)
def test_the_largest_counts_still_add_up(layouts):
    opening = posterior([], layouts).unwrap()
    hit, missed = (posterior(shots_of(f"1;4;{said}"), layouts).unwrap() for said in "TA")
    assert hit.layouts + missed.layouts == opening.layouts
    assert hit.layouts == opening.counts[0][3]
    assert sum(map(sum, opening.counts)) == 17 * opening.layouts


@pytest.mark.parametrize("layouts", BIASED)
def test_the_odds_are_those_of_the_hider_of_that_name(layouts):
    draws = 8000
    rng = Random(0)
    ships = (ship for _ in range(draws) for ship in HIDERS[layouts](rng).ships)
    seen = Counter(cell for ship in ships for cell in ship)
    opening = posterior([], layouts).unwrap()
    for cell in CELLS:
        chance = opening.chance(cell)
        assert abs(seen[cell] - draws * chance) <= 4 * (draws * chance * (1 - chance)) ** 0.5


def test_human_holds_each_ring_as_often_as_peoples_fleets_do():
    opening = posterior([], "human").unwrap()
    rings = groupby(ring, CELLS)
    found = [100 * mean(map(opening.chance, rings[number])) for number in range(5)]
    assert found == pytest.approx(PEOPLE, abs=0.2)


@pytest.mark.parametrize(
    ("level", "percent"), [("easy", 8), ("medium", 8), ("hard", 15), ("expert", 15)]
)
def test_a_corner_is_judged_by_the_levels_way_of_hiding(level, percent):
    [move] = review((Shot(Cell(1, 1), Outcome.MISS),), LEVELS[level].hider)
    assert round(100 * move.chance) == percent


def test_a_hit_inland_is_impossible_only_for_edges():
    shots = shots_of("1;1;A 5;5;T 9;9;A")
    assert posterior(shots, "edges").failure().line == 2
    assert posterior(shots, "hard").unwrap().chance(Cell(5, 5)) == 1


def test_an_unknown_way_of_hiding_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="uniform, edges, hard, human, not 'apart'"):
        posterior([], "apart")
