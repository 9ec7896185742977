"""`naval arena`."""

import click

from escuadra_io.edge.commands import Command, Voice
from escuadra_io.edge.writing import check_output
from escuadra_io.pure.problems import printable
from naval.players.hiders import HIDERS
from naval.views.words import WORDS


@click.command(cls=Command)
@click.argument("shooters", nargs=-1, metavar="[SHOOTER]...")
@click.option("--games", type=click.IntRange(1), default=1000, metavar="N", help="Default: 1000.")
@click.option("--seed", type=int, default=0, metavar="N", help="Default: 0.")
@click.option("--layouts", type=click.Choice(list(HIDERS)), default="uniform")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Default: one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster instead.")
@click.option("--limit", default=10.0, metavar="SECONDS", help="For a bot's game. Default: 10.")
@click.option("--csv", metavar="FILE", help="Write a row for each game and shooter.")
@click.option("--plot", metavar="PNG", help="Draw the distributions.")
def arena(
    shooters: tuple[str, ...],
    games: int,
    seed: int,
    layouts: str,
    jobs: int | None,
    scheduler: str | None,
    limit: float,
    csv: str | None,
    plot: str | None,
) -> None:
    """Compare shooters on the same layouts.

    A SHOOTER is random, hunt, parity, density, greedy, master or your own module:function.
    With none, those six play. A bot that raises, repeats a cell, fires off the board or takes
    longer than --limit forfeits that game.
    """
    # These need numpy, which the other commands must not wait for.
    from naval.edge.arena.bots import ArenaError
    from naval.edge.arena.ending import announce
    from naval.edge.arena.running import THE_SIX, tournament

    voice = Voice(WORDS)
    draw = voice.picture(plot, csv)
    if csv:
        voice.require(check_output(csv), csv)
    entrants = shooters or THE_SIX
    try:
        table = tournament(entrants, games, seed, layouts, jobs, scheduler=scheduler, limit=limit)
    except ArenaError as error:
        raise click.ClickException(printable(str(error))) from error
    announce(table, csv, draw, voice)
