"""The outcome of a tournament, for the REPL, a notebook, a CSV file and a plot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from math import isnan
from typing import TYPE_CHECKING

from escuadra_io.pure.problems import printable
from naval.players.scores import FORFEIT, Record, Standing, endings, standings
from naval.views.plots import standings_picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HEADER = ("shooter", "mean shots", "median", "worst", "ms/move", "behind leader", "wins duel")
_FORFEITS_SHOWN = 3


@dataclass(frozen=True, repr=False)
class Standings:
    """`standings[name]` is a shooter's row of the table; iterating gives the rows, best first."""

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

    def _cells(self) -> Iterator[tuple[str, ...]]:
        yield _HEADER
        for place, row in enumerate(self):
            yield (
                printable(row.shooter),
                str(row.shots),
                f"{row.median:g}",
                str(row.worst),
                "-" if isnan(row.seconds_per_move) else f"{1000 * row.seconds_per_move:.3f}",
                str(row.behind) if place else "-",
                f"{row.duel:.1%}" if place else "-",
            )

    def _notes(self) -> Iterator[str]:
        stopped = f" ({self.stopped})" if self.stopped else ""
        games = f"{len(self.games):,} game{'s' * (len(self.games) != 1)}"
        yield f"{games} on {self.layouts} layouts, seed {self.seed}{stopped}."
        yield "± is a 95% interval; the last two columns are against the leader."
        for row in self:
            if row.forfeits:
                lost = f"{len(row.forfeits):,} of them, each counted as {FORFEIT} shots"
                yield f"{printable(row.shooter)} forfeited {lost}:"
            for game, seed, reason in row.forfeits[:_FORFEITS_SHOWN]:
                yield f"  game {game} {printable(reason)}; repeat with --games 1 --seed {seed}"

    def __repr__(self) -> str:
        rows = list(self._cells())
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = (
            "  ".join([name.ljust(first), *map(str.rjust, row, widths)]) for name, *row in rows
        )
        return "\n".join([*lines, "", *self._notes()])

    def _repr_html_(self) -> str:
        rows = (
            "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
            for row in self._cells()
            for tag in ["th" if row is _HEADER else "td"]
        )
        notes = "<br>".join(map(escape, self._notes()))
        return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table><p>{notes}</p>"
