"""Looking ahead: the search for the ships not yet hit, played out as if every shot missed.

Each ship is taken on its own here, which makes a whole search cost a few microseconds. A plan
keeps to a lattice, such as one colour of the checkerboard, unless another cell is far better.
"""

import numpy as np
from numpy.typing import NDArray

from naval.solver.kernel.counting import Ints, alone
from naval.solver.kernel.lanes import Field, inlined, internal, ones, peak, variable
from naval.solver.kernel.sums import held_by, starts_on, sum_of

Floats = NDArray[np.float64]
_LOYALTY = 6  # eighths added to the score of a cell on the lattice
_URGENCY = (0, 0, 120, 60, 36, 36)  # by length: the long ships get found on the way
_LONGEST_PLAN = 70


@inlined
def _pull(free: Field, length: int, urgency: int) -> tuple[Field, int]:
    ship = starts_on(free, length)
    return held_by(ship, length)[0] * urgency, sum_of(ship)


@internal
def play_out(
    sets: Ints, lattice: int, first: int, unhit: Floats, room: Floats, when: Ints
) -> float:
    """The expected shots until every ship is hit. `when` gets each lane's turn in the plan.

    `sets[0]` holds the free cells and `sets[lattice]` the favoured ones. `first` is a lane to
    begin with, or -1. By length, `unhit` ships are expected among `room` placements.
    """
    low, high = sets[0, 0], sets[0, 1]
    favour = ones(sets[lattice, 0], sets[lattice, 1]) * _LOYALTY + 8
    share = (unhit[2] / room[2], unhit[3] / room[3], unhit[4] / room[4], unhit[5] / room[5])
    scale = min(room[2], 40.0)  # keeps the scores within 16 bits
    twins = 2 if unhit[3] > 1.01 else 1
    left_3, left_4 = int(unhit[3] + unhit[4] + unhit[5] > 0), int(unhit[4] + unhit[5] > 0)
    urgency = (
        int(_URGENCY[2] * share[0] * scale + 0.99),
        int(_URGENCY[3] * share[1] * scale + 0.99),
        int(_URGENCY[4] * share[2] * scale + 0.99),
        int(_URGENCY[5] * share[3] * scale + 0.99),
    )
    cost, turn = 0.0, 0
    while True:
        if first >= 0:
            shot, turn = alone(first), turn + 1
            low, high, when[first] = low & ~shot[0], high & ~shot[1], turn
        free = ones(low, high)
        score, left = _pull(free, variable(2), urgency[0])
        found = 1 - share[0] * left
        if left_3:
            pull, left_3 = _pull(free, variable(3), urgency[1])
            each = 1 - share[1] / twins * left_3
            score, found = score + pull, found * each * (each if twins == 2 else 1)
        if left_4:
            pull, left_4 = _pull(free, variable(4), urgency[2])
            longest, left = _pull(free, variable(5), urgency[3])
            score = score + pull + longest
            found *= (1 - share[2] * left_4) * (1 - share[3] * left)
        cost += (1 - found) * (turn > 0)
        if found > 0.995 or turn > _LONGEST_PLAN:
            return float(cost)
        first = peak(score * favour)
