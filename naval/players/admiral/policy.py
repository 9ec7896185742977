"""`admiral`: the judgement of `master` on odds of its own, and a sweep by lot when a game is long.

>>> from naval.board import Outcome, Shot
>>> in_a_corner = (Shot(Cell(1, 1), Outcome.HIT), Shot(Cell(2, 1), Outcome.MISS))
>>> print(admiral((), in_a_corner, Random(0)))
1;2
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from random import Random

import numpy as np

from naval.board import LENGTHS, Cell, Ship, Shots
from naval.layout import Layout
from naval.players.admiral.learning import forecast
from naval.players.admiral.odds import Forecast, lying_apart, placement_weights
from naval.players.admiral.placements import placements_of
from naval.players.master.features import UNHIT_2, UNHIT_SHIPS, WOUNDED
from naval.players.master.plans import minimum_cover
from naval.players.master.policy import NO_SHOT, scores, unanswered
from naval.players.master.survey import Survey, survey
from naval.solver.kernel.compiling import Floats, Ints
from naval.solver.kernel.numbering import PLACEMENTS, SLOTS
from naval.solver.kernel.positions import ALL_LAYOUTS, CELL_AT, encoded

Seen = tuple[Layout, ...]  # the player's earlier layouts, the oldest first

_SWEEP_AFTER = 44  # shots; sooner would lower the worst case and raise every mean
_WORTH_SWEEPING = 0.08  # of the best chance of the smallest ship on a cell
_ON_A_TRAIL = 0.1  # the chance of a wounded ship under the likeliest cell

# The loss of score that halves a shot's chance of being drawn.
_SPREAD = 1
_OPENING_SPREAD = 6  # the first shots decide which cells are left for last
_OPENING = 4  # shots


def admiral(seen: Seen, shots: Shots, rng: Random) -> Cell:
    """The next shot, for one who has seen these earlier layouts of the player."""
    surveyed = _survey(_forecast(seen), encoded(shots))
    if not surveyed or not len(surveyed.lanes):
        raise ValueError(NO_SHOT)
    searching = surveyed.features[0, WOUNDED] < _ON_A_TRAIL
    smallest_unhit = surveyed.board[UNHIT_SHIPS] > 0.5
    if searching and smallest_unhit and len(shots) >= _SWEEP_AFTER:
        return CELL_AT[_sweep(surveyed.maps[UNHIT_2], rng)]
    spread = _OPENING_SPREAD if searching and len(shots) < _OPENING else _SPREAD
    return CELL_AT[_well_scored(surveyed, spread, rng)]


def salvo(
    seen: Seen, shots: Shots, rng: Random, apart: bool, wrecks: Sequence[Ship]
) -> Iterator[Cell]:
    """Its next shots, with no answer heard between them."""
    look = partial(_survey, _forecast(seen, apart), apart=apart, wrecks=wrecks)
    return unanswered(look, partial(_well_scored, spread=_SPREAD, rng=rng), shots)


@lru_cache(maxsize=16)
def _forecast(seen: Seen, apart: bool = False) -> Forecast:
    if apart:
        return lying_apart(_forecast(seen))
    return forecast(tuple(map(placements_of, seen)))


def _survey(
    expected: Forecast, shots: Ints, apart: bool = False, wrecks: Sequence[Ship] = ()
) -> Survey | None:
    """As `master` would make it, if its count had given these odds. None if no layout fits."""
    weights = placement_weights(expected, shots, apart, wrecks)
    chance = float(weights.sum()) / len(LENGTHS)  # of the answers heard
    if not chance:
        return None
    layouts = max(round(chance * ALL_LAYOUTS), 1)
    by_placement = np.zeros(SLOTS)
    by_placement[PLACEMENTS] = weights / chance * layouts
    return survey(shots, by_placement, layouts)


def _well_scored(surveyed: Survey, spread: int, rng: Random) -> int:
    """A lane drawn by lot, the likelier the better `master`'s network scores it."""
    lanes: list[int] = surveyed.lanes.tolist()
    if len(lanes) == 1:
        return lanes[0]
    scored = scores(surveyed.features, surveyed.board)
    halvings = (scored.max() - scored) // spread
    return rng.choices(lanes, (0.5**halvings).tolist())[0]


def _sweep(chances: Floats, rng: Random) -> int:
    """Any one of the fewest lanes that are sure to find the smallest ship.

    The likeliest first would be a little quicker, but a player could then tell which comes last.
    """
    worth_it = chances >= _WORTH_SWEEPING * chances.max()
    _, roles = minimum_cover(worth_it.astype(float))
    # As numbers, the roles make a lane of every cover twice as likely as a lane of some.
    return rng.choices(range(len(roles)), roles.tolist())[0]
