"""The shooter of `expert` under the house rules, with luck taken out."""

from random import Random

import numpy as np

from naval import SHOOTERS
from naval.players.admiral.placements import PLACEMENT_COUNT
from naval.players.admiral.styles import APART, FREE, HidingStyle
from naval.players.hiders import apart, uniform
from naval.players.levels import LEVELS
from tests.benchmarks.luck import less_luck
from tests.naval.support import game_under

SEED = 20261225
GAMES = 800


def turns(size, lie_apart):
    shooter = SHOOTERS[LEVELS["expert"].shooter]
    games = []
    for rng in (Random(SEED + game) for game in range(GAMES)):
        layout = apart(rng) if lie_apart else uniform(rng)
        games.append((layout, game_under(shooter, layout, rng, size, lie_apart)))
    prior = HidingStyle(1, np.ones(PLACEMENT_COUNT), APART if lie_apart else FREE)
    found = less_luck(games, prior, size)
    return f"{found.mean:.2f} (standard error {found.error:.2f})"


def main():
    print(f"{turns(1, lie_apart=True)} shots under apart", flush=True)
    print(f"{turns(5, lie_apart=False)} salvos of five")
