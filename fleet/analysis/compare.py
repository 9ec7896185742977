"""Several strategies against one fleet, side by side: as a record, a table and a picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from escuadra_io.display import Table, Tabular
from escuadra_io.figures import new_figure
from escuadra_io.problems import printable
from escuadra_io.words import _, ngettext, speaking
from fleet.analysis.labels import Scale, a_language, brief, label, names_of, number_ticks
from fleet.combat import attack, out_of_combat
from fleet.engine.currying import curried
from fleet.engine.named import name_of
from fleet.engine.operators import a_strategy, picks, some_strategies
from fleet.lazy import Ships, tally
from fleet.ship import Ship, a_ship
from fleet.strategies import Strategies, Strategy, dangerous, knockout, weak, worthwhile

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

USUAL_STRATEGIES = (weak, dangerous(100), dangerous(300), knockout, worthwhile)


class StrategyScore(NamedTuple):
    """What one strategy does to a fleet. A ship that was a wreck already is not knocked out."""

    strategy: Strategy
    attacked: int = 0
    knocked_out: int = 0
    durability: int = 0

    def __repr__(self) -> str:
        counts = f"attacked={self.attacked}, knocked_out={self.knocked_out}"
        return printable(
            f"StrategyScore({name_of(self.strategy)}, {counts}, durability={self.durability})"
        )

    def with_attack(self, before: Ship, after: Ship, times: int) -> "StrategyScore":
        knocked_out = out_of_combat(after) and not out_of_combat(before)
        return StrategyScore(
            self.strategy,
            self.attacked + times,
            self.knocked_out + times * knocked_out,
            self.durability + times * (after.durability - before.durability),
        )


@dataclass(frozen=True, repr=False)
class Comparison(Tabular):
    """The fleet's size and durability before, and a score for each strategy in the order given."""

    attacker: Ship
    ships: int
    durability: int
    scores: tuple[StrategyScore, ...]
    lang: str | None = field(default=None, compare=False)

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

    def plot(self, *, lang: str | None = None) -> "Figure":
        """Bars of the ships attacked and knocked out, the durability taken and the gap to the best.

        It is in the comparison's own language, unless `lang` says otherwise.
        """
        with speaking(a_language(lang or self.lang)):
            return _figure(self)

    def __iter__(self) -> Iterator[StrategyScore]:
        return iter(self.scores)

    def _table(self) -> Table:
        return _table(self)

    def __repr__(self) -> str:
        with speaking(a_language(self.lang)):
            return self._table().text()

    def _repr_html_(self) -> str:
        with speaking(a_language(self.lang)):
            return self._table().html()


@curried
def compare(
    attacker: Ship, strategies: Strategies, fleet: Ships, *, lang: str | None = None
) -> Comparison:
    """Every strategy's mission, in one pass over the fleet. With `lang="es"` it prints in Spanish.

    >>> from fleet import SHIPS, VADER, knockout, weak
    >>> compare(VADER, [weak, knockout], SHIPS).best
    StrategyScore(weak, attacked=7, knocked_out=3, durability=...)
    """
    attacker = a_ship(attacker, "the attacker")
    lang = lang and a_language(lang)
    changes = [StrategyScore(strategy) for strategy in some_strategies(strategies)]
    rules = [a_strategy(score.strategy) for score in changes]
    ships = 0
    durability = 0
    for ship, times in tally(fleet, "comparing strategies"):
        ships += times
        durability += times * ship.durability
        picking = [place for place, rule in enumerate(rules) if picks(rule, attacker, ship)]
        after = attack(attacker, ship) if picking else ship  # the same, whichever picks it
        for place in picking:
            changes[place] = changes[place].with_attack(ship, after, times)
    scores = (score._replace(durability=durability + score.durability) for score in changes)
    return Comparison(attacker, ships, durability, tuple(scores), lang)


def _table(comparison: Comparison) -> Table:
    def row(name: str, score: StrategyScore) -> tuple[object, ...]:
        change = score.durability - comparison.durability
        return name, score.attacked, score.knocked_out, score.durability, change

    attacker, ships = comparison.attacker.name, comparison.ships
    title = ngettext(
        "{attacker} against {ships:,} ship of durability {durability:,}",
        "{attacker} against {ships:,} ships of durability {durability:,}",
        ships,
    )
    return Table(
        title.format(attacker=attacker, ships=ships, durability=comparison.durability),
        (_("strategy"), _("attacked"), _("knocked out"), _("durability left"), _("change")),
        list(map(row, comparison.names, comparison)),
        list(_remarks(comparison)),
    )


def _remarks(comparison: Comparison) -> Iterator[str]:
    least = comparison.best.durability
    named = zip(comparison.names, comparison, strict=True)
    best = [name for name, score in named if score.durability == least]
    if comparison.tied:
        *others, last = best
        tie = _("{others} and {last} tie; the first is taken")
        yield tie.format(others=", ".join(others), last=last)
    if comparison.backfires:
        warning = _("Even the best leaves the enemy stronger, by {gain:,}: better not to attack")
        yield warning.format(gain=comparison.best.durability - comparison.durability)
    yield _("Best strategy: {name}").format(name=best[0])


def _figure(comparison: Comparison) -> "Figure":
    least = comparison.best.durability
    panels = {
        _("Ships attacked"): [score.attacked for score in comparison],
        _("Ships knocked out"): [score.knocked_out for score in comparison],
        _("Durability taken"): [comparison.durability - score.durability for score in comparison],
        _("Short of the best by"): [score.durability - least for score in comparison],
    }
    best = "tab:red" if comparison.backfires else "tab:green"
    colours = [best if score.durability == least else "tab:gray" for score in comparison]
    figure = new_figure(11, 1.8 + 0.42 * len(colours))
    row = figure.subplots(1, len(panels), sharey=True)
    for axes, (title, values) in zip(row, panels.items(), strict=True):
        _bars(axes, title, values, colours)
    row[0].set_yticks(range(len(colours)), list(map(label, comparison.names)))
    row[0].invert_yaxis()
    totals = _("Durability: {} before, {} after").format(brief(comparison.durability), brief(least))
    figure.suptitle(f"{matchup(comparison)}; {_verdict(comparison)}\n{totals}")
    return figure


def _bars(axes: "Axes", title: str, values: Sequence[int], colours: Sequence[str]) -> None:
    """Each number stands to the right of its bar and of zero, where nothing crosses it."""
    low, high = min(0, *values), max(0, *values)
    span = max(high - low, 1)
    scale = Scale.of([span])
    axes.barh(range(len(values)), list(map(scale, values)), color=colours)
    for place, value in enumerate(values):
        axes.text(scale(max(value, 0)), place, f" {brief(value)}", va="center")
    room = 0.4 if span < 10**5 else 1  # for the number at the end of the longest bar
    axes.set(title=title, xlim=(scale(low), scale(high) + room * scale(span)))
    axes.axvline(0, color="black", linewidth=0.8)
    axes.locator_params("x", nbins=4, integer=True, min_n_ticks=1)
    number_ticks(axes.xaxis)
    if scale.exponent:
        axes.set_xlabel(scale.titled(_("Amount")))


def matchup(comparison: Comparison) -> str:
    ships = comparison.ships
    title = ngettext("{attacker} against {ships} ship", "{attacker} against {ships} ships", ships)
    return title.format(attacker=label(comparison.attacker.name), ships=brief(ships))


def _verdict(comparison: Comparison) -> str:
    if comparison.backfires:
        return _("even the best, in red, leaves them stronger")
    if comparison.tied:
        return _("{count} strategies tie for the best, in green").format(count=len(comparison.tied))
    return _("the best strategy in green")
