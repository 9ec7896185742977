"""The built-in shooters, from the weakest to the strongest."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from types import MappingProxyType

from escuadra_io.problems import unwrapped
from naval.board import CELLS, DIRECTIONS, Cell, Shots, sinkings, unfired
from naval.layout import Layout
from naval.solver.deduction import (
    INDEX,
    cells_of,
    fitting_layout,
    heard,
    meeting,
    members,
    of_length,
)

Shooter = Callable[[Shots, Random], Cell]
"""Chooses a cell from its own past shots and chance. It is given nothing else, so cannot peek."""

REMEMBERED = 40  # how many of the latest layouts `admiral_after` uses
_LEAD = 30  # how much likelier a placement is for each open hit that it explains
_CENTRE = [cell for cell in CELLS if abs(cell.row - 5.5) + abs(cell.column - 5.5) <= 2]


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
    return _follow_up(shots, cells_of(wounds), rng) if wounds else random(shots, rng)


def parity(shots: Shots, rng: Random) -> Cell:
    """As `hunt`, but searching one colour of the checkerboard: every ship has a cell on it.

    >>> from naval import Shot
    >>> row, column = parity((Shot(Cell(1, 1), "A"),), Random(1))
    >>> (row + column) % 2
    0
    """
    wounds = _wounds(shots)
    if wounds:
        return _follow_up(shots, cells_of(wounds), rng)
    return rng.choice(_of_one_colour(unfired(shots), shots))


def scout(shots: Shots, rng: Random) -> Cell:
    """As `parity`, but it favours the cells with most room left, and sinks ships as `density` does.

    >>> from naval import Shot
    >>> row, column = scout((Shot(Cell(1, 1), "A"),), Random(1))
    >>> (row + column) % 2
    0
    """
    if _wounds(shots):
        return density(shots, rng)
    counts = _placement_counts(shots)
    cells = _of_one_colour([cell for cell, count in counts.items() if count], shots)
    if not cells:  # no layout fits the answers
        return random(shots, rng)
    # By the share that is left, not by the count, or a fleet in the corners would be found last.
    at_first = _opening_counts()
    return rng.choices(cells, [counts[cell] / at_first[cell] for cell in cells])[0]


def density(shots: Shots, rng: Random) -> Cell:
    """The cell under the most placements, counting each ship as if it were alone.

    >>> print(density((), Random(1)))
    5;6
    """
    return _best(_placement_counts(shots), rng)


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

    >>> from naval import parse_layout
    >>> layout = parse_layout("1;1;E;5\\n3;1;E;4\\n5;1;E;3\\n7;1;E;3\\n9;1;E;2").unwrap()
    >>> first_shot = admiral_after([layout] * 3)((), Random(1))
    >>> any(first_shot in ship for ship in layout.ships)
    True
    """
    if isinstance(layouts, Layout):
        raise TypeError("admiral_after takes a list of layouts; put this one in brackets")
    seen = tuple(unwrapped(layouts, "the list of layouts"))
    for layout in seen:
        if not isinstance(unwrapped(layout, "a layout"), Layout):
            raise TypeError(f"expected a Layout, as read_layout gives, not {type(layout).__name__}")
    return Admiral(seen[-REMEMBERED:])


@dataclass(frozen=True)
class Admiral:
    """The shooter `admiral`, with the earlier layouts that it has seen, the oldest first."""

    seen: tuple[Layout, ...] = ()

    def __call__(self, shots: Shots, rng: Random) -> Cell:
        if not shots and not self.seen:  # nothing to work out, so nothing to load
            return rng.choice(_CENTRE)
        from naval.players.admiral import policy

        return policy.admiral(self.seen, shots, rng)


SHOOTERS: Mapping[str, Shooter] = MappingProxyType(
    {
        each.__name__: each
        for each in (random, hunt, parity, scout, density, greedy, master, admiral)
    }
)
NEED_NUMBA = frozenset({"greedy", "master", "admiral"})


def _of_one_colour(cells: Sequence[Cell], shots: Shots) -> Sequence[Cell]:
    """Those of the first shot's colour on the checkerboard; or all, if none is."""
    if not shots:
        return cells
    colour = sum(shots[0].cell) % 2
    return [cell for cell in cells if sum(cell) % 2 == colour] or cells


def _placement_counts(shots: Shots) -> dict[Cell, int]:
    """For each cell not yet tried, the placements on it. Those on an open hit count for more."""
    hit, options = heard(shots)
    wounds = _wounds(shots)
    options &= ~meeting(hit & ~wounds)
    # A group is some options, and what each of them counts for.
    afloat = Counter(ship.bit_count() for ship in _afloat(shots))
    groups = [(options & of_length(length), ships) for length, ships in afloat.items()]
    for wound in map(meeting, members(wounds)):
        on_it = [(group & wound, weight * _LEAD) for group, weight in groups if group & wound]
        groups = on_it + [(group & ~wound, weight) for group, weight in groups if group & ~wound]

    def count(cell: Cell) -> int:
        on_cell = meeting(1 << INDEX[cell])
        return sum(weight * (group & on_cell).bit_count() for group, weight in groups)

    return {cell: count(cell) for cell in unfired(shots)}


@cache
def _opening_counts() -> Mapping[Cell, int]:
    return _placement_counts(())


def _afloat(shots: Shots) -> list[int]:
    """The masks of the ships afloat in one layout that fits the shots."""
    hit, _ = heard(shots)
    return [ship for ship in fitting_layout(shots) or () if ship & ~hit]


def _wounds(shots: Shots) -> int:
    """The hits on those ships. Until one sinks, no layout need be found to tell them."""
    hit, _ = heard(shots)
    return hit & sum(_afloat(shots)) if sinkings(shots) else hit


def _follow_up(shots: Shots, wounds: list[Cell], rng: Random) -> Cell:
    """A cell next to an open hit; one that extends a line of hits if there is any."""
    untried = set(unfired(shots))
    in_line: dict[Cell, bool] = {}
    for row, column in wounds:
        for down, right in DIRECTIONS.values():
            ahead = Cell(row + down, column + right)
            behind = Cell(row - down, column - right)
            if ahead in untried and not in_line.get(ahead):
                in_line[ahead] = behind in wounds
    return _best(in_line, rng) if in_line else random(shots, rng)


def _best(scores: Mapping[Cell, int], rng: Random) -> Cell:
    top = max(scores.values())
    return rng.choice([cell for cell, score in scores.items() if score == top])
