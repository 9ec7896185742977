"""The mean shots of each level, named as a shooter in the arena, and its lead on the one below."""

from itertools import pairwise

from naval import parse_layout, tournament
from naval.players.levels import LEVELS
from naval.players.scores import estimate

SEED = 20261225
HIDER_GAMES = {"human": 2000, "uniform": 1000, "edges": 1000, "apart": 1000}
FLEET_GAMES = 200
FLEETS = {
    "corners": "1;1;E;5 10;1;E;4 1;10;S;3 10;10;N;3 5;1;S;2",
    "2-ship in a corner": "1;6;E;5 10;1;E;4 5;1;S;3 10;10;N;3 1;1;E;2",
    "packed in a corner": "1;1;E;5 2;1;E;4 3;1;E;3 4;1;E;3 5;1;E;2",
    "packed in the centre": "4;3;E;5 5;4;E;4 6;4;E;3 7;4;E;3 3;5;E;2",
    "every other row": "1;1;E;5 3;1;E;4 5;1;E;3 7;1;E;3 9;1;E;2",
    "scattered": "2;2;E;5 4;9;S;4 5;2;S;3 9;4;E;3 6;5;E;2",
}


def with_error(sample):
    found = estimate(sample)
    return f"{found.mean:.1f} ± {found.error:.2f}"


def report(name, layouts, games):
    shots = tournament(list(LEVELS), games, SEED, layouts=layouts).shots
    means = [f"{level} {with_error(shots[level])}" for level in LEVELS]
    leads = [
        with_error([a - b for a, b in zip(shots[below], shots[above], strict=True)])
        for below, above in pairwise(LEVELS)
    ]
    print(f"{name}, {games:,} games: {', '.join(means)}; leads {', '.join(leads)}", flush=True)


def main():
    for hider, games in HIDER_GAMES.items():
        report(hider, hider, games)
    for name, ships in FLEETS.items():
        report(name, parse_layout(ships.replace(" ", "\n")).unwrap(), FLEET_GAMES)
