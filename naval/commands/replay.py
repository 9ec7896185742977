"""`naval replay`."""

from functools import partial

import click

from escuadra_io.edge.commands import Command, fail, picture, warn
from escuadra_io.words import N_
from naval.arena.setups import ArenaError, prepared
from naval.arena.tournaments import run_again
from naval.commands.arena import game_options
from naval.views.replays import replay_json


@click.command(
    cls=Command,
    help=N_(
        "Show one game of the arena, shot by shot.\n\n"
        "SHOOTER and the flags are those given to naval arena, and K is the number of the game."
    ),
)
@click.argument("shooter", metavar=N_("SHOOTER"))
@click.option("--game", type=click.IntRange(1), default=1, metavar="K", help=N_("Default: 1."))
@game_options
@click.option("--json", "as_json", is_flag=True, help=N_("Print the game as JSON."))
@click.option("--plot", metavar="PNG", help=N_("Draw the fleet and the order of the shots."))
def replay(
    shooter: str,
    game: int,
    seed: int,
    layouts: str,
    series: int | None,
    limit: float,
    as_json: bool,
    plot: str | None,
) -> None:
    notify = partial(warn, source=layouts)
    try:
        with prepared([shooter], seed, layouts, limit, series, notify=notify) as setup:
            draw = picture(plot, *setup.files)
            played = run_again(setup, game)
    except ArenaError as error:
        fail(error)
    draw(played.plot)
    click.echo(replay_json(played) if as_json else repr(played))
