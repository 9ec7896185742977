"""The outcome of a tournament, for the REPL, a notebook, a CSV file and a plot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import isnan
from typing import TYPE_CHECKING, NamedTuple

from escuadra_io.display import Table, counted
from escuadra_io.problems import printable
from naval.players.scores import (
    FORFEIT,
    Estimate,
    Record,
    Standing,
    endings,
    learning_curve,
    standings,
)
from naval.views.plots.standings import standings_picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FIGURES = ("mean shots", "median", "worst", "ms/move", "behind leader", "wins duel")
_FORFEITS_SHOWN = 3
_PLACES_SHOWN = (1, 2, 3, 4, 5, 10, 20, 50, 100, 200, 500)


class Replay(NamedTuple):
    """The command that shows a shooter's games again, before and after the game's number."""

    start: str
    flags: str
    users_own: bool

    def command(self, game: int) -> str:
        return printable(f"{self.start} --game {game} {self.flags}".rstrip())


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
    series: int = 1  # a shooter that learns starts afresh after so many games
    _replays: Mapping[str, Replay] = field(default_factory=dict)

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
        return standings_picture(finished, self._curves())

    def __repr__(self) -> str:
        tables = [self._table().text(), *(table.text() for table in self._curve_table())]
        return "\n\n".join([*filter(None, tables), "\n".join(self._notes())])

    def _repr_html_(self) -> str:
        tables = [self._table(footer=list(self._notes())), *self._curve_table()]
        return "".join(table.html() for table in tables)

    def _table(self, footer: Sequence[str] = ()) -> Table:
        rows = [_cells(row, leads=place == 1) for place, row in enumerate(self, 1)]
        return Table("", ("shooter", *_FIGURES), rows, footer, numbers=_FIGURES)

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
        yield Table("Mean shots by game of the series", ("game", *names), rows, numbers=names)

    def _notes(self) -> Iterator[str]:
        games = counted(len(self.games), "game")
        series = f" in series of {self.series}" if self.series > 1 else ""
        stopped = f" ({self.stopped})" if self.stopped else ""
        yield printable(f"{games}{series} on {self.layouts} layouts, seed {self.seed}{stopped}.")
        yield "± is a 95% interval; the last two columns are against the leader."
        for row in self:
            replay = self._replays.get(row.shooter)
            if row.forfeits:
                yield from _forfeit_notes(row, replay)
            elif replay and replay.users_own:
                yield f"The worst game of {printable(row.shooter)} took {row.worst} shots:"
                yield f"    {replay.command(self.worst_game(row.shooter))}"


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


def _forfeit_notes(row: Standing, replay: Replay | None) -> Iterator[str]:
    lost = counted(len(row.forfeits), "game")
    yield f"{printable(row.shooter)} forfeited {lost}; a forfeit counts as {FORFEIT} shots:"
    for game, _, reason in row.forfeits[:_FORFEITS_SHOWN]:
        yield f"  game {game} {printable(reason)}"
        if replay:
            yield f"    {replay.command(game)}"
