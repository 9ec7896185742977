"""Several strategies against one fleet, side by side."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from escuadra_io.display import Table, Tabular
from fleet.analysis.counts import tally
from fleet.combat import attack, out_of_combat
from fleet.engine.currying import curried
from fleet.engine.named import names_of
from fleet.engine.operators import a_rule, some_strategies
from fleet.lazy import a_finite_fleet
from fleet.ship import Ship
from fleet.strategies import Strategy, dangerous, knockout, weak, worthwhile

USUAL_STRATEGIES = (weak, dangerous(100), dangerous(300), knockout, worthwhile)


class StrategyScore(NamedTuple):
    """What one strategy does to a fleet. A ship that was a wreck already is not knocked out."""

    strategy: Strategy
    attacked: int = 0
    knocked_out: int = 0
    durability: int = 0

    def __repr__(self) -> str:
        from fleet.views.text import score_text

        return score_text(self)


@dataclass(frozen=True, repr=False)
class Comparison(Tabular):
    """The fleet's size and durability before, and a score for each strategy in the order given."""

    attacker: Ship
    ships: int
    durability: int
    scores: tuple[StrategyScore, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """The strategies' names. Two of one name, as lambdas are, are numbered by their place."""
        return names_of([score.strategy for score in self.scores])

    @property
    def best(self) -> StrategyScore:
        """The one that leaves the least durability; the first wins a tie."""
        return min(self.scores, key=lambda score: score.durability)

    @property
    def tied(self) -> tuple[StrategyScore, ...]:
        """Those that share the first place, or none if the best is alone in it."""
        least = self.best.durability
        first = tuple(score for score in self.scores if score.durability == least)
        return first if len(first) > 1 else ()

    @property
    def backfires(self) -> bool:
        """Whether even the best leaves the fleet with more durability than it had."""
        return self.best.durability > self.durability

    def __iter__(self) -> Iterator[StrategyScore]:
        return iter(self.scores)

    def _table(self) -> Table:
        from fleet.views.text import comparison_table

        return comparison_table(self)


@curried(strategies=some_strategies, fleet=a_finite_fleet)
def compare(attacker: Ship, strategies: Iterable[Strategy], fleet: Iterable[Ship]) -> Comparison:
    """Every strategy's mission, in one pass over the fleet.

    >>> from fleet import SHIPS, VADER, knockout, weak
    >>> compare(VADER, [weak, knockout], SHIPS).best
    StrategyScore(weak, attacked=7, knocked_out=3, durability=...)
    """
    totals = [_Total(strategy, a_rule(strategy)) for strategy in strategies]
    ships = 0
    durability = 0
    for ship, times in tally(fleet, "comparing strategies"):
        ships += times
        durability += times * ship.durability
        picking = [total for total in totals if total.picks(attacker, ship)]
        if not picking:
            continue
        after = attack(attacker, ship)  # the same, whichever strategy picks it
        for total in picking:
            total.attacked += times
            total.harm += times * (ship.durability - after.durability)
            if out_of_combat(after) and not out_of_combat(ship):
                total.knocked_out += times
    scores = (
        StrategyScore(total.strategy, total.attacked, total.knocked_out, durability - total.harm)
        for total in totals
    )
    return Comparison(attacker, ships, durability, tuple(scores))


@dataclass(slots=True)
class _Total:
    """What a strategy has done so far. It changes in place: a copy for each ship is slow."""

    strategy: Strategy
    picks: Strategy  # the same, with its answers checked
    attacked: int = 0
    knocked_out: int = 0
    harm: int = 0
