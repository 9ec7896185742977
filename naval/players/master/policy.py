"""`master`: a small network weighs the survey of each shot, until the end can be solved outright.

>>> from random import Random
>>> from naval.board import Cell, Outcome, Shot
>>> in_a_corner = (Shot(Cell(1, 1), Outcome.HIT), Shot(Cell(2, 1), Outcome.MISS))
>>> print(master(in_a_corner, Random(0)))
1;2
"""

from functools import reduce
from operator import or_

from naval.players.exact import as_shooter
from naval.players.master.endgame import perfect_shots
from naval.players.master.network import UNIT, scores
from naval.players.master.survey import Survey, survey
from naval.solver.kernel.compiling import Ints
from naval.solver.kernel.numbering import MISS, answer_to, lane_fired_at
from naval.solver.kernel.positions import listed, weigh

_AS_GOOD = UNIT  # shots that score within this of the best are all played, for variety

# These two bound the endgame's work.
_ENDGAME_LAYOUTS = 16
_ENDGAME_CELLS = 14


def choices(shots: Ints) -> list[int]:
    """The lanes that are as good as the best; none if the game is over or no layout fits."""
    layouts, weights = weigh(shots)
    if not layouts:
        return []
    if layouts <= _ENDGAME_LAYOUTS:
        fleets = listed(shots, layouts)
        hit = sum(1 << lane_fired_at(shot) for shot in shots.tolist() if answer_to(shot) != MISS)
        in_doubt = reduce(or_, map(sum, fleets)) & ~hit
        if in_doubt.bit_count() <= _ENDGAME_CELLS:
            return perfect_shots(fleets, hit)
    return _best_scored(survey(shots, weights, layouts))


def _best_scored(surveyed: Survey) -> list[int]:
    board, lanes, features, _ = surveyed
    if len(lanes) > 1:
        scored = scores(features, board)
        lanes = lanes[scored >= scored.max() - _AS_GOOD]
    return list(map(int, lanes))


master = as_shooter(choices)
