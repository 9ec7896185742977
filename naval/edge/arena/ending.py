"""How `naval arena` ends: the table, the files and the exit code, whatever stopped the run."""

from collections.abc import Callable, Iterator

import click

from escuadra_io.edge.commands import INTERRUPTED, Drawing, Voice
from escuadra_io.edge.writing import csv_bytes, write_file
from escuadra_io.pure.problems import printable
from naval.edge.arena.running import BY_CTRL_C
from naval.views.standings import Standings


def announce(
    table: Standings, csv: str | None, draw: Callable[[Drawing], None], voice: Voice
) -> None:
    """Prints and writes the games that were finished. A run that stopped early then fails."""
    try:
        click.echo(table)
    finally:  # a closed pipe must not cost the games
        if table.games:
            if csv:
                voice.require(write_file(csv, csv_bytes(_csv_rows(table))), csv)
            draw(table.plot)
    if table.stopped == BY_CTRL_C:
        raise click.exceptions.Exit(INTERRUPTED)
    if table.stopped:
        raise click.ClickException(printable(table.stopped))


def _csv_rows(table: Standings) -> Iterator[tuple[object, ...]]:
    yield "game", "shooter", "shots"
    by_shooter = table.shots
    for place, game in enumerate(table.games):
        for shooter, shots in by_shooter.items():
            yield game, shooter, shots[place]
