"""`naval check`."""

from functools import partial

import click

from escuadra_io.edge.commands import Command, Voice
from escuadra_io.pure.problems import printable
from naval.edge.painting import painted
from naval.edge.reading import read_ships
from naval.views.maps import open_marks
from naval.views.styled import map_lines
from naval.views.words import WORDS


@click.command(cls=Command)
@click.argument("ships", metavar="BARCOS")
def check(ships: str) -> None:
    """Validate a ships file and draw it."""
    voice = Voice(WORDS)
    layout = voice.require(read_ships(ships, partial(voice.warn, source=ships)), ships)
    click.echo(painted(map_lines(open_marks(layout, ()))))
    click.echo(f"{printable(ships)} is a valid fleet.")
