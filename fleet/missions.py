"""Missions, and the choice between strategies."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from escuadra_io.pure.display import Table, Tabular
from fleet.combat import activate, out_of_combat, struck_by
from fleet.engine.names import name_of
from fleet.lazy import Fleet, tally
from fleet.ship import Ship, a_ship
from fleet.strategies import Strategy, a_strategy


def total_durability(fleet: Iterable[Ship]) -> int:
    return sum(ship.durability * times for ship, times in tally(fleet, "total_durability"))


def mission(attacker: Ship, strategy: Strategy, fleet: Iterable[Ship]) -> Fleet:
    """The fleet after the attacker has attacked the ships that the strategy picks. It is lazy."""
    charged = activate(a_ship(attacker, "the attacker"))  # the same against every target
    picks = a_strategy(strategy)
    return Fleet(fleet).map(
        lambda ship: struck_by(charged, ship) if picks(attacker, ship) else ship
    )


class Score(NamedTuple):
    """What one strategy does to a fleet. A ship that was a wreck already is not knocked out."""

    strategy: Strategy
    attacked: int = 0
    knocked_out: int = 0
    durability: int = 0

    def __repr__(self) -> str:
        counts = f"attacked={self.attacked}, knocked_out={self.knocked_out}"
        return f"Score({name_of(self.strategy)}, {counts}, durability={self.durability})"


def _scored(score: Score, attacker: Ship, charged: Ship, ship: Ship, times: int) -> Score:
    chosen = bool(score.strategy(attacker, ship))
    after = struck_by(charged, ship) if chosen else ship
    return Score(
        score.strategy,
        score.attacked + times * chosen,
        score.knocked_out + times * (out_of_combat(after) and not out_of_combat(ship)),
        score.durability + times * after.durability,
    )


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
        fleet = f"{self.ships:,} ship{'s' * (self.ships != 1)} of durability {self.durability:,}"
        return Table(
            f"{self.attacker.name} against {fleet}",
            ("strategy", "attacked", "knocked out", "durability left", "change"),
            [(name_of(s.strategy), *s[1:], s.durability - self.durability) for s in self],
            f"Best strategy: {name_of(self.best.strategy)}",
        )


def compare(attacker: Ship, strategies: Iterable[Strategy], fleet: Iterable[Ship]) -> Comparison:
    """Every strategy's mission, in one pass over the fleet."""
    charged = activate(a_ship(attacker, "the attacker"))
    if not isinstance(strategies, Iterable):
        raise TypeError(f"the strategies come in a list, such as [{name_of(strategies)}, knockout]")
    if not (scores := [Score(a_strategy(strategy)) for strategy in strategies]):
        raise ValueError("there must be at least one strategy to choose from")
    ships = durability = 0
    for ship, times in tally(fleet, "comparing strategies"):
        ships, durability = ships + times, durability + times * ship.durability
        scores = [_scored(score, attacker, charged, ship, times) for score in scores]
    return Comparison(attacker, ships, durability, tuple(scores))


def best_strategy(
    attacker: Ship, strategies: Iterable[Strategy], fleet: Iterable[Ship]
) -> Strategy:
    """The strategy that leaves the fleet the least durability; the first wins a tie."""
    return compare(attacker, strategies, fleet).best.strategy


def best_mission(attacker: Ship, strategies: Iterable[Strategy], fleet: Iterable[Ship]) -> Fleet:
    """The mission with the best of the strategies."""
    fleet = Fleet(fleet)
    return mission(attacker, best_strategy(attacker, strategies, fleet), fleet)
