"""`greedy`, which fires at the likeliest cell, and `master`. Importing this loads numba.

For `master`, a small network scores the survey of each shot, until the end can be solved outright.
Its weights are learnt by tests/training.

>>> in_a_corner = (Shot(Cell(1, 1), Outcome.HIT), Shot(Cell(2, 1), Outcome.MISS))
>>> print(greedy(in_a_corner, Random(0)), master(in_a_corner, Random(0)))
1;2 1;2
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial, reduce
from importlib.resources import files
from itertools import chain
from operator import and_, or_
from random import Random

import numpy as np
from toolz import groupby, unique

from naval.board import LENGTHS, Cell, Outcome, Ship, Shot, Shots, sinkings, unfired
from naval.players.master.features import CHANCE, SINKS, UNHIT_SHIPS, WOUNDED, WOUNDED_SHIPS
from naval.players.master.survey import Survey, survey
from naval.referee import outcome_of
from naval.solver.deduction import Masks, members
from naval.solver.kernel.compiling import Floats, Ints
from naval.solver.kernel.counting import per_cell
from naval.solver.kernel.numbering import (
    CELLS_OF,
    MISS,
    SHIP_AT,
    answer_to,
    as_cells,
    lane_fired_at,
    lane_of,
)
from naval.solver.kernel.positions import CELL_AT, encoded, listed, standard_views, weigh

Chooser = Callable[[Ints], Sequence[int]]
"""From the shots as numbers, the lanes that are equally good to fire at."""

Look = Callable[[Ints], Survey | None]  # None if no layout fits the shots
Pick = Callable[[Survey], int]  # a lane

NO_SHOT = "no cell can hold a ship: the game is over, or no layout fits it"
_REMEMBERED = 8192  # positions for each shooter, about 3 MB

_AS_GOOD = 1  # shots that score within this of the best are all played, for variety

_ROUNDING = 1e-9

# These two bound the endgame's work.
_ENDGAME_LAYOUTS = 16
_ENDGAME_CELLS = 14

with files(__package__).joinpath("master.npz").open("rb") as _file:
    _WEIGHTS = dict(np.load(_file))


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

    return unanswered(look, pick, shots)


def unanswered(look: Look, pick: Pick, shots: Shots) -> Iterator[Cell]:
    """Shot after shot, with no answer heard between them.

    A guess that builds on a guess is often wasted. So while there are ships to find, each wounded
    one gets a single shot and the others search. Only then is the salvo spent on finishing them.
    """
    first = look(encoded(shots))
    if not first:
        raise ValueError(NO_SHOT)

    def story(pretend: Callable[[Survey, int, Shots], Shots]) -> Iterator[Cell]:
        told = shots
        surveyed: Survey | None = first
        while surveyed and len(surveyed.lanes):
            lane = pick(surveyed)
            yield CELL_AT[lane]
            told += pretend(surveyed, lane, told)
            surveyed = look(encoded(told))

    chances = first.maps[CHANCE]
    by_chance = sorted(unfired(shots), key=lambda cell: -chances[lane_of(cell)])
    searching = first.board[UNHIT_SHIPS:WOUNDED_SHIPS].sum() > 0.5
    searches = story(_set_aside) if searching else ()
    return unique(chain(searches, story(_likeliest_answer), by_chance))


def _set_aside(surveyed: Survey, lane: int, shots: Shots) -> Shots:
    """A shot that searches misses. One at a wounded ship sinks it, where it most likely lies."""
    if surveyed.maps[WOUNDED, lane] <= surveyed.maps[CHANCE, lane] / 2:
        return (Shot(CELL_AT[lane], Outcome.MISS),)
    on_lane = (CELLS_OF & as_cells([CELL_AT[lane]])).any(axis=1)
    ship = SHIP_AT[int((surveyed.weights * on_lane).argmax())]
    *others, last = (cell for cell in unfired(shots) if cell in ship)
    return (*(Shot(cell, Outcome.HIT) for cell in others), Shot(last, Outcome.SUNK))


def _likeliest_answer(surveyed: Survey, lane: int, shots: Shots) -> Shots:
    """Of those after which the game goes on, as no later shot would matter otherwise."""
    hit, sinks = surveyed.maps[[CHANCE, SINKS], lane]
    odds = {Outcome.MISS: 1 - hit, Outcome.HIT: hit - sinks, Outcome.SUNK: sinks}
    if sinkings(shots) == len(LENGTHS) - 1:
        odds[Outcome.SUNK] = min(sinks, _ROUNDING)
    return (Shot(CELL_AT[lane], max(odds, key=odds.__getitem__)),)


def scores(features: Floats, board: Floats) -> Floats:
    """A score for each row of a shot's own features; those of the board are shared by all."""
    w = _WEIGHTS
    own = (features - w["own_mean"]) / w["own_spread"]
    shared = (board - w["shared_mean"]) / w["shared_spread"]
    first = np.maximum(own @ w["own"] + shared @ w["shared"] + w["first_bias"], 0)
    second = np.maximum(first @ w["middle"] + w["second_bias"], 0)
    scored: Floats = second @ w["last"] + own @ w["direct"]
    return scored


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
    board, lanes, features, *_ = surveyed
    if len(lanes) > 1:
        scored = scores(features, board)
        lanes = lanes[scored >= scored.max() - _AS_GOOD]
    return list(map(int, lanes))


def _worth_trying(layouts: tuple[Masks, ...], hit: int) -> Iterator[int]:
    """A sure hit is free and can only teach, so none is ever better put off."""
    intact = [sum(layout) & ~hit for layout in layouts]
    sure = reduce(and_, intact)
    return members(sure or reduce(or_, intact))


def _outcome(cell: int, hit: int, layout: Masks) -> Outcome:
    for ship in layout:
        if ship & cell:
            return outcome_of((ship & ~hit).bit_count())
    return Outcome.MISS
