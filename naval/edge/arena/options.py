"""What `naval arena` and `naval replay` share: the flags that fix a game, and their checks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from escuadra_io.pure.problems import printable
from naval.edge.arena.faults import ArenaError
from naval.players.hiders import HIDERS

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = (
    click.option("--seed", type=int, default=0, metavar="N", help="Default: 0."),
    click.option(
        "--layouts",
        default="uniform",
        metavar="HIDER",
        help=f"{', '.join(HIDERS)}, a ships file or module:function. Default: uniform.",
    ),
    click.option(
        "--series",
        type=click.IntRange(1),
        metavar="N",
        help="A shooter that learns starts afresh every N games. Default: 20.",
    ),
    click.option("--limit", default=10.0, metavar="SECONDS", help="For a bot. Default: 10."),
)


def game_options(command: F) -> F:
    """--seed, --layouts, --series and --limit."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@contextmanager
def clear_errors() -> Iterator[None]:
    """An ArenaError ends the command with its message."""
    try:
        yield
    except ArenaError as error:
        raise click.ClickException(printable(str(error))) from error
