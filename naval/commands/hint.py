"""`naval hint`."""

from functools import partial
from random import Random

import click

from escuadra_io.edge.commands import Command
from escuadra_io.legacy import Voice
from naval.edge.histories import advice_after, layouts_option, read_history
from naval.edge.painting import painted
from naval.edge.warmup import solver_ready
from naval.play.chart import hidden_chart, with_odds
from naval.players.shooters import SHOOTERS
from naval.views.hints import hint_json, hint_lines
from naval.views.maps import map_lines
from naval.views.plots.odds import plot_odds
from naval.views.words import WORDS


@click.command(cls=Command)
@click.argument("source", metavar="SHOTS")
@layouts_option
@click.option("--json", "as_json", is_flag=True, help="Print the exact counts as JSON.")
@click.option("--plot", metavar="PNG", help="Draw the heat map.")
def hint(source: str, layouts: str | None, as_json: bool, plot: str | None) -> None:
    """The odds and the best shot in any game, one on paper too.

    SHOTS has a line fila;columna;A|T|H for each shot, in the order fired, or is a saved game.
    - is stdin, and an empty file is the opening.
    """
    voice = Voice(WORDS)
    name = "stdin" if source == "-" else source
    draw = voice.picture(plot, source)
    history = voice.require(read_history(source, layouts, partial(voice.warn, source=name)), name)
    shots = history.shots
    # master plans for a uniform fleet, so its choice says nothing of another.
    planner = "master" if history.hider == "uniform" and not as_json else None
    with solver_ready(history.hider, planner):
        advice = voice.require(advice_after(history), name)
    draw(lambda: plot_odds(shots, layouts=history.hider))
    if as_json:
        click.echo(hint_json(advice))
        return
    planned = SHOOTERS[planner](shots, Random(0)) if planner and advice.best else None
    click.echo(painted(map_lines(with_odds(hidden_chart(shots), advice.odds))))
    click.echo()
    click.echo("\n".join(hint_lines(advice, planned, history.hider)))
