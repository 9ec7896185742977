"""Several strategies against one fleet, side by side."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from escuadra_io.pure.display import Table, Tabular
from fleet.combat import activate, hit, out_of_combat
from fleet.engine.checks import accepts, some_strategies
from fleet.lazy import tally
from fleet.ship import Ship, an_attacker
from fleet.strategies import Strategy


class Score(NamedTuple):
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
    scores: tuple[Score, ...]

    @property
    def best(self) -> Score:
        """The one that leaves the least durability; the first wins a tie."""
        return min(self.scores, key=lambda score: score.durability)

    def __iter__(self) -> Iterator[Score]:
        return iter(self.scores)

    def _table(self) -> Table:
        from fleet.views.tables import comparison_table

        return comparison_table(self)


@accepts(attacker=an_attacker, strategies=some_strategies)
def compare(attacker: Ship, strategies: Iterable[Strategy], fleet: Iterable[Ship]) -> Comparison:
    """Every strategy's mission, in one pass over the fleet.

    >>> from fleet import SHIPS, VADER, knockout, weak
    >>> compare(VADER, [weak, knockout], SHIPS).best
    Score(weak, attacked=7, knocked_out=3, durability=...)
    """
    charged = activate(attacker)
    scores = [Score(strategy) for strategy in strategies]
    ships = 0
    durability = 0
    for ship, times in tally(fleet, "comparing strategies"):
        ships += times
        durability += times * ship.durability
        scores = [_scored(score, attacker, charged, ship, times) for score in scores]
    return Comparison(attacker, ships, durability, tuple(scores))


def _scored(score: Score, attacker: Ship, charged: Ship, ship: Ship, times: int) -> Score:
    """The score after meeting this ship so many times. `charged` has used its power."""
    strategy, attacked, knocked_out, durability = score
    if not strategy(attacker, ship):
        return Score(strategy, attacked, knocked_out, durability + times * ship.durability)
    after = hit(charged, activate(ship))
    if out_of_combat(after) and not out_of_combat(ship):
        knocked_out += times
    return Score(strategy, attacked + times, knocked_out, durability + times * after.durability)
