"""The player's point: asked for at the terminal, or given as an option."""

from collections.abc import Iterator
from fractions import Fraction

import click
from returns.result import Failure, Result

from escuadra_io.edge.streams import typed_lines
from escuadra_io.legacy import Voice
from escuadra_io.problems import Problem, quoted
from magnet.edge.formats.typed import parse_point
from magnet.engine.points import Point
from magnet.views.words import WORDS


def ask_point(voice: Voice) -> Point:
    """Asks until it has a point, on one line or as x and then y. docs/formats.md has the forms."""
    lines = typed_lines()
    x = _answer("ask", lines, voice)
    if isinstance(x, Point):
        return x
    y = _answer("ask_y", lines, voice)
    if isinstance(y, Point):
        voice.warn([Problem("whole_point", details={"point": y})])
        return y
    return Point(x, y)


def given_point(text: str, voice: Voice) -> Point:
    """The point of `--point`. Anything else ends the command.

    >>> given_point("1,2", Voice(WORDS))
    (1, 2)
    """
    point = voice.require(parse_point(text), "--point")
    if not isinstance(point, Point):
        voice.fail(Problem("not_point", details={"text": quoted(text)}), "--point")
    return point


def _answer(question: str, lines: Iterator[Result[str, Problem]], voice: Voice) -> Point | Fraction:
    """Repeats the question until a line is a point or a number."""
    while True:
        click.echo(WORDS[question][voice.lang], nl=False, err=True)
        line = next(lines, None)
        if line is None:
            click.echo(err=True)
            voice.fail(Problem("end_of_input"))
        text = voice.require(line, "stdin")
        if not text:
            continue
        typed = parse_point(text)
        if not isinstance(typed, Failure):
            return typed.unwrap()
        voice.warn([typed.failure()])
