"""`naval review`."""

import click

from escuadra_io.edge.commands import Command, Voice
from naval.edge.saves import read_save
from naval.edge.terminal.warmup import solver_ready
from naval.solver import advice
from naval.views.phrases import PHRASES
from naval.views.plots.review import review_picture
from naval.views.review import moves_table, verdict
from naval.views.words import WORDS


@click.command(cls=Command)
@click.argument("save")
@click.option("--plot", metavar="PNG", help="Draw skill and luck through the game.")
def review(save: str, plot: str | None) -> None:
    """Go through a saved game: each shot's odds, skill and luck."""
    voice = Voice(WORDS)
    draw = voice.picture(plot, save)
    game = voice.require(read_save(save), save).game
    with solver_ready(PHRASES[voice.lang]["preparing"]):
        sides = {
            "You": advice.review(game.player_shots),
            "Opponent": advice.review(game.enemy_shots),
        }
    draw(lambda: review_picture(sides))
    click.echo(moves_table(sides).text())
    for name, moves in sides.items():
        click.echo()
        click.echo("\n".join(verdict(name, moves)))
