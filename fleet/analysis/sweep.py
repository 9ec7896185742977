"""One number varied over a range: a strategy's threshold, or a stat of the attacker."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from escuadra_io.display import Table, Tabular
from escuadra_io.words import _
from fleet.analysis.compare import Comparison, compare
from fleet.analysis.labels import names_of
from fleet.engine.named import name_of, needs
from fleet.engine.operators import NamedStrategy, some_strategies
from fleet.lazy import Fleet, finite
from fleet.ship import Ship, a_ship
from fleet.strategies import Strategies, Strategy

MOST_VALUES = 10_000
_STATS = ("durability", "shield", "attack")
_NO_THRESHOLD = (
    "a sweep of a threshold takes a function from a number to a strategy, such as dangerous; "
    'to vary the attacker instead, add stat="attack"'
)


class SweepPoint(NamedTuple):
    """A value, the best strategy there, and the durability that it leaves."""

    value: float
    strategy: Strategy
    durability: int


@dataclass(frozen=True, repr=False)
class Sweep(Tabular):
    """A comparison for each value. `over` is "threshold" or the stat; `names` name the curves."""

    over: str
    names: tuple[str, ...]
    values: tuple[float, ...]
    comparisons: tuple[Comparison, ...]

    @property
    def curves(self) -> tuple[tuple[int, ...], ...]:
        """For each strategy, the durability that it leaves at each value."""
        rows = ([score.durability for score in each] for each in self.comparisons)
        return tuple(zip(*rows, strict=True))

    @property
    def best(self) -> SweepPoint:
        """Where the least durability is left; the first value wins a tie."""
        points = (
            SweepPoint(value, each.best.strategy, each.best.durability)
            for value, each in zip(self.values, self.comparisons, strict=True)
        )
        return min(points, key=lambda point: point.durability)

    def _table(self) -> Table:
        return _table(self)


def sweep(
    attacker: Ship,
    strategies: Callable[..., Any] | Strategies,
    fleet: Iterable[Ship],
    values: Iterable[float],
    stat: str | None = None,
) -> Sweep:
    """The durability left at each value of a threshold or, with `stat`, of the attacker's stat.

    For a threshold, give a function from the number to a strategy, such as `dangerous`.
    For a stat, give a strategy or several.

    >>> from fleet import SHIPS, VADER, X_WING, dangerous, weak
    >>> sweep(VADER, dangerous, SHIPS, range(0, 600, 100)).best
    SweepPoint(value=0, strategy=dangerous(0), durability=...)
    >>> sweep(VADER, weak, [X_WING], [0, 200, 500], stat="attack").curves
    ((350, 225, 0),)
    """
    attacker = a_ship(attacker, "the attacker")
    fleet = finite(Fleet(fleet), "comparing strategies")
    numbers = _some_values(values)
    if stat is None:
        comparisons = [compare(attacker, [_at_threshold(strategies, n)], fleet) for n in numbers]
        name = "strategy" if name_of(strategies) == "<lambda>" else name_of(strategies)
        return Sweep("threshold", (name,), numbers, tuple(comparisons))
    if stat not in _STATS:
        raise ValueError(f"the stat is one of {', '.join(_STATS)}, not {stat!r}")
    choices = some_strategies([strategies] if callable(strategies) else strategies)
    attackers = [Ship._make((attacker._asdict() | {stat: n}).values()) for n in numbers]
    comparisons = [compare(each, choices, fleet) for each in attackers]
    return Sweep(stat, names_of(choices), numbers, tuple(comparisons))


def _some_values(values: Iterable[float]) -> tuple[float, ...]:
    rule = "the values are numbers, such as range(0, 500, 10)"
    if not isinstance(values, Iterable):
        raise TypeError(f"{rule}, not {values!r}")
    numbers = tuple(islice(values, MOST_VALUES + 1))
    for number in numbers:
        if not isinstance(number, Real | float):
            raise TypeError(f"{rule}, and {number!r} is not one")
        if not -inf < number < inf:
            raise ValueError(f"the values must be finite, and one is {number}")
    if not 0 < len(numbers) <= MOST_VALUES:
        raise ValueError(f"a sweep takes from 1 to {MOST_VALUES:,} values")
    return numbers


def _at_threshold(make: object, threshold: float) -> Strategy:
    # A named strategy takes the number before its two ships. Any other function takes it alone.
    if not callable(make) or len(needs(make)) != (3 if isinstance(make, NamedStrategy) else 1):
        raise TypeError(_NO_THRESHOLD)
    strategy: Strategy = make(threshold)
    if not callable(strategy):
        raise TypeError(_NO_THRESHOLD)
    return strategy


def _table(sweep: Sweep) -> Table:
    """A row for each value, and a column for each strategy."""
    first = sweep.comparisons[0]
    value, strategy, least = sweep.best
    there = sweep.comparisons[sweep.values.index(value)]
    name = there.names[[score.strategy for score in there].index(strategy)]
    over = _("threshold") if sweep.over == "threshold" else _(sweep.over)
    title = _("Durability left of {before:,} by {attacker}")
    summary = _("Least: {least:,}, first at {over} {value}, by {strategy}")
    return Table(
        title.format(before=first.durability, attacker=first.attacker.name),
        (over, *sweep.names),
        list(zip(map(str, sweep.values), *sweep.curves, strict=True)),
        summary.format(least=least, over=over, value=value, strategy=name),
        numbers={over},
    )
