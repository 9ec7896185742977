"""Up to three ships on free cells, counted without listing them.

Inclusion and exclusion takes the clashes away from all triples of placements. Straight ships that
overlap pairwise share one stretch of cells, and a stretch has one more cell than it has links
between cells. So "these placements all meet" is common cells less common links, and every term
is a sliding sum over the board. No count here passes 2 * 180 * 160, so 16 bits hold it exactly.
The same sums hold when each placement counts as many times as its bias; they then take 32 bits.

Ships that must lie apart are grown by half a cell all round, so that those that touch overlap.
They are then rectangles, and a rectangle has one more cell and square than it has links.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from naval.solver.kernel.compiling import Ints, inlined, internal, variable
from naval.solver.kernel.lanes import Field, above, add_to, below, left, ones, right, scaled, total
from naval.solver.kernel.numbering import ACROSS, DOWN, LONGEST, Cells, first_placement

# At most 2 * 120 * 140 * 160 * 180 layouts use one placement: int32, or int64 with biases.
Weights = NDArray[np.signedinteger[Any]]
Biases = NDArray[np.int32] | None  # for each placement, up to 40; None is 1 for all, and quicker
Halos = Ints | None  # for each placement, the cells round it; None if ships may touch
MOST_SUMMED = 3
_TWINS = 3  # the length with two ships, which count as different ships


class Starts(NamedTuple):
    """A number for each placement of one ship, kept at its first cell."""

    across: Field
    down: Field


class Held(NamedTuple):
    """A number for each cell, for its links to the right and down, and for the square they span."""

    cells: Field
    rightward: Field
    downward: Field
    squares: Field


class Against(NamedTuple):
    """One ship's placements against another's."""

    leaves: Starts  # for each of ours, how many of the other's avoid it
    clashing: Held  # the pairs that clash, counted where ours lies
    clashes: int


@internal
def count_rest(
    cells: Cells, ships: Ints, times: int, biases: Biases, halos: Halos, weights: Weights
) -> int:
    """The ways to put the last `ships`, a count by length, on these cells; adds their weights.

    Each way counts so many `times`: the product of the biases of the ships already placed.
    """
    free = ones(cells)
    a = nth_longest(ships, variable(1))
    b = nth_longest(ships, variable(2))
    c = nth_longest(ships, variable(3))
    # A twin that the caller has placed could as well have been the other one.
    times *= 1 if ships[_TWINS] == 2 else 2
    if not a:
        return times
    if not b:
        return _credit(weights, a, _options(free, a, biases), times)
    if not c:
        return _two(free, a, b, times, biases, halos, weights)
    if biases is None and halos is None and a == 3 and b == 3 and c == 2:
        # Most of the work is this case, and with constant lengths it runs three times as fast.
        return _three(free, variable(3), variable(3), variable(2), times, biases, halos, weights)
    return _three(free, a, b, c, times, biases, halos, weights)


@inlined
def nth_longest(ships: Ints, n: int) -> int:
    """The length of the n-th longest of `ships`, a count by length; 0 if there are fewer."""
    length = LONGEST
    while length and ships[length] < n:
        n -= ships[length]
        length -= 1
    return length


@inlined
def starts_on(free: Field, length: int) -> Starts:
    """1 for each placement that lies on free cells."""
    across = down = free
    for _ in range(length - 1):
        across = free & right(across)
        down = free & below(down)
    return Starts(across, down)


@inlined
def held_by(ship: Starts, length: int) -> Held:
    """How many of these placements hold each cell and each link."""
    rightward, downward = ship
    for _ in range(length - 2):
        rightward = ship.across + left(rightward)
        downward = ship.down + above(downward)
    cells = ship.across + left(rightward) + ship.down + above(downward)
    return Held(cells, rightward, downward, cells * 0)


@inlined
def sum_of(ship: Starts) -> int:
    return int(total(ship.across + ship.down))


@inlined
def _options(free: Field, length: int, biases: Biases) -> Starts:
    """The bias of each placement that lies on free cells."""
    ship = starts_on(free, length)
    across = scaled(ship.across, biases, first_placement(length, variable(ACROSS)))
    down = scaled(ship.down, biases, first_placement(length, variable(DOWN)))
    return Starts(across, down)


@inlined
def _two(
    free: Field, a: int, b: int, times: int, biases: Biases, halos: Halos, weights: Weights
) -> int:
    ship_a = _options(free, a, biases)
    ship_b = _options(free, b, biases)
    ab = _against(ship_a, a, _claimed(ship_b, b, halos), sum_of(ship_b), halos)
    ba = _against(ship_b, b, _claimed(ship_a, a, halos), sum_of(ship_a), halos)
    _credit(weights, b, _product(ship_b, ba.leaves), times)
    return _credit(weights, a, _product(ship_a, ab.leaves), times)


@inlined
def _three(
    free: Field, a: int, b: int, c: int, times: int, biases: Biases, halos: Halos, weights: Weights
) -> int:
    ship_a = _options(free, a, biases)
    ship_b = _options(free, b, biases)
    ship_c = _options(free, c, biases)
    held_a = _claimed(ship_a, a, halos)
    held_b = _claimed(ship_b, b, halos)
    held_c = _claimed(ship_c, c, halos)
    ab = _against(ship_a, a, held_b, sum_of(ship_b), halos)
    ac = _against(ship_a, a, held_c, sum_of(ship_c), halos)
    ba = _against(ship_b, b, held_a, sum_of(ship_a), halos)
    bc = _against(ship_b, b, held_c, sum_of(ship_c), halos)
    ca = _against(ship_c, c, held_a, sum_of(ship_a), halos)
    cb = _against(ship_c, c, held_b, sum_of(ship_b), halos)
    with_a = _pairs_left(a, held_b, held_c, ab, ac, bc, cb, halos)
    with_b = _pairs_left(b, held_a, held_c, ba, bc, ac, ca, halos)
    with_c = _pairs_left(c, held_a, held_b, ca, cb, ab, ba, halos)
    _credit(weights, c, _product(ship_c, with_c), times)
    _credit(weights, b, _product(ship_b, with_b), times)
    return _credit(weights, a, _product(ship_a, with_a), times)


@inlined
def _pairs_left(
    a: int,
    held_b: Held,
    held_c: Held,
    ab: Against,
    ac: Against,
    bc: Against,
    cb: Against,
    halos: Halos,
) -> Starts:
    """For each placement of the ship a, the pairs of b and c that avoid it and each other."""
    clashing = Held(
        bc.clashing.cells + cb.clashing.cells - held_b.cells * held_c.cells,
        bc.clashing.rightward + cb.clashing.rightward - held_b.rightward * held_c.rightward,
        bc.clashing.downward + cb.clashing.downward - held_b.downward * held_c.downward,
        bc.clashing.squares + cb.clashing.squares - held_b.squares * held_c.squares,
    )
    # A clashing pair that this placement meets is already gone, and must not be taken away twice.
    gone = _meeting(clashing, a, halos)
    pairs = _product(ab.leaves, ac.leaves)
    return Starts(pairs.across - bc.clashes + gone.across, pairs.down - bc.clashes + gone.down)


@inlined
def _against(ship: Starts, length: int, other: Held, other_count: int, halos: Halos) -> Against:
    met = _meeting(other, length, halos)
    leaves = Starts(other_count - met.across, other_count - met.down)
    clashing = _product(ship, met)
    return Against(leaves, _claimed(clashing, length, halos), sum_of(clashing))


@inlined
def _claimed(ship: Starts, length: int, halos: Halos) -> Held:
    """As `held_by`. A grown ship holds the corners of its cells, their sides, and the cells."""
    held = held_by(ship, length)
    if halos is None:
        return held
    rightward = held.cells + above(held.cells - held.downward)
    downward = held.cells + left(held.cells - held.rightward)
    corners = downward + above(downward - held.downward - left(held.downward))
    return Held(corners, rightward, downward, held.cells)


@inlined
def _meeting(held: Held, length: int, halos: Halos) -> Starts:
    """How many of the held things each placement meets: the sum on its cells less its links."""
    if halos is None:
        return _sliding(
            Starts(held.cells, held.cells), Starts(held.rightward, held.downward), length
        )
    two_wide = Starts(
        held.cells + below(held.cells) - held.downward,
        held.cells + right(held.cells) - held.rightward,
    )
    links = Starts(
        held.rightward + below(held.rightward) - held.squares,
        held.downward + right(held.downward) - held.squares,
    )
    return _sliding(two_wide, links, length + 1)


@inlined
def _sliding(cells: Starts, links: Starts, length: int) -> Starts:
    across, down = cells
    for _ in range(length - 1):
        across = cells.across - links.across + right(across)
        down = cells.down - links.down + below(down)
    return Starts(across, down)


@inlined
def _product(these: Starts, those: Starts) -> Starts:
    return Starts(these.across * those.across, these.down * those.down)


@inlined
def _credit(weights: Weights, length: int, ways: Starts, times: int) -> int:
    """Adds each placement's ways to its weight, and returns their sum."""
    add_to(weights, first_placement(length, variable(ACROSS)), ways.across, times)
    add_to(weights, first_placement(length, variable(DOWN)), ways.down, times)
    return times * sum_of(ways)
