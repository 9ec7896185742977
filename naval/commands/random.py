"""`naval random`."""

from random import Random

import click

from escuadra_io.edge.commands import Command
from naval.players.hiders import uniform


@click.command(cls=Command)
@click.option("--seed", type=int, metavar="N", help="Repeats the fleet.")
def random(seed: int | None) -> None:
    """Print a valid ships file, drawn at random."""
    click.echo(uniform(Random(seed)))
