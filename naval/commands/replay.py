"""`naval replay`."""

from functools import partial

import click

from escuadra_io.edge.commands import Command
from escuadra_io.legacy import Voice
from naval.commands.arena import clear_errors, game_options
from naval.views.replays import replay_json
from naval.views.words import WORDS


@click.command(cls=Command)
@click.argument("shooter")
@click.option("--game", type=click.IntRange(1), default=1, metavar="K", help="Default: 1.")
@game_options
@click.option("--json", "as_json", is_flag=True, help="Print the game as JSON.")
@click.option("--plot", metavar="PNG", help="Draw the fleet and the order of the shots.")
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
    """Show one game of the arena, shot by shot.

    SHOOTER and the flags are those given to naval arena, and K is the number of the game.
    """
    # These need numpy, which the other commands must not wait for.
    from naval.arena.notices import slow_start
    from naval.arena.replaying import played_again
    from naval.arena.setups import prepared

    voice = Voice(WORDS)
    warn = partial(voice.warn, source=layouts)
    with clear_errors(), prepared([shooter], seed, layouts, limit, series, notify=warn) as setup:
        draw = voice.picture(plot, *setup.files)
        with slow_start():
            played = played_again(setup, game)
    draw(played.plot)
    click.echo(replay_json(played) if as_json else repr(played))
