"""admiral beside master: the tables of docs/figures.md, on seeds that no tuning used.

A quick run takes a few minutes. `python -m tests.benchmarks.bench_admiral SCALE [PART...]` plays
so many times the games, in all the parts or in those named.
"""

import sys
from random import Random
from time import process_time

import numpy as np

from naval import SHOOTERS, admiral_after
from naval.players.admiral.placements import (
    ACROSS,
    IN_A_CORNER,
    LENGTH,
    PLACEMENT_COUNT,
    SHIPS,
    sides,
)
from naval.players.admiral.styles import APART, HidingStyle, favouring
from naval.players.hiders import HIDERS, uniform
from naval.players.scores import estimate
from naval.solver.priors import BIASES, bias
from tests.benchmarks.luck import less_luck
from tests.benchmarks.worst_layout import worst_layout
from tests.naval.players.hiding_habits import HABITS, mirrored, one_ship_moved
from tests.naval.support import game_of

SEED = 20261225
BOTH = {name: SHOOTERS[name] for name in ("master", "admiral")}
LESSONS = 20  # the games seen before a habit is measured

ANYWHERE = np.ones(PLACEMENT_COUNT)
SURE = 1e9
HIDERS_STYLES = {
    **{
        name: HidingStyle(1, np.array([bias(ship, name) for ship in SHIPS], float))
        for name in BIASES
    },
    "apart": HidingStyle(1, ANYWHERE, APART),
}
HABITS_STYLES = {
    "uniform": HidingStyle(1, ANYWHERE),
    "never touching": HidingStyle(1, ANYWHERE, APART),
    "left half": HidingStyle(1, favouring(sides(5)[2], SURE)),
    "2-ship in a corner": HidingStyle(1, favouring(IN_A_CORNER & (LENGTH == 2), SURE)),
    "5-ship in a corner": HidingStyle(1, favouring(IN_A_CORNER & (LENGTH == 5), SURE)),
    "all across": HidingStyle(1, favouring(ACROSS, SURE)),
}


def main(scale=1, parts=()):
    for part in parts or PARTS:
        print(f"-- {part}", flush=True)
        PARTS[part](scale)


def hiders(scale):
    for name, hider in HIDERS.items():
        for each, shooter in BOTH.items():
            games = played([shooter] * 200 * scale, hider)
            fair = shown(less_luck(games, HIDERS_STYLES[name]))
            row(f"{name}, {each}", {"less luck": fair, "as counted": counted(games)})


def worst(scale):
    for name, shooter in BOTH.items():
        layout = worst_layout(shooter, 1500 * scale, lot("search"))
        again = counted(played([shooter] * 100 * scale, lambda _, layout=layout: layout))
        row(" ".join(str(layout).split()), {name: again})


def habits(scale):
    """Less luck. Each learner has seen LESSONS fleets of a player, and plays ten games."""
    for name, style in HABITS_STYLES.items():
        hider = HABITS.get(name, uniform)
        learners = [admiral_after(history(hider, player)) for player in range(10 * scale)]
        shooters = {
            "a stranger": [BOTH["admiral"]] * 100 * scale,
            "has learnt": [learner for learner in learners for _ in range(10)],
        }
        games = {who: played(each, hider) for who, each in shooters.items()}
        row(name, {who: shown(less_luck(each, style)) for who, each in games.items()})


def repeats(scale):
    """The mean shots in each of a player's first games."""
    changes = {"the same": lambda layout, _: layout, "mirrored": mirrored, "moved": one_ship_moved}
    for name, change in changes.items():
        by_player = []
        for player in range(10 * scale):
            rng = lot("player", player)
            seen = [uniform(rng)]
            seen += [change(seen[0], rng) for _ in range(3)]
            by_player.append([game_of(admiral_after(seen[:k]), seen[k], rng) for k in range(4)])
        games = zip(*by_player, strict=True)
        means = [shown(estimate([len(shots) for shots in game])) for game in games]
        row(name, {f"game {number}": mean for number, mean in enumerate(means, 1)})


def speed(scale):
    """In processor time. The shooters take turns, so that noise falls on all alike."""
    layouts = [uniform(lot("layout", game)) for game in range(40 + 100 * scale)]
    shooters = {name: lambda _, shooter=shooter: shooter for name, shooter in BOTH.items()}
    shooters["in a series"] = lambda game: admiral_after(layouts[:game])
    seconds = dict.fromkeys(shooters, 0)
    moves = dict.fromkeys(shooters, 0)
    for game, layout in enumerate(layouts):
        for name, shooter in shooters.items():
            start = process_time()
            shots = len(game_of(shooter(game), layout, lot("shots", game)))
            if game:  # the first loads the code
                seconds[name] += process_time() - start
                moves[name] += shots
    each = {name: seconds[name] / moves[name] for name in shooters}
    row("a move", {n: f"{t * 1e3:.2f} ms, {t / each['master']:.1f}x" for n, t in each.items()})


def lot(*purpose):
    return Random(f"{SEED} {purpose}")


def history(hider, player):
    return [hider(lot("earlier", player, game)) for game in range(LESSONS)]


def played(shooters, hider):
    """A layout and its shots for each of the shooters. Every run has the same layouts."""
    layouts = [hider(lot("layout", game)) for game in range(len(shooters))]
    return [
        (layout, game_of(shooter, layout, lot("shots", game)))
        for game, (shooter, layout) in enumerate(zip(shooters, layouts, strict=True))
    ]


def counted(games):
    return shown(estimate([len(shots) for _, shots in games]))


def shown(found):
    return f"{found.mean:.2f} ± {found.error:.2f}"


def row(name, figures):
    print(f"{name}:", "; ".join(f"{key} {value}" for key, value in figures.items()), flush=True)


PARTS = {part.__name__: part for part in (hiders, worst, habits, repeats, speed)}

if __name__ == "__main__":
    scale, *parts = sys.argv[1:] or [1]
    main(int(scale), parts)
