"""`naval`: the tools around the game. Each is the function of its name in a file of commands/."""

import pkgutil
from importlib import import_module

import click

from escuadra_io.edge.commands import Group
from naval import commands


class _Tools(Group):
    """Imports only the tool that is asked for, so that none waits for another's libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [each.name for each in pkgutil.iter_modules(commands.__path__) if each.name != "cli"]

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in self.list_commands(ctx):
            return None
        tool: click.Command = getattr(import_module(f"{commands.__name__}.{name}"), name)
        return tool


@click.group(cls=_Tools)
def naval() -> None:
    """Tools for batalla naval. To play, run naval play or batalla_naval."""
