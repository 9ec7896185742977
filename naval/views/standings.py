"""The outcome of a tournament, for the REPL, a notebook, a CSV file and a plot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isnan
from typing import TYPE_CHECKING

from escuadra_io.pure.display import Table, counted
from escuadra_io.pure.problems import printable
from naval.players.scores import FORFEIT, Record, Standing, endings, standings
from naval.views.plots.standings import standings_picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FIGURES = ("mean shots", "median", "worst", "ms/move", "behind leader", "wins duel")
_FORFEITS_SHOWN = 3


@dataclass(frozen=True, repr=False)
class Standings:
    """`standings[name]` is a shooter's row of the table; iterating gives the rows, best first.

    >>> records = {"slow": Record(bytes([60, 70]), 1, ()), "fast": Record(bytes([40, 44]), 1, ())}
    >>> table = Standings(records, games=[1, 2], seed=0, layouts="uniform")
    >>> [row.shooter for row in table], table["slow"].worst
    (['fast', 'slow'], 70)
    """

    _records: Mapping[str, Record]
    games: Sequence[int]  # the numbers of the games played, from 1
    seed: int
    layouts: str
    stopped: str = ""  # why the run ended early, if it did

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

    def plot(self) -> "Figure":
        """The distributions, and the share of games finished by each shot."""
        finished = {name: endings(self._records[name])[:-1].tolist() for name in self._rows}
        return standings_picture(finished)

    def __repr__(self) -> str:
        return "\n".join([self._table().text(), "", *self._notes()])

    def _repr_html_(self) -> str:
        return self._table(footer=list(self._notes())).html()

    def _table(self, footer: Sequence[str] = ()) -> Table:
        rows = [_cells(row, leads=place == 1) for place, row in enumerate(self, 1)]
        return Table("", ("shooter", *_FIGURES), rows, footer, numbers=_FIGURES)

    def _notes(self) -> Iterator[str]:
        games = counted(len(self.games), "game")
        stopped = f" ({self.stopped})" if self.stopped else ""
        yield f"{games} on {self.layouts} layouts, seed {self.seed}{stopped}."
        yield "± is a 95% interval; the last two columns are against the leader."
        for row in self:
            if row.forfeits:
                yield from _forfeit_notes(row)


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


def _forfeit_notes(row: Standing) -> Iterator[str]:
    lost = counted(len(row.forfeits), "game")
    yield f"{printable(row.shooter)} forfeited {lost}; a forfeit counts as {FORFEIT} shots:"
    for game, seed, reason in row.forfeits[:_FORFEITS_SHOWN]:
        yield f"  game {game} {printable(reason)}; repeat with --games 1 --seed {seed}"
