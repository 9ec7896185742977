"""`naval hint`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from random import Random

import click

from escuadra_io.edge.commands import Command, Voice
from escuadra_io.edge.sources import read_text
from escuadra_io.pure.problems import Problem
from naval.board import Shot
from naval.edge.painting import painted
from naval.edge.reading import MEGABYTES, parse_shots
from naval.edge.terminal.warmup import solver_ready
from naval.players.shooters import SHOOTERS
from naval.solver.advice import advise
from naval.views.hints import hint_json, hint_lines
from naval.views.maps import hidden_marks
from naval.views.phrases import PHRASES
from naval.views.plots.odds import plot_odds
from naval.views.styled import map_lines
from naval.views.words import WORDS


@click.command(cls=Command)
@click.argument("source", metavar="SHOTS")
@click.option("--json", "as_json", is_flag=True, help="Print the exact counts as JSON.")
@click.option("--plot", metavar="PNG", help="Draw the heat map.")
def hint(source: str, as_json: bool, plot: str | None) -> None:
    """The odds and the best shot in any game, one on paper too.

    SHOTS has a line fila;columna;A|T|H for each shot, in the order fired. - is stdin, and an
    empty file is the opening.
    """
    voice = Voice(WORDS)
    name = "stdin" if source == "-" else source
    draw = voice.picture(plot, source)
    text = voice.require(read_text(source, MEGABYTES), name)
    by_line = voice.require(parse_shots(text, partial(voice.warn, source=name)), name)
    shots = tuple(by_line.values())
    with solver_ready(PHRASES[voice.lang]["preparing"]):
        advised = advise(shots).alt(partial(_at_its_line, by_line))
    advice = voice.require(advised, name)
    draw(lambda: plot_odds(shots))
    if as_json:
        click.echo(hint_json(advice))
        return
    planned = SHOOTERS["master"](shots, Random(0)) if advice.best else None
    click.echo(painted(map_lines(hidden_marks(shots), shots, advice)))
    click.echo()
    click.echo("\n".join(hint_lines(advice, planned)))


def _at_its_line(by_line: Mapping[int, Shot], problem: Problem) -> Problem:
    """The solver numbers the shots; the user needs the line of the file."""
    lines = dict(enumerate(by_line, 1))
    return replace(problem, line=lines[problem.line or 0])
