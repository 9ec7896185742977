"""`naval check`."""

from functools import partial

import click

from escuadra_io.edge.commands import Command
from escuadra_io.edge.files import read_bytes
from escuadra_io.legacy import Voice
from escuadra_io.problems import Problem, printable
from naval.edge.painting import painted
from naval.edge.reading import MEGABYTES, decode_ships
from naval.edge.strict import departures, doubts
from naval.play.chart import open_chart
from naval.views.maps import map_lines
from naval.views.words import WORDS


@click.command(cls=Command)
@click.argument("ships", metavar="BARCOS")
@click.option("--strict", is_flag=True, help="Refuse the forms that a C program need not accept.")
def check(ships: str, strict: bool) -> None:
    """Validate a ships file and draw it."""
    voice = Voice(WORDS)
    data = voice.require(read_bytes(ships, MEGABYTES), ships)
    layout = voice.require(decode_ships(data, partial(voice.warn, source=ships)), ships)
    if strict:
        found = departures(data)
        voice.warn([*found, *doubts(data)], ships)
        if found:
            lines = " ".join(str(layout).splitlines())
            voice.fail(Problem("not_strict", details={"lines": lines}), ships)
    click.echo(painted(map_lines(open_chart(layout))))
    in_format = ", in the assignment's format" if strict else ""
    click.echo(f"{printable(ships)} is a valid fleet{in_format}.")
