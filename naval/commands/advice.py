"""`naval hint` and `naval review`: the exact odds, before a shot and after a game."""

from functools import partial
from random import Random

import click

from escuadra_io.edge.commands import Command, fail, picture, require, warn
from escuadra_io.problems import Problem
from escuadra_io.words import N_, _
from naval.commands.options import rules_option
from naval.edge.background import solver_ready
from naval.edge.histories import History, advice_after, read_history
from naval.edge.painting import painted
from naval.players.shooters import SHOOTERS
from naval.sitting.match import Position, position
from naval.sitting.review import in_context, review_of
from naval.sitting.rules import Rule, Rules
from naval.solver.priors import PRIORS
from naval.views.hints import OddsMap
from naval.views.review import review_picture, review_text

_layouts_option = click.option(
    "--layouts",
    type=click.Choice(PRIORS),
    help=N_("How the fleet was hidden. Default: as the save's level hides, or else uniform."),
)


@click.command(
    cls=Command,
    help=N_(
        "The odds and the best shot in any game, one on paper too.\n\n"
        "SHOTS has a line for each shot in the order fired, such as B5;T or 2;5;T (A is a miss, "
        "T a hit and H a sinking), or is a saved game. - is stdin, and an empty file is the "
        "opening."
    ),
)
@click.argument("source", metavar=N_("SHOTS"))
@_layouts_option
@rules_option
@click.option("--json", "as_json", is_flag=True, help=N_("Print the exact counts as JSON."))
@click.option("--plot", metavar="PNG", help=N_("Draw the heat map."))
def hint(
    source: str, layouts: str | None, rules: Rules | None, as_json: bool, plot: str | None
) -> None:
    draw = picture(plot, source)
    history = _history(source, layouts, rules)
    known = history.known
    # master plans one shot for a uniform prior, so its choice says nothing of another game.
    plain = known == Position(known.shots, "uniform") and history.due == 1
    planner = "master" if plain and not as_json else None
    with solver_ready(known.prior, planner):
        advice = require(advice_after(history), _name(source))
    hinted = OddsMap(known, advice, history.lettered)
    draw(hinted.picture)
    if as_json:
        click.echo(hinted.json())
        return
    planned = SHOOTERS[planner](known.shots, Random(0)) if planner and advice.best else None
    click.echo(painted(hinted.lines(history.due, planned)))


@click.command(
    cls=Command,
    help=N_(
        "Go through a saved game: each shot's odds, skill and luck.\n\n"
        "SAVE may also be a table of one side's shots, as for naval hint."
    ),
)
@click.argument("source", metavar=N_("SAVE"))
@_layouts_option
@rules_option
@click.option("--plot", metavar="PNG", help=N_("Draw skill and luck through the game."))
def review(source: str, layouts: str | None, rules: Rules | None, plot: str | None) -> None:
    draw = picture(plot, source)
    history = _history(source, layouts, rules)
    if not history.known.shots and not history.match:
        why = N_("is not a saved game, and has no shots to review")
        fail(Problem.of("nothing_to_review", why), _name(source))
    if rules and Rule.SALVO in rules and history.lines and not history.known.salvos:
        why = N_("does not say where each salvo starts; number them in a column turno")
        fail(Problem.of("unnumbered", why), _name(source))
    with solver_ready(history.known.prior):
        require(advice_after(history), _name(source))
        ours = review_of(history.known)
        sides = {_("You"): ours}
        if (match := history.match) and not match.alone:
            theirs = review_of(position(match, "enemy"))
            sides[_("You")] = in_context(ours, match, "player")
            sides[_("Opponent")] = in_context(theirs, match, "enemy")
    draw(lambda: review_picture(sides))
    click.echo(review_text(sides, history.name))


def _history(source: str, layouts: str | None, rules: Rules | None) -> History:
    name = _name(source)
    return require(read_history(source, layouts, rules, partial(warn, source=name)), name)


def _name(source: str) -> str:
    return "stdin" if source == "-" else source
