"""`doble_nada`, the game with its prompt and its window, and `magnet`, the tools around it."""

import json
import sys
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import click
from returns.result import Failure, Result

from escuadra_io.edge.commands import Command, Group, picture, require, warn
from escuadra_io.edge.progress import progress_bar
from escuadra_io.edge.streams import typed_lines
from escuadra_io.problems import Problem, printable
from escuadra_io.words import N_, _, language
from magnet.analysis.region import Region, region_of, winning_point
from magnet.edge.formats.typed import parse_point, whole_point
from magnet.edge.read import read_outline
from magnet.engine.building import a_polygon
from magnet.engine.numbers import Point, decimal_of
from magnet.engine.polygon import Polygon
from magnet.game import Play, contains, message, play
from magnet.views.plots import INCHES, draw_play, plot_play, region_picture, short, verdict_in_words

_TRIANGLE = ((0, 0), (4, 0), (0, 3))
_LONGEST_LIST = 39  # characters, so that its line fits in 80 columns
_source = click.argument("source", metavar=N_("[POLYGON]"), required=False)
_repair = click.option(
    "--repair", is_flag=True, help=N_("Untangle an outline that crosses itself.")
)


@click.command(
    cls=Command,
    lang="es",
    help=N_(
        "Place a magnet; the nearest vertex throws it twice as far. "
        "You win if it leaves the polygon.\n\n"
        "POLYGON is a table of x and y, GeoJSON, WKT or KML. "
        "The default is the triangle (0,0) (4,0) (0,3)."
    ),
)
@_source
@click.option("--point", metavar="X,Y", help=N_("Where the magnet starts; asked for if not given."))
@click.option(
    "--image", default="doble_nada.png", metavar=N_("FILE"), help=N_("Default: doble_nada.png.")
)
@click.option("--show", is_flag=True, help=N_("Then open a window in which each click is a play."))
@_repair
def doble_nada(source: str | None, point: str | None, image: str, show: bool, repair: bool) -> None:
    draw = picture(image, source)
    outline = _outline(source, repair)
    at_terminal = sys.stdin.isatty() and sys.stderr.isatty()
    if at_terminal and point is None:
        click.echo(_opening(outline), err=True)
    start = ask_point() if point is None else require(whole_point(point), "--point")
    move = play(outline, start)
    if not contains(outline, start):
        note = _("the point {point} is outside the polygon; it is played by the same rule")
        click.echo(note.format(point=start), err=True)
    draw(lambda: plot_play(outline, move, language()))
    click.echo(message(move.won))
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
    help=N_("Draw where the game is won, with that share of the area and one point that wins.")
)
@_source
@click.option("--image", default="region.png", metavar=N_("FILE"), help=N_("Default: region.png."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print the share and the point as JSON."))
@_repair
def region(source: str | None, image: str, as_json: bool, repair: bool) -> None:
    draw = picture(image, source)
    outline = _outline(source, repair)
    with progress_bar(_("Region")) as report:
        found = require(region_of(outline, report), source)
    point = winning_point(outline, found)
    draw(lambda: region_picture(outline, found, point))
    if as_json:
        click.echo(_region_json(found, point))
        return
    share = _("Winning share of the area: {share:.10g} ({percent:.4g}%)")
    click.echo(share.format(share=found.share, percent=100 * found.share))
    if not found.pieces:
        click.echo(_("The game cannot be won from inside this polygon."))
    elif point:
        click.echo(_("A point that wins: {point}").format(point=point))
    click.echo(_("Picture: {path}").format(path=printable(image)))


def _outline(source: str | None, repair: bool) -> Polygon:
    if source is None:
        return a_polygon(_TRIANGLE)
    with progress_bar(_("Outline")) as report:
        built = require(read_outline(source, repair, report), source)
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
    x = _answer(_("Point (x, y): "), lines)
    if isinstance(x, Point):
        return x
    y = _answer(_("Coordinate y: "), lines)
    if isinstance(y, Point):
        note = _("this line is a whole point, {point}; the x before it is dropped")
        click.echo(note.format(point=y), err=True)
        return y
    return Point(x, y)


def _answer(question: str, lines: Iterator[Result[str, Problem]]) -> Point | Fraction:
    """Repeats the question until a line is a point or a number."""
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
            return typed.unwrap()
        warn([typed.failure()])


def _region_json(found: Region, point: Point | None) -> str:
    """The point is written digit for digit, where a float might round it."""
    digits = f"[{decimal_of(point.x):f}, {decimal_of(point.y):f}]" if point else "null"
    return f'{{"share": {json.dumps(found.share)}, "point": {digits}}}'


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
