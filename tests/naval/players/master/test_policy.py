from random import Random
from statistics import mean

import pytest
from toolz import groupby

from naval import SHOOTERS, Layout, answer
from naval.board import LENGTHS, sinkings
from naval.players.exact import as_shooter
from naval.players.hiders import uniform
from naval.players.master.policy import choices, master
from naval.solver.placements import placements
from tests.naval.support import fired, game_of


def shots_in_all(shooter, shots, layouts, rng):
    """To finish every one of these layouts. Those that answer alike share a game so far."""
    if sinkings(shots) == len(LENGTHS):
        return 0
    cell = shooter(shots, rng)
    alike = groupby(lambda layout: answer(layout, shots, cell), layouts)
    later = (shots_in_all(shooter, (*shots, shot), part, rng) for shot, part in alike.items())
    return len(layouts) + sum(later)


def shots_for_the_last_ship(shooter, length, seed):
    """With four ships sunk, the mean over every place of the fifth: no luck of the draw is left."""
    rng = Random(seed)
    sunk = list(uniform(rng).ships)
    del sunk[LENGTHS.index(length)]
    wrecks = [cell for ship in sunk for cell in ship]
    places = [ship for ship in placements(length) if set(ship).isdisjoint(wrecks)]
    layouts = [Layout((*sunk, ship)) for ship in places]
    return shots_in_all(shooter, fired(layouts[0], wrecks), layouts, rng) / len(layouts)


@pytest.mark.parametrize(("length", "saving"), [(2, 0.5), (3, 0.3)])
def test_master_finds_the_last_ship_sooner_than_greedy(length, saving):
    """Whole games vary by nine shots, and would take thousands to show a gain of under one."""
    ours = mean(shots_for_the_last_ship(master, length, seed) for seed in range(12))
    greedy = mean(shots_for_the_last_ship(SHOOTERS["greedy"], length, seed) for seed in range(12))
    assert ours < greedy - saving


def test_memory_changes_no_shot():
    layout = uniform(Random(8))
    game_of(master, layout, Random(1))
    assert game_of(as_shooter(choices), layout, Random(2)) == game_of(master, layout, Random(2))
