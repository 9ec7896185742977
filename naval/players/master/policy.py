"""`greedy`, which fires at the likeliest cell, and `master`. Importing this loads numba.

For `master`, a small network scores the survey of each shot, until the end can be solved outright.
The network works on whole numbers, with the weights learnt by tests/training. Their sums are exact
in floats, in whatever order a library adds them, so a seed gives the same game on every machine.

>>> in_a_corner = (Shot(Cell(1, 1), Outcome.HIT), Shot(Cell(2, 1), Outcome.MISS))
>>> print(greedy(in_a_corner, Random(0)), master(in_a_corner, Random(0)))
1;2 1;2
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial, reduce
from importlib.resources import files
from operator import and_, or_
from random import Random

import numpy as np
from toolz import groupby

from naval.board import LENGTHS, Cell, Outcome, Ship, Shot, Shots, sinkings, unfired
from naval.players.master.features import CHANCE, SINKS
from naval.players.master.survey import Survey, survey
from naval.referee import outcome_of
from naval.solver.deduction import Masks, members
from naval.solver.kernel.compiling import Floats, Ints
from naval.solver.kernel.counting import per_cell
from naval.solver.kernel.numbering import MISS, answer_to, lane_fired_at, lane_of
from naval.solver.kernel.positions import CELL_AT, encoded, listed, standard_views, weigh

Chooser = Callable[[Ints], Sequence[int]]
"""From the shots as numbers, the lanes that are equally good to fire at."""

NO_SHOT = "no cell can hold a ship: the game is over, or no layout fits it"
_REMEMBERED = 8192  # positions for each shooter, about 3 MB

UNIT = 1024  # stands for 1, in features, weights and scores
_AS_GOOD = UNIT  # shots that score within this of the best are all played, for variety

_ROUNDING = 1e-9

# These two bound the endgame's work.
_ENDGAME_LAYOUTS = 16
_ENDGAME_CELLS = 14

with files(__package__).joinpath("master.npz").open("rb") as _file:
    _WEIGHTS = {name: array.astype(np.float64) for name, array in np.load(_file).items()}


def as_shooter(choose: Chooser) -> Callable[[Shots, Random], Cell]:
    """The shooter that fires at one of the lanes chosen, drawn by lot.

    Until a ship sinks, the order of the shots does not matter and counting is at its dearest.
    Those positions are turned to one standard view, solved there and remembered. The shot is the
    same whether it was remembered or not.
    """

    @lru_cache(_REMEMBERED)
    def remembered(position: tuple[int, ...]) -> Sequence[int]:
        return choose(np.array(position, np.int64))

    def shooter(shots: Shots, rng: Random) -> Cell:
        if any(outcome == Outcome.SUNK for _, outcome in shots):
            lanes = choose(encoded(shots))
            cell_at = CELL_AT
        else:
            position, ways_back = standard_views(shots)
            lanes = remembered(position)
            cell_at = rng.choice(ways_back)
        if not lanes:
            raise ValueError(NO_SHOT)
        return cell_at[rng.choice(lanes)]

    return shooter


def _likeliest(shots: Ints) -> list[int]:
    """The lanes not yet fired at that have a ship in the most layouts."""
    _, weights = weigh(shots)
    counts = per_cell(weights)
    counts[lane_fired_at(shots)] = 0
    most = counts.max()
    return np.flatnonzero(counts == most).tolist() if most else []


def choices(shots: Ints) -> list[int]:
    """The lanes that are as good as the best; none if the game is over or no layout fits."""
    layouts, weights = weigh(shots)
    if not layouts:
        return []
    if layouts <= _ENDGAME_LAYOUTS:
        few = listed(shots, layouts)
        hit = sum(1 << lane_fired_at(shot) for shot in shots.tolist() if answer_to(shot) != MISS)
        in_doubt = reduce(or_, map(sum, few)) & ~hit
        if in_doubt.bit_count() <= _ENDGAME_CELLS:
            return perfect_shots(few, hit)
    return _best_scored(survey(shots, weights, layouts))


greedy = as_shooter(_likeliest)
master = as_shooter(choices)


def salvo(
    plans: bool, shots: Shots, rng: Random, prior: str, wrecks: Sequence[Ship]
) -> Iterator[Cell]:
    """The shots of `master`, or of `greedy` if it `plans` nothing, with no answer heard between."""

    def look(shots: Ints) -> Survey | None:
        layouts, weights = weigh(shots, prior, wrecks)
        return survey(shots, weights, layouts) if layouts else None

    def pick(surveyed: Survey) -> int:
        chances = surveyed.features[:, CHANCE]
        likeliest = surveyed.lanes[chances == chances[0]].tolist()
        return rng.choice(_best_scored(surveyed) if plans else likeliest)

    return as_if_answered(look, pick, shots)


def as_if_answered(
    look: Callable[[Ints], Survey | None], pick: Callable[[Survey], int], shots: Shots
) -> Iterator[Cell]:
    """Shot after shot, each as if those before it had got their likeliest answer.

    Once those answers would have ended the game, the other cells follow, the likeliest first.
    """
    first = surveyed = look(encoded(shots))
    if not first:
        raise ValueError(NO_SHOT)
    while surveyed and len(surveyed.lanes):
        lane = pick(surveyed)
        yield CELL_AT[lane]
        hit, sinks = surveyed.maps[[CHANCE, SINKS], lane]
        odds = {Outcome.MISS: 1 - hit, Outcome.HIT: hit - sinks, Outcome.SUNK: sinks}
        if sinkings(shots) == len(LENGTHS) - 1:  # more shots matter only if the game goes on
            odds[Outcome.SUNK] = min(sinks, _ROUNDING)
        shots += (Shot(CELL_AT[lane], max(odds, key=odds.__getitem__)),)
        surveyed = look(encoded(shots))
    chances = first.maps[CHANCE]
    yield from sorted(unfired(shots), key=lambda cell: -chances[lane_of(cell)])


def scores(features: Floats, board: Floats) -> Floats:
    """A score for each row of a shot's own features; those of the board are shared by all."""
    w = _WEIGHTS
    own = np.rint((features - w["own_mean"]) / w["own_spread"] * UNIT)
    shared = np.rint((board - w["shared_mean"]) / w["shared_spread"] * UNIT)
    first = np.maximum(_in_units(own @ w["own"] + shared @ w["shared"]) + w["first_bias"], 0)
    second = np.maximum(_in_units(first @ w["middle"]) + w["second_bias"], 0)
    return _in_units(second @ w["last"] + own @ w["direct"])


def perfect_shots(layouts: Sequence[Masks], hit: int) -> list[int]:
    """The lanes that leave the fewest misses to expect, when the layouts are equally likely.

    Every shot and every answer is tried to the end. A mask has a bit for each lane.
    A ship that may lie on lanes 0-1 or on 1-2: lane 1 is a sure hit.

    >>> perfect_shots([(0b011,), (0b110,)], hit=0)
    [1]
    """

    @cache
    def misses(left: tuple[Masks, ...], hit: int) -> int:
        """Under perfect play, summed over these layouts."""
        if len(set(map(sum, left))) == 1:  # all lie on the same cells
            return 0
        return min(misses_after(cell, left, hit) for cell in _worth_trying(left, hit))

    def misses_after(cell: int, left: tuple[Masks, ...], hit: int) -> int:
        by_outcome = groupby(partial(_outcome, cell, hit), left)
        missed = by_outcome.pop(Outcome.MISS, [])
        after_a_miss = len(missed) + misses(tuple(missed), hit) if missed else 0
        return after_a_miss + sum(misses(tuple(part), hit | cell) for part in by_outcome.values())

    start = tuple(layouts)
    costs = {cell: misses_after(cell, start, hit) for cell in _worth_trying(start, hit)}
    return [cell.bit_length() - 1 for cell, cost in costs.items() if cost == min(costs.values())]


def _best_scored(surveyed: Survey) -> list[int]:
    board, lanes, features, _ = surveyed
    if len(lanes) > 1:
        scored = scores(features, board)
        lanes = lanes[scored >= scored.max() - _AS_GOOD]
    return list(map(int, lanes))


def _in_units(products: Floats) -> Floats:
    """`products // UNIT`, which numpy is slow at. Dividing by a power of two is exact."""
    return np.floor(products / UNIT)


def _worth_trying(layouts: tuple[Masks, ...], hit: int) -> Iterator[int]:
    """A sure hit is free and can only teach, so none is ever better put off."""
    intact = [sum(layout) & ~hit for layout in layouts]
    sure = reduce(and_, intact)
    return members(sure or reduce(or_, intact))


def _outcome(cell: int, hit: int, layout: Masks) -> Outcome:
    for ship in layout:
        if ship & cell:
            return outcome_of((ship & ~hit).bit_count())
    return outcome_of(0)
