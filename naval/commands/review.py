"""`naval review`."""

from functools import partial

import click

from escuadra_io.edge.commands import Command
from escuadra_io.legacy import Voice
from escuadra_io.problems import Problem
from escuadra_io.words import LANGUAGES
from naval.edge.histories import advice_after, layouts_option, read_history
from naval.edge.warmup import solver_ready
from naval.solver import advice
from naval.views.plots.review import review_picture
from naval.views.review import REVIEW_PHRASES, moves_table, verdict
from naval.views.words import WORDS


@click.command(cls=Command)
@click.argument("save")
@layouts_option
@click.option("--plot", metavar="PNG", help="Draw skill and luck through the game.")
@click.option("--lang", type=click.Choice(LANGUAGES), default="en", help="Language (default: en).")
def review(save: str, layouts: str | None, plot: str | None, lang: str) -> None:
    """Go through a saved game: each shot's odds, skill and luck.

    SAVE may also be a table of one side's shots, as for naval hint.
    """
    voice = Voice(WORDS, lang)
    say = REVIEW_PHRASES[lang]
    name = "stdin" if save == "-" else save
    draw = voice.picture(plot, save)
    history = voice.require(read_history(save, layouts, partial(voice.warn, source=name)), name)
    if not history.shots and history.replies is None:
        voice.fail(Problem("nothing_to_review"), name)
    with solver_ready(history.hider):
        voice.require(advice_after(history), name)
        sides = {say["you"]: advice.review(history.shots, history.hider)}
        if history.replies is not None:
            sides[say["opponent"]] = advice.review(history.replies)
    draw(lambda: review_picture(sides, lang))
    click.echo(moves_table(sides, lang).text())
    for side, moves in sides.items():
        click.echo()
        click.echo("\n".join(verdict(side, moves, lang)))
