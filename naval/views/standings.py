"""The outcome of a tournament, for the REPL, a notebook, a CSV file and a plot."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import accumulate
from math import isnan
from typing import TYPE_CHECKING

from escuadra_io.display import Table
from escuadra_io.figures import literal, new_figure
from escuadra_io.problems import printable
from escuadra_io.words import N_, _, ngettext
from naval.board import CELLS
from naval.players.scores import (
    FORFEIT,
    Estimate,
    Scorecard,
    Standing,
    endings,
    learning_curve,
    standings,
)
from naval.sitting.rules import NO_RULES, Rules, labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FIGURES = (
    N_("mean shots"),
    N_("median"),
    N_("worst"),
    N_("ms/move"),
    N_("behind leader"),
    N_("wins duel"),
)
_FORFEITS_SHOWN = 3
_PLACES_SHOWN = (1, 2, 3, 4, 5, 10, 20, 50, 100, 200, 500)

Repeat = Callable[[str, int, str], str]
"""From a shooter, a game and its kind of foul if any, what to type to play it again; or nothing."""


@dataclass(frozen=True, repr=False)
class Standings:
    """`standings[name]` is a shooter's row of the table; iterating gives the rows, best first.

    >>> slow, fast = Scorecard(bytes([60, 70]), 1, ()), Scorecard(bytes([40, 44]), 1, ())
    >>> records = {"slow": slow, "fast": fast}
    >>> table = Standings(records, games=[1, 2], seed=0, layouts="uniform")
    >>> [row.shooter for row in table], table["slow"].worst
    (['fast', 'slow'], 70)
    """

    _records: Mapping[str, Scorecard]
    games: Sequence[int]  # the numbers of the games played, from 1
    seed: int
    layouts: str
    stopped: str = ""  # why the run ended early, if it did
    series: int = 1  # a shooter that learns starts afresh after so many games
    rules: Rules = NO_RULES
    _repeat: Repeat | None = None

    @cached_property
    def _rows(self) -> Mapping[str, Standing]:
        return {row.shooter: row for row in standings(self._records)}

    def __iter__(self) -> Iterator[Standing]:
        return iter(self._rows.values())

    def __getitem__(self, shooter: str) -> Standing:
        return self._rows[shooter]

    @property
    def shots(self) -> dict[str, list[int]]:
        """Each shooter's shots, in the order of `games`."""
        return {name: list(record.shots) for name, record in self._records.items()}

    def worst_game(self, shooter: str) -> int:
        """The number of the first game that took it the most shots, for `replay`."""
        return self.games[self._records[shooter].shots.index(self[shooter].worst)]

    def curve(self, shooter: str) -> dict[int, Estimate]:
        """Its shots in game 1 of a series, in game 2, and so on."""
        return learning_curve(self._records[shooter], self.games, self.series)

    def plot(self) -> "Figure":
        """The distributions, the share of games finished by each shot, and any series' curves."""
        finished = {name: endings(self._records[name])[:-1].tolist() for name in self._rows}
        return _picture(finished, self._curves())

    def __repr__(self) -> str:
        tables = [self._table().text(), *(table.text() for table in self._curve_table())]
        return "\n\n".join([*filter(None, tables), "\n".join(self._notes())])

    def _repr_html_(self) -> str:
        tables = "".join(table.html() for table in (self._table(), *self._curve_table()))
        notes = escape("\n".join(self._notes()))
        return f'{tables}<pre style="white-space: pre-wrap">{notes}</pre>'

    def _table(self) -> Table:
        rows = [_cells(row, leads=place == 1) for place, row in enumerate(self, 1)]
        figures = [_(heading) for heading in _FIGURES]
        return Table("", (_("shooter"), *figures), rows, numbers=figures)

    def _curves(self) -> dict[str, dict[int, Estimate]]:
        return {name: self.curve(name) for name in self._rows} if self.series > 1 else {}

    def _curve_table(self) -> Iterator[Table]:
        curves = self._curves()
        if not curves:
            return
        played = next(iter(curves.values()))
        places = [place for place in played if place in (*_PLACES_SHOWN, max(played))]
        rows = [(place, *(str(curve[place]) for curve in curves.values())) for place in places]
        names = [printable(name) for name in curves]
        title = _("Mean shots by game of the series")
        yield Table(title, (_("game"), *names), rows, numbers=names)

    def _notes(self) -> Iterator[str]:
        stopped = f" ({self.stopped})" if self.stopped else ""
        yield printable(f"{self._played()}{stopped}.")
        if self.rules:
            yield _("House rules: {rules}.").format(rules=labels(self.rules))
        yield _("± is a 95% interval; the last two columns are against the leader.")
        for row in self:
            game = self.worst_game(row.shooter)
            if row.forfeits:
                yield from self._forfeit_notes(row)
            elif self._repeat and (again := self._repeat(row.shooter, game, "")):
                worst = _("The worst game of {shooter} took {count} shots:")
                yield worst.format(shooter=printable(row.shooter), count=row.worst)
                yield f"    {again}"

    def _forfeit_notes(self, row: Standing) -> Iterator[str]:
        name, count = printable(row.shooter), len(row.forfeits)
        yield ngettext(
            "{shooter} forfeited {count:,} game; a forfeit counts as {shots} shots:",
            "{shooter} forfeited {count:,} games; a forfeit counts as {shots} shots:",
            count,
        ).format(shooter=name, count=count, shots=FORFEIT)
        seen = set()
        for lost in row.forfeits[:_FORFEITS_SHOWN]:
            reason = printable(lost.reason)
            yield "  " + _("game {game} {reason}").format(game=lost.game, reason=reason)
            if lost.traceback not in seen:
                seen.add(lost.traceback)
                yield from (f"    | {printable(line)}" for line in lost.traceback.splitlines())
            if self._repeat:
                yield f"    {self._repeat(row.shooter, lost.game, lost.kind)}"
        if row.forfeits[-1].kind == "dropped":
            yield f"{name} {row.forfeits[-1].reason}."

    def _played(self) -> str:
        count = len(self.games)
        played = ngettext(
            "{count:,} game on {layouts} layouts, seed {seed}",
            "{count:,} games on {layouts} layouts, seed {seed}",
            count,
        )
        if self.series > 1:
            played = ngettext(
                "{count:,} game in series of {series} on {layouts} layouts, seed {seed}",
                "{count:,} games in series of {series} on {layouts} layouts, seed {seed}",
                count,
            )
        return played.format(count=count, series=self.series, layouts=self.layouts, seed=self.seed)


def _cells(row: Standing, leads: bool) -> tuple[str, ...]:
    milliseconds = 1000 * row.seconds_per_move
    return (
        printable(row.shooter),
        str(row.shots),
        f"{row.median:g}",
        str(row.worst),
        "-" if isnan(milliseconds) else f"{milliseconds:.3f}",
        "-" if leads else str(row.behind),
        "-" if leads else f"{row.duel:.1%}",
    )


def _picture(
    shares_by_shooter: Mapping[str, Sequence[float]], curves: Mapping[str, Mapping[int, Estimate]]
) -> "Figure":
    """From each shooter's share of games that ended on shot 0, 1, 2..., and its curve, if any."""
    panels = 3 if curves else 2
    figure = new_figure(14 if curves else 11, 4.2)
    spread = figure.add_subplot(1, panels, 1)
    finished = figure.add_subplot(1, panels, 2, sharex=spread)
    if curves:
        _draw_curves(figure.add_subplot(1, panels, 3), curves)
    lines = []
    for shares in shares_by_shooter.values():
        spread.step(range(len(shares)), shares, where="mid")
        lines += finished.step(range(len(shares)), list(accumulate(shares)), where="post")
    spread.set(title=_("Games that end on shot n"), xlabel="n", xlim=(15, len(CELLS) + 1))
    finished.set(title=_("Games finished by shot n"), xlabel="n")
    # The labels are passed by hand, as matplotlib hides those that start with an underscore.
    finished.legend(lines, map(literal, shares_by_shooter), loc="best")
    for axes in spread, finished:
        axes.yaxis.set_major_formatter(lambda share, place: f"{100 * share:g}%")
        axes.grid(alpha=0.3)
    return figure


def _draw_curves(axes: "Axes", curves: Mapping[str, Mapping[int, Estimate]]) -> None:
    for curve in curves.values():
        places = list(curve)
        (line,) = axes.plot(places, [shots.mean for shots in curve.values()], marker=".")
        low = [shots.mean - shots.margin for shots in curve.values()]
        high = [shots.mean + shots.margin for shots in curve.values()]
        axes.fill_between(places, low, high, color=line.get_color(), alpha=0.15, linewidth=0)
    axes.set(title=_("Mean shots through a series (95% bands)"), xlabel=_("game of the series"))
    axes.locator_params(axis="x", integer=True)
    axes.grid(alpha=0.3)
