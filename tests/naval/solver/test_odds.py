import json
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from toolz import groupby

from naval import CELLS, Cell, Layout, Outcome, Shot, posterior, unfired
from naval.board import LENGTHS, hit_cells
from naval.players.hiders import HIDERS, apart, uniform
from naval.players.levels import LEVELS
from naval.solver.advice import advise, review
from naval.solver.deduction import fitting_layout, surely_sunk
from naval.solver.kernel.numbering import lane_at, lane_of, length_of
from naval.solver.kernel.positions import encoded, weigh
from naval.solver.priors import BIASES, placements, ring
from tests.naval.solver import plain_count
from tests.naval.support import fired, late_position, shots_of
from tests.support import shared

BIASED = [name for name in BIASES if max(BIASES[name]) > min(BIASES[name])]
PEOPLE = [18.8, 16.8, 15.4, 15.2, 15.6]  # per cent, by ring: cliambrown/battleship-data


def replayed(shots):
    """Every layout on the cells that were not missed, kept if the referee answers the same."""
    missed = {cell for cell, outcome in shots if outcome == Outcome.MISS}
    hit = set(hit_cells(shots))
    layouts = [()]
    for length in LENGTHS:
        clear = [ship for ship in placements(length) if missed.isdisjoint(ship)]
        layouts = [(*f, s) for f in layouts for s in clear if all(set(s).isdisjoint(o) for o in f)]
    cells = [cell for cell, _ in shots]
    covering = (ships for ships in layouts if hit <= set().union(*ships))
    return [ships for ships in covering if fired(Layout(ships), cells) == shots]


def assert_counted_as_recorded(path, prior="uniform"):
    for line in path.read_text().splitlines():
        expected = json.loads(line)
        shots = shots_of(expected["shots"])
        found = posterior(shots, prior).value_or(None)
        assert (found.layouts if found else 0) == expected["layouts"]
        assert not found or [n for row in found.counts for n in row] == expected["counts"]
        assert prior != "uniform" or bool(fitting_layout(shots)) == bool(found)


def test_counts_match_those_of_an_independent_counter_from_the_opening_to_the_end():
    assert_counted_as_recorded(Path(__file__).with_name("positions.jsonl"))


def test_every_reference_position_matches():
    assert_counted_as_recorded(shared("naval/positions.jsonl"))


def test_every_reference_position_matches_where_ships_lie_apart():
    assert_counted_as_recorded(shared("naval/apart.jsonl"), "apart")


@pytest.mark.parametrize("seed", range(4))
def test_counts_of_ships_that_lie_apart_match_the_plain_counter(seed):
    rng = Random(seed)
    layout = apart(rng)
    cells = [cell for ship in layout.ships for cell in ship]
    water = [cell for cell in CELLS if cell not in cells]
    shots = fired(layout, rng.sample(water, 60) + rng.sample(cells, 2 * seed))
    assert posterior(shots, "apart").unwrap() == plain_count.count(shots, "apart")


def test_hits_that_touch_at_a_corner_cannot_lie_apart():
    assert posterior(shots_of("1;1;A 5;5;T 6;6;T 9;9;A"), "apart").failure().line == 3


@pytest.mark.parametrize("seed", range(6))
def test_the_ships_that_were_shown_leave_the_layouts_that_have_them(seed):
    shots = late_position(seed)
    layouts = list(plain_count.layouts(shots))
    wrecks = [ship for ship in layouts[0] if set(hit_cells(shots)).issuperset(ship)]
    left = [ships for ships in layouts if set(wrecks) <= set(ships)]
    known = posterior(shots, wrecks=[ship[::-1] for ship in wrecks]).unwrap()
    assert known.layouts == len(left)
    for cell in CELLS:
        assert known.chance(cell) == sum(cell in sum(ships, ()) for ships in left) / len(left)


def test_a_review_knows_a_shown_ship_only_once_it_has_sunk():
    shots = shots_of("5;4;T 5;5;T 5;6;H 4;4;T")
    shown = review(shots, wrecks=[(Cell(5, 5), Cell(5, 6))])
    assert shown[:3] == review(shots)[:3]
    assert shown[3].chance > 2 * review(shots)[3].chance


def test_a_salvo_is_judged_by_what_was_known_before_any_of_it():
    opening = advise(()).unwrap()
    middle, corner, beside = review(shots_of("5;5;T 1;1;A 5;6;T"), salvos=[3])
    assert (middle.given_up, beside.given_up) == (0, 0)
    assert beside.chance == opening.odds[Cell(5, 6)]
    assert (corner.best, corner.best_chance) == (Cell(6, 5), beside.chance)


@pytest.mark.parametrize("seed", range(6))
def test_the_plain_counter_lists_what_a_replay_of_every_layout_keeps(seed):
    shots = late_position(seed)
    assert sorted(plain_count.layouts(shots)) == sorted(replayed(shots))


@pytest.mark.parametrize("rest", ["5;1;T 5;2;T 5;3;H", "5;1;T 5;2;H", "8;8;T"])
def test_the_kernel_matches_the_plain_counter_with_unhit_ships_that_can_clash(rest):
    shots = shots_of(f"1;1;T 1;2;T 1;3;T 1;4;T 1;5;H 3;1;T 3;2;T 3;3;T 3;4;H {rest}")
    water = [cell for cell in unfired(shots) if min(cell) < 7]
    shots += tuple(Shot(cell, Outcome.MISS) for cell in water)
    assert posterior(shots).unwrap() == plain_count.count(shots)


@settings(max_examples=40)
@given(st.integers(), st.booleans())
def test_counts_and_certainties_match_the_plain_counter(seed, tampered):
    shots = late_position(seed)
    if tampered:  # swap one T for an H or the reverse, which may or may not still be possible
        k = Random(seed).choice([k for k, shot in enumerate(shots) if shot.outcome != "A"])
        other = shots[k]._replace(outcome=Outcome("TH"[shots[k].outcome == "T"]))
        shots = (*shots[:k], other, *shots[k + 1 :])
    layouts = list(plain_count.layouts(shots))
    found = posterior(shots)
    assert bool(fitting_layout(shots)) == bool(layouts)
    if not layouts:
        line = found.failure().line
        assert fitting_layout(shots[: line - 1])
        assert not fitting_layout(shots[:line])
        return
    assert found.unwrap() == plain_count.count(shots)
    hit = set(hit_cells(shots))
    wrecks = [{c for ship in ships if hit.issuperset(ship) for c in ship} for ships in layouts]
    assert surely_sunk(shots) == set.intersection(*wrecks)


@given(st.integers(), st.integers(3, 16))
def test_certainty_among_scattered_hits_matches_the_weights_of_placements(seed, hits):
    rng = Random(seed)
    layout = uniform(rng)
    shots = fired(layout, rng.sample([cell for ship in layout.ships for cell in ship], hits))
    lanes = {lane_of(cell): cell for cell, _ in shots}
    _, weights = weigh(encoded(shots))
    used = [{lane_at(p, k) for k in range(length_of(p))} for p in weights.nonzero()[0]]
    floating = set().union(*(ship for ship in used if not ship <= set(lanes)))
    assert surely_sunk(shots) == {cell for lane, cell in lanes.items() if lane not in floating}


def test_each_answer_takes_its_share_of_the_layouts():
    shots = shots_of("5;5;T 2;2;A 5;6;T")
    known = posterior(shots).unwrap()
    after = {said: posterior(shots + shots_of(f"5;7;{said}")).unwrap().layouts for said in "ATH"}
    assert sum(after.values()) == known.layouts
    assert after["T"] + after["H"] == known.counts[4][6]
    assert sum(map(sum, known.counts)) == 17 * known.layouts


@pytest.mark.parametrize(
    ("shots", "kind", "line"),
    [
        ("5;5;H", "impossible", 1),
        ("1;1;T 1;2;A 2;1;A 9;9;A", "impossible", 3),
        ("1;1;T 1;2;H 3;1;T 3;2;H", "impossible", 4),
        ("2;2;T 3;8;T 5;5;T 8;3;T 7;9;T 9;6;T", "impossible", 6),
        ("1;1;H 0;0;A", "impossible", 1),
        (" ".join(f"{cell};T" for cell in CELLS), "impossible", 9),  # 5 lone T, 4 ships
        ("1;1;A 1;1;A", "repeated", 2),
        ("1;1;A 11;1;A", "off_board", 2),
    ],
)
def test_a_bad_history_names_the_first_shot_that_made_it_so(shots, kind, line):
    error = posterior(shots_of(shots)).failure()
    assert (error.kind, error.line) == (kind, line)
    assert kind != "impossible" or not fitting_layout(shots_of(shots)[:line])


@pytest.mark.parametrize("layouts", ["hard", "human"])
@pytest.mark.parametrize("seed", range(4))
def test_biased_counts_match_the_plain_counter(layouts, seed):
    shots = late_position(seed)
    assert posterior(shots, layouts).unwrap() == plain_count.count(shots, layouts)


@pytest.mark.parametrize("layouts", BIASED)
def test_biased_counts_match_the_plain_counter_with_three_unhit_ships(layouts):
    shots = shots_of("1;1;T 1;2;T 1;3;T 1;4;T 1;5;H 3;1;T 4;1;T 5;1;T 6;1;H")
    water = [cell for cell in unfired(shots) if min(cell) < 8 and max(cell) < 10]
    shots += tuple(Shot(cell, Outcome.MISS) for cell in water)
    assert posterior(shots, layouts).unwrap() == plain_count.count(shots, layouts)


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
def test_a_corner_is_judged_by_the_levels_prior(level, percent):
    [move] = review((Shot(Cell(1, 1), Outcome.MISS),), LEVELS[level].hider)
    assert round(100 * move.chance) == percent


def test_a_hit_inland_is_impossible_only_for_edges():
    shots = shots_of("1;1;A 5;5;T 9;9;A")
    assert posterior(shots, "edges").failure().line == 2
    assert posterior(shots, "hard").unwrap().chance(Cell(5, 5)) == 1


def test_an_unknown_prior_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="uniform, edges, hard, human, apart, not 'close'"):
        posterior([], "close")
