"""`naval arena` and `naval replay`."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from signal import SIGINT
from tempfile import gettempdir
from typing import Any, TypeVar

import click
from returns.result import Failure, Success

from escuadra_io.edge.commands import Command, fail, picture, require, warn
from escuadra_io.edge.files import check_output, csv_bytes, free_name, picture_format, write_file
from escuadra_io.edge.signals import BY_SIGNAL, ENDINGS, interruptions
from escuadra_io.edge.streams import notice
from escuadra_io.figures import rendered
from escuadra_io.problems import printable
from escuadra_io.words import N_, _
from naval.arena import repeats
from naval.arena.games import run_again
from naval.arena.setups import ArenaError, prepared
from naval.arena.tournaments import THE_SIX, run
from naval.edge.bots.kinds import LIMIT, forms
from naval.views.replays import replay_json
from naval.views.standings import Standings

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = (
    click.option("--seed", type=int, default=0, metavar="N", help=N_("Default: 0.")),
    click.option(
        "--layouts",
        default="uniform",
        metavar=N_("HIDER"),
        help=N_(
            "uniform, edges, apart, hard, human, a ships file or module:function. Default: uniform."
        ),
    ),
    click.option(
        "--series",
        type=click.IntRange(1),
        metavar="N",
        help=N_("A shooter that learns starts afresh every N games. Default: 20."),
    ),
    click.option(
        "--limit", default=LIMIT, metavar=N_("SECONDS"), help=N_("For a bot. Default: 10.")
    ),
    click.option(
        "--rules",
        multiple=True,
        callback=lambda ctx, param, given: ",".join(given),
        metavar=N_("RULES"),
        help=N_("House rules, with commas: named, apart."),
    ),
)


def _game_options(command: F) -> F:
    """The terms of the games, under the names that `prepared` gives them."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@click.command(
    cls=Command,
    postscript=lambda: _("A SHOOTER is one of these: {forms}.").format(
        forms=forms(shooters_only=True)
    ),
    help=N_(
        "Compare shooters on the same layouts.\n\n"
        "With no SHOOTER, the six from random to master play. A bot that fails, repeats a cell, "
        "fires off the board or takes longer than --limit forfeits that game."
    ),
)
@click.argument("shooters", nargs=-1, metavar=N_("[SHOOTER]..."))
@click.option(
    "--games", type=click.IntRange(1), default=1000, metavar="N", help=N_("Default: 1000.")
)
@_game_options
@click.option("--jobs", type=click.IntRange(1), metavar="N", help=N_("Default: one for each core."))
@click.option("--scheduler", metavar=N_("ADDRESS"), help=N_("Run on a Dask cluster instead."))
@click.option("--csv", metavar=N_("FILE"), help=N_("Write a row for each game and shooter."))
@click.option("--plot", metavar="PNG", help=N_("Draw the distributions."))
def arena(
    shooters: tuple[str, ...],
    games: int,
    jobs: int | None,
    scheduler: str | None,
    csv: str | None,
    plot: str | None,
    **terms: Any,
) -> None:
    notify = partial(warn, source=terms["layouts"])
    preparing = prepared(shooters or THE_SIX, remote=bool(scheduler), notify=notify, **terms)
    with interruptions(*ENDINGS, exiting=True) as signals, ExitStack() as cleanup:
        try:
            with signals.allowed():
                setup = cleanup.enter_context(preparing)
            picture(plot, csv, *setup.files)  # only its checks: `_announce` draws
            if csv:
                require(check_output(csv, *setup.files), csv)
            repeat = partial(repeats.command, setup)
            table, error = run(setup, games, jobs, scheduler, signals, repeat)
        except KeyboardInterrupt:
            raise click.exceptions.Exit(BY_SIGNAL + (signals.first or SIGINT)) from None
        except ArenaError as refusal:
            fail(refusal)
        written = _announce(table, csv, plot)
    if error:
        fail(error)
    if signals.first:
        raise click.exceptions.Exit(BY_SIGNAL + signals.first)
    if not written:
        raise click.exceptions.Exit(1)


@click.command(
    cls=Command,
    help=N_(
        "Show one game of the arena, shot by shot.\n\n"
        "SHOOTER and the flags are those given to naval arena, and K is the number of the game."
    ),
)
@click.argument("shooter", metavar=N_("SHOOTER"))
@click.option("--game", type=click.IntRange(1), default=1, metavar="K", help=N_("Default: 1."))
@_game_options
@click.option("--json", "as_json", is_flag=True, help=N_("Print the game as JSON."))
@click.option("--plot", metavar="PNG", help=N_("Draw the fleet and the order of the shots."))
def replay(shooter: str, game: int, as_json: bool, plot: str | None, **terms: Any) -> None:
    notify = partial(warn, source=terms["layouts"])
    try:
        with prepared([shooter], notify=notify, **terms) as setup:
            draw = picture(plot, *setup.files)
            played = run_again(setup, game)
    except ArenaError as error:
        fail(error)
    draw(played.plot)
    click.echo(replay_json(played) if as_json else repr(played))


def _announce(table: Standings, csv: str | None, plot: str | None) -> bool:
    """Prints and writes the finished games; no step's failure spoils another's.

    Returns whether the files are where they were asked for.
    """
    written = True
    try:
        click.echo(table)
    except OSError:
        notice(repr(table))
        raise
    finally:
        if csv and table.games:
            rows = csv_bytes(_csv_rows(table))
            written &= _keep(csv, rows, _("{trouble}; the rows are in {path}"))
        if plot and table.games:
            drawing = rendered(table.plot(), picture_format(plot).unwrap())
            written &= _keep(plot, drawing, _("{trouble}; the picture is in {path}"))
    return written


def _keep(path: str, data: bytes, elsewhere: str) -> bool:
    """Writes the file or, as when a spreadsheet has it open, one beside it; then says where."""
    written = write_file(path, data)
    if not isinstance(written, Failure):
        return True
    trouble = written.failure().describe(path)
    for place in Path(path), Path(gettempdir(), Path(path).name):
        spare = free_name(place)
        if isinstance(write_file(spare, data), Success):
            trouble = printable(elsewhere.format(trouble=trouble, path=spare))
            break
    notice(f"Error: {trouble}")
    return False


def _csv_rows(table: Standings) -> Iterator[tuple[object, ...]]:
    yield "game", "shooter", "shots"
    by_shooter = table.shots
    for place, game in enumerate(table.games):
        for shooter, shots in by_shooter.items():
            yield game, shooter, shots[place]
