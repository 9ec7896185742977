"""Up to three ships on free cells, counted without listing them.

Inclusion and exclusion takes the clashes away from all triples of placements. Straight ships that
overlap pairwise share one stretch of cells, and a stretch has one more cell than it has links
between cells. So "these placements all meet" is common cells less common links, and every term
is a sliding sum over the board. No count here passes 2 * 180 * 160, so 16 bits hold it exactly.
"""

import numpy as np
from numpy.typing import NDArray

from naval.solver.kernel.lanes import (
    LANES,
    Field,
    above,
    add_to,
    below,
    inlined,
    internal,
    left,
    ones,
    right,
    total,
    variable,
)

Weights = NDArray[np.int32]  # at most 2 * 120 * 140 * 160 * 180 layouts use one placement
Starts = tuple[Field, Field]  # a number for each placement, at its first cell: across and down
Held = tuple[Field, Field, Field]  # a number for each cell, link to the right and link down
Against = tuple[Starts, Held, int]


@inlined
def starts_on(free: Field, length: int) -> Starts:
    across = down = free
    for _ in range(length - 1):
        across, down = free & right(across), free & below(down)
    return across, down


@inlined
def held_by(ship: Starts, length: int) -> Held:
    """How many of these placements hold each cell and each link."""
    across, down = rightward, downward = ship
    for _ in range(length - 2):
        rightward, downward = across + left(rightward), down + above(downward)
    return across + left(rightward) + down + above(downward), rightward, downward


@inlined
def _meeting(held: Held, length: int) -> Starts:
    """How many of the held things each placement meets: the sum on its cells less its links."""
    cells, rightward, downward = held
    across = down = cells
    for _ in range(length - 1):
        across, down = cells - rightward + right(across), cells - downward + below(down)
    return across, down


@inlined
def sum_of(ship: Starts) -> int:
    return int(total(ship[0] + ship[1]))


@inlined
def _against(ship: Starts, length: int, other: Held, other_count: int) -> Against:
    """The other's placements that each of ours leaves; the clashing pairs, held and in all."""
    met = _meeting(other, length)
    clashing = ship[0] * met[0], ship[1] * met[1]
    leaves = other_count - met[0], other_count - met[1]
    return leaves, held_by(clashing, length), sum_of(clashing)


@inlined
def _weights(
    ship: Starts,
    length: int,
    b: tuple[Held, Against, Against],
    c: tuple[Held, Against, Against],
) -> Starts:
    """For each placement, the pairs of the other two ships that avoid it and each other."""
    held_b, (leaves_b, _, _), (_, b_on_c, clashes) = b
    held_c, (leaves_c, _, _), (_, c_on_b, _) = c
    # A clashing pair that this placement meets is already gone, and must not be taken away twice.
    gone = _meeting(
        (
            b_on_c[0] + c_on_b[0] - held_b[0] * held_c[0],
            b_on_c[1] + c_on_b[1] - held_b[1] * held_c[1],
            b_on_c[2] + c_on_b[2] - held_b[2] * held_c[2],
        ),
        length,
    )
    return (
        ship[0] * (leaves_b[0] * leaves_c[0] - clashes + gone[0]),
        ship[1] * (leaves_b[1] * leaves_c[1] - clashes + gone[1]),
    )


@inlined
def _credit(weights: Weights, length: int, ship: Starts, times: int) -> int:
    add_to(weights, 2 * length * LANES, ship[0] * times)
    add_to(weights, (2 * length + 1) * LANES, ship[1] * times)
    return times * sum_of(ship)


@inlined
def _two(free: Field, a: int, b: int, times: int, weights: Weights) -> int:
    ship_a, ship_b = starts_on(free, a), starts_on(free, b)
    leaves_b = _against(ship_a, a, held_by(ship_b, b), sum_of(ship_b))[0]
    leaves_a = _against(ship_b, b, held_by(ship_a, a), sum_of(ship_a))[0]
    _credit(weights, b, (ship_b[0] * leaves_a[0], ship_b[1] * leaves_a[1]), times)
    return _credit(weights, a, (ship_a[0] * leaves_b[0], ship_a[1] * leaves_b[1]), times)


@inlined
def _three(free: Field, a: int, b: int, c: int, times: int, weights: Weights) -> int:
    ship_a, ship_b, ship_c = starts_on(free, a), starts_on(free, b), starts_on(free, c)
    held_a, held_b, held_c = held_by(ship_a, a), held_by(ship_b, b), held_by(ship_c, c)
    count_a, count_b, count_c = sum_of(ship_a), sum_of(ship_b), sum_of(ship_c)
    ab, ac = _against(ship_a, a, held_b, count_b), _against(ship_a, a, held_c, count_c)
    ba, bc = _against(ship_b, b, held_a, count_a), _against(ship_b, b, held_c, count_c)
    ca, cb = _against(ship_c, c, held_a, count_a), _against(ship_c, c, held_b, count_b)
    _credit(weights, c, _weights(ship_c, c, (held_a, ca, ab), (held_b, cb, ba)), times)
    _credit(weights, b, _weights(ship_b, b, (held_a, ba, ac), (held_c, bc, ca)), times)
    return _credit(weights, a, _weights(ship_a, a, (held_b, ab, bc), (held_c, ac, cb)), times)


@internal
def count_rest(low: int, high: int, a: int, b: int, c: int, times: int, weights: Weights) -> int:
    """`times` the ways to put ships a >= b >= c on the free cells; adds to each one's weights.

    A length of 0 is no ship.
    """
    free = ones(low, high)
    if not b:
        return _credit(weights, a, starts_on(free, a), times) if a else times
    if not c:
        return _two(free, a, b, times, weights)
    if (a, b, c) == (3, 3, 2):
        # Most of the work is this case, and with constant lengths it runs three times as fast.
        return _three(free, variable(3), variable(3), variable(2), times, weights)
    return _three(free, a, b, c, times, weights)
