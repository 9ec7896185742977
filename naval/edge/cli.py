"""`naval`: the tools around the game. Each has a file in commands/."""

import click

from escuadra_io.edge.commands import Group
from naval.edge.commands.arena import arena
from naval.edge.commands.check import check
from naval.edge.commands.hint import hint
from naval.edge.commands.random import random
from naval.edge.commands.review import review


@click.group(cls=Group, commands=[arena, check, hint, random, review])
def naval() -> None:
    """Tools for batalla naval. To play, run batalla_naval."""
