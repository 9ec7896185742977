"""Any shooter, in a game where ships lie apart, sunk ships are shown, or shots come in salvos.

A salvo is chosen a shot at a time, each as if the earlier ones had been answered.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from random import Random

from naval.board import Cell, Outcome, Ship, Shot, Shots, unfired
from naval.players.shooters import SHOOTERS, Admiral, Shooter, admiral, greedy, master
from naval.solver.deduction import around, fitting_layout, sunk_apart


def next_shots(
    shooter: Shooter,
    shots: Shots,
    rng: Random,
    size: int = 1,
    apart: bool = False,
    wrecks: Sequence[Ship] = (),
) -> tuple[Cell, ...]:
    """So many cells to fire at together. `wrecks` are the sunk ships that were shown.

    >>> from naval.players.shooters import hunt
    >>> in_a_corner = (Shot(Cell(1, 1), Outcome.HIT),)
    >>> print(*sorted(next_shots(hunt, in_a_corner, Random(1), size=2)))
    1;2 2;1
    """
    rules_tell_more = bool(shots) and (apart or bool(wrecks))
    if size == 1 and not rules_tell_more:
        return (shooter(shots, rng),)
    known = _with_water(shots) if apart else shots
    if shooter is greedy or shooter is master:
        from naval.players.master import policy as exact

        cells = exact.salvo(shooter is master, known, rng, "apart" if apart else "uniform", wrecks)
    elif shooter is admiral or isinstance(shooter, Admiral):
        from naval.players.admiral import policy

        seen = shooter.seen if isinstance(shooter, Admiral) else ()
        cells = policy.salvo(seen, known, rng, apart, wrecks)
    elif shooter in SHOOTERS.values():
        cells = _as_if_missing(shooter, _wrecks_first(known, wrecks) if wrecks else known, rng)
    else:
        cells = _as_if_missing(shooter, known, rng)
    water = (cell for cell, _ in known if cell in unfired(shots))  # when nothing else is left
    return tuple(islice(chain(cells, water), size))


def _as_if_missing(shooter: Shooter, shots: Shots, rng: Random) -> Iterator[Cell]:
    """For a shooter that gives no odds: each of its shots misses, if any layout allows that."""
    while unfired(shots):
        cell = shooter(shots, rng)
        yield cell
        if cell in unfired(shots):  # a bad shot is for the game to refuse
            stories = [(*shots, Shot(Cell(*cell), outcome)) for outcome in Outcome]
            shots = next(filter(fitting_layout, stories), stories[0])


def _with_water(shots: Shots) -> Shots:
    """With a miss on each cell round a sunk ship. The latest shot stays the last."""
    water = set(chain.from_iterable(map(around, sunk_apart(shots))))
    misses = [Shot(cell, Outcome.MISS) for cell in unfired(shots) if cell in water]
    return (*shots[:-1], *misses, *shots[-1:])


def _wrecks_first(shots: Shots, wrecks: Sequence[Ship]) -> Shots:
    """As if the wrecks had been sunk one by one, which leaves little doubt of their cells.

    Misses of the first shot's colour go before them, as `parity` takes its colour from there.
    """
    place = {cell: number for number, ship in enumerate(wrecks) for cell in ship}

    def turn(shot: Shot) -> int:
        same_colour = (sum(shot.cell) + sum(shots[0].cell)) % 2 == 0
        leads = same_colour and shot.outcome == Outcome.MISS
        return -1 if leads else place.get(shot.cell, len(wrecks))

    return tuple(sorted(shots, key=turn))
