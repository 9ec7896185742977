"""`naval arena`, and the flags that it shares with `naval replay`."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from signal import SIGINT
from typing import Any, TypeVar

import click

from escuadra_io.edge.commands import Command
from escuadra_io.edge.files import check_output
from escuadra_io.legacy import Voice
from escuadra_io.problems import printable
from naval.arena.faults import ArenaError
from naval.players.hiders import HIDERS
from naval.views.words import WORDS

F = TypeVar("F", bound=Callable[..., Any])

_BY_SIGNAL = 128  # a shell adds the signal's number to this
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


@click.command(cls=Command)
@click.argument("shooters", nargs=-1, metavar="[SHOOTER]...")
@click.option("--games", type=click.IntRange(1), default=1000, metavar="N", help="Default: 1000.")
@game_options
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Default: one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster instead.")
@click.option("--csv", metavar="FILE", help="Write a row for each game and shooter.")
@click.option("--plot", metavar="PNG", help="Draw the distributions.")
def arena(
    shooters: tuple[str, ...],
    games: int,
    seed: int,
    layouts: str,
    series: int | None,
    limit: float,
    jobs: int | None,
    scheduler: str | None,
    csv: str | None,
    plot: str | None,
) -> None:
    """Compare shooters on the same layouts.

    A SHOOTER is random, hunt, parity, density, greedy or master (with none, those six play),
    admiral, admiral_after, which learns, your own module:function, or exec:COMMAND for a program
    in any language. A bot that fails, repeats a cell, fires off the board or takes longer than
    --limit forfeits that game.
    """
    # These need numpy, which the other commands must not wait for.
    from escuadra_io.edge.signals import ENDINGS, interruptions
    from naval.arena.children import shelf
    from naval.arena.ending import announce
    from naval.arena.running import THE_SIX, run
    from naval.arena.setups import prepared

    voice = Voice(WORDS)
    warn = partial(voice.warn, source=layouts)
    preparing = prepared(shooters or THE_SIX, seed, layouts, limit, series, bool(scheduler), warn)
    with clear_errors(), interruptions(*ENDINGS, exiting=True) as signals, ExitStack() as cleanup:
        cleanup.callback(shelf.clear)
        try:
            with signals.allowed():
                setup = cleanup.enter_context(preparing)
        except KeyboardInterrupt:
            raise click.exceptions.Exit(_BY_SIGNAL + (signals.first or SIGINT)) from None
        voice.picture(plot, csv, *setup.files)  # only its checks: `announce` draws
        if csv:
            voice.require(check_output(csv, *setup.files), csv)
        table, error = run(setup, games, jobs, scheduler, signals)
        troubles = announce(table, csv, plot)
        if error:
            raise error
    if signals.first:
        raise click.exceptions.Exit(_BY_SIGNAL + signals.first)
    if troubles:
        raise click.exceptions.Exit(1)
