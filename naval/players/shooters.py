"""The built-in shooters, from the weakest to the strongest."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from random import Random
from types import MappingProxyType

from escuadra_io.problems import unwrapped
from naval.board import CELLS, DIRECTIONS, Cell, Ship, Shots, hit_cells, unfired
from naval.layout import Layout
from naval.solver.deduction import INDEX, agreeing, fitting_layout, mask, ships_by_mask

Shooter = Callable[[Shots, Random], Cell]
"""Chooses a cell from its own past shots and chance. It is given nothing else, so cannot peek."""

REMEMBERED = 40  # how many of the latest layouts `admiral_after` uses
_LEAD = 30  # how much likelier a placement is for each open hit that it explains


def random(shots: Shots, rng: Random) -> Cell:
    """Any cell not yet tried.

    >>> print(random((), Random(1)))
    2;8
    """
    return rng.choice(unfired(shots))


def hunt(shots: Shots, rng: Random) -> Cell:
    """At random until something is hit, then around the hit until it sinks.

    >>> from naval import Shot
    >>> print(hunt((Shot(Cell(1, 1), "T"), Shot(Cell(1, 2), "A")), Random(1)))
    2;1
    """
    wounds = _wounds(shots)
    return _follow_up(shots, wounds, rng) if wounds else random(shots, rng)


def parity(shots: Shots, rng: Random) -> Cell:
    """As `hunt`, but searching one colour of the checkerboard: every ship has a cell on it.

    >>> from naval import Shot
    >>> row, column = parity((Shot(Cell(1, 1), "A"),), Random(1))
    >>> (row + column) % 2
    0
    """
    wounds = _wounds(shots)
    if wounds:
        return _follow_up(shots, wounds, rng)
    colour = _colour(shots[0].cell) if shots else rng.randrange(2)
    return _best({cell: _colour(cell) == colour for cell in unfired(shots)}, rng)


def density(shots: Shots, rng: Random) -> Cell:
    """The cell under the most placements, counting each ship as if it were alone.

    >>> print(density((), Random(1)))
    5;6
    """
    afloat = Counter(map(len, _likely_afloat(shots)))
    wounds = mask(_wounds(shots))
    wrecks = mask(hit_cells(shots)) & ~wounds
    counts = [0] * len(CELLS)
    for ship in agreeing(shots):
        length = ship.bit_count()
        if length in afloat and not ship & wrecks:
            explained = (ship & wounds).bit_count()
            weight = afloat[length] * _LEAD**explained
            for index in _indexes(ship):
                counts[index] += weight
    return _best({cell: counts[INDEX[cell]] for cell in unfired(shots)}, rng)


def greedy(shots: Shots, rng: Random) -> Cell:
    """The most likely cell, by the exact count of layouts.

    >>> from naval import Shot
    >>> print(greedy((Shot(Cell(1, 1), "T"), Shot(Cell(1, 2), "A")), Random(1)))
    2;1
    """
    from naval.players.master import policy  # numba loads on the first shot, not on import

    return policy.greedy(shots, rng)


def master(shots: Shots, rng: Random) -> Cell:
    """The exact odds, weighed against a plan for the rest of the search.

    >>> from naval import Shot
    >>> print(master((Shot(Cell(1, 1), "T"), Shot(Cell(1, 2), "A")), Random(1)))
    2;1
    """
    from naval.players.master import policy

    return policy.master(shots, rng)


def admiral(shots: Shots, rng: Random) -> Cell:
    """As `master`, but it works out from the answers in what style the fleet was hidden.

    >>> from naval import Shot
    >>> print(admiral((Shot(Cell(1, 1), "T"), Shot(Cell(1, 2), "A")), Random(1)))
    2;1
    """
    return Admiral()(shots, rng)


def admiral_after(layouts: Iterable[Layout]) -> Shooter:
    """The `admiral` that has seen these earlier layouts of one player, the oldest first.

    >>> from naval.players.duels import solo
    >>> from naval.players.hiders import uniform
    >>> layout = uniform(Random(1))
    >>> solo(admiral_after([layout] * 3), layout, Random(1))
    <Success: 17>
    """
    if isinstance(layouts, Layout):
        raise TypeError("admiral_after takes a list of layouts; put this one in brackets")
    seen = [_checked(layout) for layout in unwrapped(layouts, "the list of layouts")]
    return Admiral(frozenset(enumerate(seen[-REMEMBERED:])))


@dataclass(frozen=True)
class Admiral:
    """The shooter `admiral`, with the earlier layouts that it has seen, numbered."""

    seen: frozenset[tuple[int, Layout]] = frozenset()

    def __call__(self, shots: Shots, rng: Random) -> Cell:
        from naval.players.admiral import policy

        return policy.admiral(self.seen, shots, rng)


SHOOTERS: Mapping[str, Shooter] = MappingProxyType(
    {each.__name__: each for each in (random, hunt, parity, density, greedy, master, admiral)}
)
NEED_NUMBA = frozenset({"greedy", "master", "admiral"})


def _checked(layout: Layout) -> Layout:
    if not isinstance(unwrapped(layout, "a layout"), Layout):
        raise TypeError(f"expected a Layout, as read_layout gives, not {type(layout).__name__}")
    return layout


@cache
def _indexes(ship: int) -> tuple[int, ...]:
    """Where the cells of this mask are in CELLS."""
    return tuple(INDEX[cell] for cell in ships_by_mask()[ship])


def _likely_afloat(shots: Shots) -> list[Ship]:
    """The ships afloat in one layout that fits the shots."""
    hit = set(hit_cells(shots))
    return [ship for ship in fitting_layout(shots) or () if not hit.issuperset(ship)]


def _wounds(shots: Shots) -> set[Cell]:
    """The hits on those ships."""
    hit = set(hit_cells(shots))
    return {cell for ship in _likely_afloat(shots) for cell in ship if cell in hit}


def _follow_up(shots: Shots, wounds: set[Cell], rng: Random) -> Cell:
    """A cell next to an open hit; one that extends a line of hits if there is any."""
    scores = dict.fromkeys(unfired(shots), 0)
    for row, column in wounds:
        for down, right in DIRECTIONS.values():
            ahead = Cell(row + down, column + right)
            behind = Cell(row - down, column - right)
            if ahead in scores:
                scores[ahead] = max(scores[ahead], 2 if behind in wounds else 1)
    return _best(scores, rng)


def _colour(cell: Cell) -> int:
    return sum(cell) % 2


def _best(scores: Mapping[Cell, int], rng: Random) -> Cell:
    top = max(scores.values())
    return rng.choice([cell for cell, score in scores.items() if score == top])
