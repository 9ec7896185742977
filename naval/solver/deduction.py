"""What is certain from a side's shots, found by looking for one layout that explains them.

This asks only whether a layout exists, never how many, so it needs no compiled code.
A set of cells is an integer with one bit for each: its mask.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, product, takewhile
from typing import NamedTuple

from toolz import groupby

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

Lengths = tuple[int, ...]
Masks = tuple[int, ...]  # a layout, as the mask of each ship
Options = dict[int, list[int]]  # placements, by length

INDEX = {cell: index for index, cell in enumerate(CELLS)}  # each cell's bit in a mask


@lru_cache(maxsize=512)
def fitting_layout(shots: Shots) -> tuple[Ship, ...] | None:
    """One legal layout that would have given these answers, or None if there is none.

    >>> from naval.board import Shot
    >>> len(fitting_layout((Shot(Cell(5, 5), Outcome.HIT),)))
    5
    >>> print(fitting_layout((Shot(Cell(5, 5), Outcome.SUNK),)))
    None
    """
    if shots and shots[-1].outcome == Outcome.MISS:  # most misses leave the last layout standing
        earlier = fitting_layout(shots[:-1])
        if not any(shots[-1].cell in ship for ship in earlier or ()):
            return earlier
    found = _explain(mask(hit_cells(shots)), agreeing(shots))
    return tuple(ships_by_mask()[ship] for ship in found) if found else None


@lru_cache(maxsize=512)
def surely_sunk(shots: Shots) -> frozenset[Cell]:
    """The cells that belong to a sunk ship in every layout that fits.

    >>> from naval.board import Shot
    >>> print(*sorted(surely_sunk((Shot(Cell(1, 1), "T"), Shot(Cell(1, 2), "H")))))
    1;1 1;2
    """
    hit = mask(hit_cells(shots))
    sunk = hit  # until a layout is found in which the cell floats
    for cell in members(hit):
        if cell & sunk:
            layout = _floating_at(cell, hit, agreeing(shots))
            afloat = sum(ship for ship in layout if ship & ~hit)
            sunk &= ~afloat
    return frozenset(CELLS[cell.bit_length() - 1] for cell in members(sunk))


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
    hit = mask(hit_cells(shots))
    afloat = Counter(LENGTHS)
    sunk = Counter(LENGTHS)
    for wrecks in set(combinations(LENGTHS, sinkings(shots))):
        if _may_have_sunk(wrecks, hit, agreeing(shots)):
            afloat &= Counter(LENGTHS) - Counter(wrecks)
            sunk &= Counter(wrecks)
    if afloat & sunk == Counter(LENGTHS):  # no layout fits, so nothing is known
        return ShipsLeft((), ())
    return ShipsLeft(tuple(afloat.elements()), tuple(sunk.elements()))


@lru_cache(maxsize=512)
def agreeing(shots: Shots) -> tuple[int, ...]:
    """The placements that would have answered as heard, each taken on its own.

    >>> from naval.board import Shot
    >>> len(agreeing(())), len(agreeing((Shot(Cell(1, 1), Outcome.MISS),)))
    (600, 592)
    """
    if not shots:
        return tuple(ships_by_mask())
    earlier = shots[:-1]
    cell, outcome = shots[-1]
    target = mask([cell])
    if outcome == Outcome.MISS:
        return tuple([ship for ship in agreeing(earlier) if not ship & target])
    intact = ~mask(hit_cells(earlier))
    return tuple(
        [
            ship
            for ship in agreeing(earlier)
            if not ship & target or outcome_of((ship & intact).bit_count()) == outcome
        ]
    )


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


@cache
def placements(length: int) -> tuple[Ship, ...]:
    """Every way for a ship to lie on an empty board: from each cell, across and then down.

    >>> len(placements(5))
    120
    """
    ships = (ship_from(cell, direction, length) for cell in CELLS for direction in "ES")
    return tuple(ship for ship in ships if ship[-1] in BOARD)


def mask(cells: Iterable[Cell]) -> int:
    """The cells as one integer.

    >>> bin(mask([Cell(1, 1), Cell(1, 3)]))
    '0b101'
    """
    return sum(1 << INDEX[cell] for cell in cells)


def members(cells: int) -> Iterator[int]:
    """Each cell of a set, as a set of its own.

    >>> list(members(0b101))
    [1, 4]
    """
    while cells:
        cell = _first(cells)
        yield cell
        cells ^= cell


@cache
def ships_by_mask() -> dict[int, Ship]:
    """Every placement of every ship, the longest first.

    >>> print(*ships_by_mask()[0b11])
    1;1 1;2
    """
    return {mask(ship): ship for length in dict.fromkeys(LENGTHS) for ship in placements(length)}


def _may_have_sunk(wrecks: Lengths, hit: int, options: Sequence[int]) -> bool:
    """Whether a layout fits in which the ships that have sunk are those of these lengths."""
    floating = Counter(LENGTHS) - Counter(wrecks)
    # This leaves the twins free if one of them sank, and the number of sinkings then settles it.
    allowed = [
        ship for ship in options if ship.bit_count() in (floating if ship & ~hit else wrecks)
    ]
    return _explain(hit, allowed) is not None


def _floating_at(cell: int, hit: int, options: Sequence[int]) -> Masks:
    """A layout in which the ship on this cell has not sunk; no ships if there is none."""
    floating = [ship for ship in options if not ship & cell or ship & ~hit]
    if not any(ship & cell for ship in floating):
        return ()
    return _explain(hit, floating) or ()


def _explain(hit: int, options: Sequence[int]) -> Masks | None:
    """Five of these placements that do not overlap and that cover every hit."""
    hopeful = _quick_test(hit, options)

    def search(left: Options, owed: int, lengths: Lengths) -> Masks | None:
        """Ships of these lengths, from those `left`, that cover the hits still `owed`."""
        if not lengths:
            return ()
        if not all(left.values()):
            return None
        useful = [
            ship
            for length, ships in left.items()
            for ship in ships
            if ship & owed and hopeful(owed & ~ship, _without(lengths, length))
        ]
        # Every hit and every ship needs a placement. The need with the fewest goes first.
        needs = [[ship for ship in useful if ship & cell] for cell in members(owed)]
        for ship in min(needs or left.values(), key=len):
            rest = _without(lengths, ship.bit_count())
            clear = {n: [other for other in left[n] if not other & ship] for n in set(rest)}
            others = search(clear, owed & ~ship, rest)
            if others is not None:
                return (ship, *others)
        return None

    by_length = groupby(int.bit_count, options)
    return search({length: by_length.get(length, []) for length in LENGTHS}, hit, LENGTHS)


def _quick_test(hit: int, options: Sequence[int]) -> Callable[[int, Lengths], bool]:
    """Whether some hits can be shared out among some ships, if those may cross elsewhere."""
    starting_at: dict[int, set[tuple[int, int]]] = {}  # a ship's length and hits, by its first hit
    for ship in options:
        if ship & hit:
            starting_at.setdefault(_first(ship & hit), set()).add((ship.bit_count(), ship & hit))

    @cache
    def hopeful(owed: int, lengths: Lengths) -> bool:
        return not owed or any(
            hopeful(owed & ~cells, _without(lengths, length))
            for length, cells in starting_at.get(_first(owed), ())
            if length in lengths and not cells & ~owed
        )

    return hopeful


def _first(cells: int) -> int:
    """The first cell of a set: negating a number flips every bit above its lowest 1."""
    return cells & -cells


def _without(lengths: Lengths, length: int) -> Lengths:
    place = lengths.index(length)
    return lengths[:place] + lengths[place + 1 :]
