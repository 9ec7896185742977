"""How `naval arena` ends: the table and the files, whatever stopped the run."""

from collections.abc import Iterator
from itertools import count
from os.path import lexists
from pathlib import Path
from tempfile import gettempdir

import click
from returns.result import Failure, Success

from escuadra_io.edge.files import csv_bytes, picture_format, write_file
from escuadra_io.figures import rendered
from escuadra_io.legacy import describe
from escuadra_io.problems import printable
from naval.arena.notices import notice
from naval.views.standings import Standings
from naval.views.words import WORDS


def announce(table: Standings, csv: str | None, plot: str | None) -> list[str]:
    """Prints and writes the games that were finished. Returns what went wrong on the way.

    No step's failure spoils another's.
    """
    troubles: list[str] = []
    try:
        click.echo(table)
    except OSError:
        notice(repr(table))
        raise
    finally:
        if csv and table.games:
            troubles += _keep(csv, csv_bytes(_csv_rows(table)), "the rows are")
        if plot and table.games:
            picture = rendered(table.plot(), picture_format(plot).unwrap())
            troubles += _keep(plot, picture, "the picture is")
        for trouble in troubles:
            notice(f"Error: {trouble}")
    return troubles


def _keep(path: str, data: bytes, what_is: str) -> list[str]:
    """Writes the file or, as when a spreadsheet has it open, one beside it; then says where."""
    written = write_file(path, data)
    if not isinstance(written, Failure):
        return []
    trouble = describe(written.failure(), WORDS, source=path)
    for folder in Path(path).parent, Path(gettempdir()):
        spare = _free_name(folder / Path(path).name)
        if isinstance(write_file(spare, data), Success):
            return [f"{trouble}; {what_is} in {printable(str(spare))}"]
    return [trouble]


def _free_name(path: Path) -> Path:
    """games-2.csv for games.csv, or the first after it that nothing has."""
    names = (path.with_stem(f"{path.stem}-{copy}") for copy in count(2))
    return next(name for name in names if not lexists(name))


def _csv_rows(table: Standings) -> Iterator[tuple[object, ...]]:
    yield "game", "shooter", "shots"
    by_shooter = table.shots
    for place, game in enumerate(table.games):
        for shooter, shots in by_shooter.items():
            yield game, shooter, shots[place]
