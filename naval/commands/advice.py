"""`naval hint` and `naval review`: the exact odds, before a shot and after a game."""

from functools import partial
from random import Random

import click

from escuadra_io.edge.commands import Command, fail, picture, require, warn
from escuadra_io.problems import Problem
from escuadra_io.words import N_, _
from naval.edge.histories import advice_after, read_history
from naval.edge.painting import painted
from naval.edge.warmup import solver_ready
from naval.play.chart import hidden_chart, with_odds
from naval.players.shooters import SHOOTERS
from naval.solver.advice import review as moves_of
from naval.solver.priors import BIASES
from naval.views.hints import hint_json, hint_lines, plot_odds
from naval.views.maps import map_lines
from naval.views.review import review_picture, review_text

_layouts_option = click.option(
    "--layouts",
    type=click.Choice(list(BIASES)),
    help=N_("How the fleet was hidden. Default: as the save's level hides, or else uniform."),
)


@click.command(
    cls=Command,
    help=N_(
        "The odds and the best shot in any game, one on paper too.\n\n"
        "SHOTS has a line fila;columna;A|T|H for each shot, in the order fired, or is a saved "
        "game. - is stdin, and an empty file is the opening."
    ),
)
@click.argument("source", metavar=N_("SHOTS"))
@_layouts_option
@click.option("--json", "as_json", is_flag=True, help=N_("Print the exact counts as JSON."))
@click.option("--plot", metavar="PNG", help=N_("Draw the heat map."))
def hint(source: str, layouts: str | None, as_json: bool, plot: str | None) -> None:
    name = "stdin" if source == "-" else source
    draw = picture(plot, source)
    history = require(read_history(source, layouts, partial(warn, source=name)), name)
    shots = history.shots
    # master plans for a uniform prior, so its choice says nothing of another.
    planner = "master" if history.prior == "uniform" and not as_json else None
    with solver_ready(history.prior, planner):
        advice = require(advice_after(history), name)
    draw(lambda: plot_odds(shots, layouts=history.prior))
    if as_json:
        click.echo(hint_json(advice))
        return
    planned = SHOOTERS[planner](shots, Random(0)) if planner and advice.best else None
    click.echo(painted(map_lines(with_odds(hidden_chart(shots), advice.odds))))
    click.echo()
    click.echo("\n".join(hint_lines(advice, planned, history.prior)))


@click.command(
    cls=Command,
    help=N_(
        "Go through a saved game: each shot's odds, skill and luck.\n\n"
        "SAVE may also be a table of one side's shots, as for naval hint."
    ),
)
@click.argument("source", metavar=N_("SAVE"))
@_layouts_option
@click.option("--plot", metavar="PNG", help=N_("Draw skill and luck through the game."))
def review(source: str, layouts: str | None, plot: str | None) -> None:
    name = "stdin" if source == "-" else source
    draw = picture(plot, source)
    history = require(read_history(source, layouts, partial(warn, source=name)), name)
    if not history.shots and history.replies is None:
        why = N_("is not a saved game, and has no shots to review")
        fail(Problem.of("nothing_to_review", why), name)
    with solver_ready(history.prior):
        require(advice_after(history), name)
        sides = {_("You"): moves_of(history.shots, history.prior)}
        if history.replies is not None:
            sides[_("Opponent")] = moves_of(history.replies)
    draw(lambda: review_picture(sides))
    click.echo(review_text(sides))
