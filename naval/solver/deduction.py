"""What is certain from a side's shots, found by looking for one layout that explains them.

This asks only whether a layout exists, never how many, so it needs no compiled code. Sets are
integers: a mask has a bit for each cell, and some options have a bit for each placement.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import combinations, product, takewhile
from operator import or_
from typing import NamedTuple

from naval.board import (
    BOARD,
    CELLS,
    DIRECTIONS,
    LENGTHS,
    SIZE,
    Cell,
    Outcome,
    Ship,
    Shots,
    hit_cells,
    ship_from,
    sinkings,
)
from naval.referee import outcome_of
from naval.solver.priors import placements

Lengths = tuple[int, ...]
Masks = tuple[int, ...]  # a layout, as the mask of each ship

INDEX = {cell: index for index, cell in enumerate(CELLS)}  # each cell's bit in a mask


@lru_cache(maxsize=512)
def fitting_layout(shots: Shots) -> Masks | None:
    """One legal layout that would have given these answers, or None if there is none.

    >>> from naval.board import Shot
    >>> len(fitting_layout((Shot(Cell(5, 5), Outcome.HIT),)))
    5
    >>> print(fitting_layout((Shot(Cell(5, 5), Outcome.SUNK),)))
    None
    """
    if shots and shots[-1].outcome == Outcome.MISS:  # most misses leave the last layout standing
        earlier = fitting_layout(shots[:-1])
        if not earlier or not sum(earlier) >> INDEX[shots[-1].cell] & 1:
            return earlier
    return _explain(*heard(shots))


@lru_cache(maxsize=512)
def surely_sunk(shots: Shots) -> frozenset[Cell]:
    """The cells that belong to a sunk ship in every layout that fits.

    >>> from naval.board import Shot
    >>> print(*sorted(surely_sunk((Shot(Cell(1, 1), "T"), Shot(Cell(1, 2), "H")))))
    1;1 1;2
    """
    hit, options = heard(shots)
    wrecks = _within(hit)
    sunk = hit  # until a layout is found in which the cell floats
    for cell in members(hit):
        if cell & sunk:
            floating = _explain(hit, options & ~(wrecks & meeting(cell))) or ()
            sunk &= ~sum(ship for ship in floating if ship & ~hit)
    return frozenset(cells_of(sunk))


class ShipsLeft(NamedTuple):
    """Lengths, the longest first. Where ships touch, a length may be in neither."""

    afloat: Lengths
    sunk: Lengths


@lru_cache(maxsize=512)
def ships_left(shots: Shots) -> ShipsLeft:
    """The ships that are afloat in every layout that fits, and those that are sunk in every one.

    >>> from naval.board import Shot
    >>> ships_left((Shot(Cell(1, 1), "T"), Shot(Cell(1, 2), "H")))
    ShipsLeft(afloat=(5, 4, 3, 3), sunk=(2,))
    """
    afloat = Counter(LENGTHS)
    sunk = Counter(LENGTHS)
    for wrecks in set(combinations(LENGTHS, sinkings(shots))):
        if _may_have_sunk(wrecks, *heard(shots)):
            afloat &= Counter(LENGTHS) - Counter(wrecks)
            sunk &= Counter(wrecks)
    if afloat & sunk == Counter(LENGTHS):  # no layout fits, so nothing is known
        return ShipsLeft((), ())
    return ShipsLeft(tuple(afloat.elements()), tuple(sunk.elements()))


def sunk_apart(shots: Shots) -> tuple[Ship, ...]:
    """The ships that have sunk, if ships lie apart: each is the line of hits through an H.

    >>> from naval.board import Shot
    >>> [wreck] = sunk_apart((Shot(Cell(1, 2), "T"), Shot(Cell(5, 5), "T"), Shot(Cell(1, 1), "H")))
    >>> print(*wreck)
    1;1 1;2
    """
    hit = set(hit_cells(shots))

    def line_through(cell: Cell) -> Ship:
        rays = (ship_from(cell, direction, SIZE) for direction in DIRECTIONS)
        return tuple(sorted({each for ray in rays for each in takewhile(hit.__contains__, ray)}))

    return tuple(line_through(cell) for cell, outcome in shots if outcome == Outcome.SUNK)


def around(ship: Ship) -> frozenset[Cell]:
    """The cells that touch a ship, at a side or at a corner.

    >>> print(*sorted(around((Cell(1, 1), Cell(1, 2)))))
    1;3 2;1 2;2 2;3
    """
    steps = list(product((-1, 0, 1), repeat=2))
    near = {Cell(row + down, column + right) for row, column in ship for down, right in steps}
    return BOARD.intersection(near).difference(ship)


@lru_cache(maxsize=512)
def heard(shots: Shots) -> tuple[int, int]:
    """The mask of the hits, and the options that would have answered so, each taken on its own.

    >>> from naval.board import Shot
    >>> hit, options = heard((Shot(Cell(1, 1), Outcome.MISS),))
    >>> hit, options.bit_count()
    (0, 592)
    """
    if not shots:
        return 0, (1 << len(_all_placements())) - 1
    hit, options = heard(shots[:-1])
    cell, outcome = shots[-1]
    target = 1 << INDEX[cell]
    if outcome == Outcome.MISS:
        return hit, options & ~meeting(target)
    for option in members(options & meeting(target)):
        if outcome_of((_mask_of(option) & ~hit).bit_count()) != outcome:
            options ^= option
    return hit | target, options


@lru_cache(maxsize=2048)
def meeting(cells: int) -> int:
    """The options that lie on any cell of this mask.

    >>> meeting(mask([Cell(1, 1)])).bit_count()
    8
    """
    return reduce(or_, map(_on_each_cell().__getitem__, members(cells)), 0)


@cache
def of_length(length: int) -> int:
    """The options for a ship of this length."""
    return sum(1 << place for place, ship in enumerate(_all_placements()) if len(ship) == length)


def mask(cells: Iterable[Cell]) -> int:
    """The cells as one integer.

    >>> bin(mask([Cell(1, 1), Cell(1, 3)]))
    '0b101'
    """
    return sum(1 << INDEX[cell] for cell in cells)


def cells_of(cells: int) -> list[Cell]:
    """The cells of a mask, row by row."""
    return [CELLS[cell.bit_length() - 1] for cell in members(cells)]


def members(items: int) -> Iterator[int]:
    """Each item of a set, as a set of its own.

    >>> list(members(0b101))
    [1, 4]
    """
    while items:
        item = items & -items  # negating a number flips every bit above its lowest 1
        yield item
        items ^= item


def _may_have_sunk(wrecks: Lengths, hit: int, options: int) -> bool:
    """Whether a layout fits in which the ships that have sunk are those of these lengths."""
    floating = Counter(LENGTHS) - Counter(wrecks)
    # This leaves the twins free if one of them sank, and the number of sinkings then settles it.
    may_sink = sum(map(of_length, set(wrecks))) & _within(hit)
    may_float = sum(map(of_length, floating)) & ~_within(hit)
    return _explain(hit, options & (may_sink | may_float)) is not None


def _explain(owed: int, options: int, lengths: Lengths = LENGTHS) -> Masks | None:
    """Ships of these lengths, from these options, that do not overlap and cover the hits `owed`."""
    if owed.bit_count() > sum(lengths):
        return None
    if not lengths:
        return ()
    for_each_ship = [options & of_length(length) for length in lengths]
    if not all(for_each_ship):
        return None
    options = reduce(or_, for_each_ship)
    for_each_hit = [options & meeting(cell) for cell in members(owed)]
    if _fewest_ships(for_each_hit) > len(lengths):
        return None
    # Every hit needs a ship, and then every ship a place. The need with fewest options goes first.
    for option in members(min(for_each_hit or for_each_ship, key=int.bit_count)):
        ship = _mask_of(option)
        rest = list(lengths)
        rest.remove(ship.bit_count())
        others = _explain(owed & ~ship, options & ~meeting(ship), tuple(rest))
        if others is not None:
            return (ship, *others)
    return None


def _fewest_ships(for_each_hit: list[int]) -> int:
    """At least so many are needed: hits that have no option in common cannot share a ship."""
    ships = 0
    taken = 0
    for options in sorted(for_each_hit, key=int.bit_count):
        if not options & taken:
            ships += 1
            taken |= options
    return ships


def _within(cells: int) -> int:
    """The options that have no other cells."""
    return ~meeting(mask(CELLS) & ~cells)


@cache
def _all_placements() -> list[Ship]:
    """In the order of their bits: the longest first."""
    return [ship for length in dict.fromkeys(LENGTHS) for ship in placements(length)]


@cache
def _mask_of(option: int) -> int:
    return mask(_all_placements()[option.bit_length() - 1])


@cache
def _on_each_cell() -> Counter[int]:
    options: Counter[int] = Counter()
    for place, ship in enumerate(_all_placements()):
        for cell in ship:
            options[1 << INDEX[cell]] |= 1 << place
    return options
