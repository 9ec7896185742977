"""`naval`: the tools around the game."""

from importlib import import_module

import click

from escuadra_io.edge.commands import Group
from escuadra_io.words import N_

# Each tool is the function of its name in that file of commands/.
_FILES = {
    "play": "play",
    "daily": "play",
    "serve": "serve",
    "batalla_naval": "batalla_naval",
    "check": "ships",
    "random": "ships",
    "hint": "advice",
    "review": "advice",
    "arena": "arena",
    "replay": "arena",
    "grade": "grade",
}


class _Tools(Group):
    """Imports only the tool that is asked for, so that none waits for another's libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_FILES)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _FILES:
            return None
        tool: click.Command = getattr(import_module(f"naval.commands.{_FILES[name]}"), name)
        return tool


@click.group(
    cls=_Tools, help=N_("Tools for batalla naval. To play, run naval play or batalla_naval.")
)
def naval() -> None:
    pass
