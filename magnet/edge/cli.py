"""`doble_nada`, the game with its prompt and its window, and `magnet`, the tools around it."""

import json
import os
import re
import sys
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any

import click
from returns.pipeline import is_successful
from returns.result import Failure, Result

from escuadra_io import fields
from escuadra_io.edge.commands import Command, Group, fail, picture, require, warn
from escuadra_io.edge.progress import progress_bar
from escuadra_io.edge.streams import brief_wait, typed_lines
from escuadra_io.problems import Problem, collect, printable, quoted
from escuadra_io.words import N_, _, language
from magnet.analysis.cases import cases
from magnet.analysis.region import region_of, thick_enough, winning_point
from magnet.edge.formats.typed import parse_point, whole_point
from magnet.edge.read import read_outline, typed_outline
from magnet.engine.numbers import Point, as_point, decimal_of
from magnet.engine.polygon import Polygon
from magnet.game import Play, contains, message, play
from magnet.views.plots import INCHES, draw_play, plot_play, region_picture, short, verdict_in_words
from magnet.views.working import as_read, cases_table, explain

_TRIANGLE = "0,0 4,0 0,3"
_LONGEST_LIST = 39  # characters, so that its line fits in 80 columns
_TAKE_A_VALUE = ("--vertices", "--point", "--image", "--lang")
_FLAG_OR_FILE = re.compile(r"^--|\.[A-Za-z]\w*$")
_PAIR = re.compile(r"\d[,; ]+[-+.]?\d")
_source = click.argument("source", metavar=N_("[POLYGON]"), required=False)
_vertices = click.option(
    "--vertices", metavar=N_("POINTS"), help=N_('A polygon with no file: "0,0 4,0 0,3".')
)
_repair = click.option(
    "--repair", is_flag=True, help=N_("Untangle an outline that crosses itself.")
)


class _PolygonCommand(Command):
    """It knows points that are typed where a file's name goes, quoted or not."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        loose = [word for before, word in pairwise(["", *args]) if before not in _TAKE_A_VALUE]
        typed = " ".join(word for word in loose if not _FLAG_OR_FILE.search(word))
        if _PAIR.search(typed) and not os.path.lexists(typed):
            message = _(
                '{text} is not a file; give a polygon as --vertices "0,0 4,0 0,3", with the '
                "quotes, and a point as --point 1,1"
            )
            raise click.UsageError(message.format(text=quoted(typed)), ctx)
        return super().parse_args(ctx, args)


@click.command(
    cls=_PolygonCommand,
    lang="es",
    help=N_(
        "Place a magnet; the nearest vertex throws it twice as far. "
        "You win if it leaves the polygon.\n\n"
        "POLYGON is a table of x and y, your dobleNada.m, GeoJSON, WKT or KML. "
        "The default is the triangle (0,0) (4,0) (0,3)."
    ),
)
@_source
@_vertices
@click.option("--point", metavar="X,Y", help=N_("Where the magnet starts; asked for if not given."))
@click.option("--explain", "explained", is_flag=True, help=N_("Show each step, on stderr."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print the play as JSON."))
@click.option(
    "--image", default="doble_nada.png", metavar=N_("FILE"), help=N_("Default: doble_nada.png.")
)
@click.option("--show", is_flag=True, help=N_("Then open a window in which each click is a play."))
@_repair
def doble_nada(
    source: str | None,
    vertices: str | None,
    point: str | None,
    explained: bool,
    as_json: bool,
    image: str,
    show: bool,
    repair: bool,
) -> None:
    draw = picture(image, source)
    outline = _outline(source, vertices, repair)
    at_terminal = sys.stdin.isatty() and sys.stderr.isatty()
    if at_terminal and point is None:
        click.echo(_opening(outline), err=True)
    start = ask_point() if point is None else require(whole_point(point), "--point")
    move = play(outline, start)
    if explained:
        click.echo(explain(outline, start, language()), err=True)
    elif sys.stdin.isatty():
        click.echo(as_read(start), err=True)
    if not contains(outline, start):
        note = _("the point {point} is outside the polygon; it is played by the same rule")
        click.echo(note.format(point=start), err=True)
    draw(lambda: plot_play(outline, move, language()))
    click.echo(_json(move._asdict()) if as_json else message(move.won))
    if language() != "es":  # stdout is for the marker, and is the same in every language
        click.echo(verdict_in_words(move), err=True)
    if at_terminal:
        click.echo(_("Picture: {path}").format(path=printable(image)), err=True)
    if show and not _open_window(outline, move):
        note = _("there is no display to open a window on; the picture is in {path}")
        click.echo(note.format(path=printable(image)), err=True)


@click.group(cls=Group, help=N_("Tools for doble o nada. To play, run doble_nada."))
def magnet() -> None:
    pass


magnet.add_command(doble_nada, "doble_nada")


@magnet.command(
    "cases", cls=_PolygonCommand, help=N_("Print plays with their answers, to test your program.")
)
@_source
@_vertices
@_repair
def print_cases(source: str | None, vertices: str | None, repair: bool) -> None:
    outline = require(thick_enough(_outline(source, vertices, repair)), source)
    click.echo(cases_table(outline, cases(outline)).text())


@magnet.command(
    cls=_PolygonCommand,
    help=N_("Draw where the game is won, with that share of the area and one point that wins."),
)
@_source
@_vertices
@click.option("--image", default="region.png", metavar=N_("FILE"), help=N_("Default: region.png."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print the share and the point as JSON."))
@_repair
def region(
    source: str | None, vertices: str | None, image: str, as_json: bool, repair: bool
) -> None:
    draw = picture(image, source)
    outline = _outline(source, vertices, repair)
    with progress_bar(_("Region")) as report:
        found = require(region_of(outline, report), source)
    point = winning_point(outline, found)
    draw(lambda: region_picture(outline, found, point))
    if as_json:
        click.echo(_json({"share": found.share, "point": point}))
        return
    share = _("Winning share of the area: {share:.10g} ({percent:.4g}%)")
    click.echo(share.format(share=found.share, percent=100 * found.share))
    if not found.pieces:
        click.echo(_("The game cannot be won from inside this polygon."))
    elif point:
        click.echo(_("A point that wins: {point}").format(point=point))
    click.echo(_("Picture: {path}").format(path=printable(image)))


def _outline(source: str | None, vertices: str | None, repair: bool) -> Polygon:
    if source is not None and vertices is not None:
        raise click.UsageError(_("give a file or --vertices, not both"))
    with progress_bar(_("Outline")) as report:
        if source is None:
            source = "--vertices"
            read = typed_outline(_TRIANGLE if vertices is None else vertices, repair, report)
        else:
            read = read_outline(source, repair, report)
    built = require(read, source)
    warn(built.notes, source)
    return built.polygon


def _opening(outline: Polygon) -> str:
    """Two lines: the game, and enough of the polygon to aim at it."""
    rule = _("Place a magnet: the nearest vertex repels it to twice the distance.")
    corners = ", ".join(map(short, outline.vertices[:_LONGEST_LIST]))
    if len(corners) <= _LONGEST_LIST:
        goal = _("You win if it lands outside the polygon {corners}.").format(corners=corners)
        return f"{rule}\n{goal}"
    xs, ys = zip(*outline.vertices, strict=True)
    low = short(Point(min(xs), min(ys)))
    high = short(Point(max(xs), max(ys)))
    goal = _("To win, leave the polygon. It spans {low} to {high}.")
    return f"{rule}\n{goal.format(low=low, high=high)}"


def ask_point() -> Point:
    """Asks until it has a point, on one line or as x and then y. docs/formats.md has the forms."""
    lines = typed_lines()
    first, x = _answer(_("Point (x, y): "), lines)
    if isinstance(x, Point):
        if not sys.stdin.isatty() and is_successful(fields.exact(first)):  # 1,1 may be 1.1
            with brief_wait():
                second = next(filter(None, (line.value_or("") for line in lines)), "")
            _refuse_two_readings(first, second, x)
        return x
    second, y = _answer(_("Coordinate y: "), lines)
    if isinstance(y, Point):
        if not sys.stdin.isatty():
            _refuse_two_readings(first, second, y)
        note = _("this line is a whole point, {point}; the x before it is dropped")
        click.echo(note.format(point=y), err=True)
        return y
    return Point(x, y)


def _refuse_two_readings(first: str, second: str, point: Point) -> None:
    """With decimal commas, two lines of which one is this point may be an x and a y."""
    other = collect(map(fields.exact, (first, second))).map(as_point).value_or(point)
    if other != point:
        message = N_(
            "the lines {first} and {second} may be the point {point} or, with decimal commas, "
            "{other}; give the point on one line, or write its decimals with a point"
        )
        lines = {"first": quoted(first), "second": quoted(second)}
        click.echo(err=True)
        fail(Problem.of("two_points", message, None, point=point, other=other, **lines))


def _answer(question: str, lines: Iterator[Result[str, Problem]]) -> tuple[str, Point | Fraction]:
    """Repeats the question until a line is a point or a number, and gives the line with it."""
    while True:
        click.echo(question, nl=False, err=True)
        line = next(lines, None)
        if line is None:
            click.echo(err=True)
            raise click.ClickException(
                _("the input ended with no point; type one or use --point X,Y")
            )
        text = require(line, "stdin")
        if not text:
            continue
        typed = parse_point(text)
        if not isinstance(typed, Failure):
            return text, typed.unwrap()
        warn([typed.failure()])


def _json(values: Mapping[str, object]) -> str:
    """A point is written digit for digit, where a float might round it."""

    def written(value: object) -> str:
        if isinstance(value, Point):
            return f"[{decimal_of(value.x):f}, {decimal_of(value.y):f}]"
        return json.dumps(value)

    members = ", ".join(f'"{name}": {written(value)}' for name, value in values.items())
    return f"{{{members}}}"


def _open_window(polygon: Polygon, first: Play) -> bool:
    """Shows the first play, and then that of each click. False if there is no display."""
    from matplotlib import pyplot

    try:
        figure = pyplot.figure("doble o nada", figsize=INCHES, layout="constrained")
    except Exception:  # each toolkit has an error of its own for a display that is not there
        return False
    if not figure.canvas.required_interactive_framework:
        return False
    view = draw_play(figure, polygon, first)

    def play_there(event: Any) -> None:
        nonlocal view
        zooming_or_panning = figure.canvas.widgetlock.locked()
        if not event.inaxes or zooming_or_panning:
            return
        clicked = view.world(event.xdata, event.ydata)
        ((x, y),) = polygon.frame.local([clicked])
        move = play(polygon, polygon.frame.rounded(x, y, digits=5))
        view = draw_play(figure, polygon, move)
        figure.canvas.draw_idle()

    figure.canvas.mpl_connect("button_press_event", play_there)
    pyplot.show()
    return True
