"""`doble_nada`, the game, and `magnet`, the tools around it."""

import json
from fractions import Fraction

import click
from returns.result import Failure

from escuadra_io.edge.commands import Command, Group, Voice, lang_option
from escuadra_io.edge.progress import progress_bar
from escuadra_io.edge.sources import typed_lines
from escuadra_io.pure.problems import Problem, printable, quoted
from magnet.analysis.region import region_of, winning_point
from magnet.edge.reading import parse_point, read_outline
from magnet.edge.window import open_window
from magnet.engine.building import polygon
from magnet.engine.outline import Polygon
from magnet.game import contains, play
from magnet.geometry import Point, decimal_of
from magnet.views.plots import plot_play, region_picture
from magnet.views.words import LOST, WON, WORDS

_TRIANGLE = ((0, 0), (4, 0), (0, 3))
_source = click.argument("source", metavar="[POLYGON]", required=False)
_repair = click.option("--repair", is_flag=True, help="Untangle an outline that crosses itself.")


def _outline(source: str | None, repair: bool, voice: Voice) -> Polygon:
    if source is None:
        return polygon(_TRIANGLE).unwrap()
    built = voice.require(read_outline(source, repair), source)
    voice.warn(built.notes, source)
    return built.polygon


def _given(text: str, voice: Voice) -> Point:
    point = voice.require(parse_point(text), "--point")
    if not isinstance(point, Point):
        voice.fail(Problem("not_point", details={"text": quoted(text)}), "--point")
    return point


def _asked(voice: Voice) -> Point:
    x: Fraction | None = None
    lines = typed_lines()
    while True:
        click.echo(WORDS["ask" if x is None else "ask_y"][voice.lang], nl=False, err=True)
        if (line := next(lines, None)) is None:
            click.echo(err=True)
            voice.fail(Problem("end_of_input"))
        if not (text := voice.require(line, "stdin")):
            continue
        if isinstance(typed := parse_point(text), Failure):
            voice.warn([typed.failure()])
        elif isinstance(value := typed.unwrap(), Point):
            voice.warn([] if x is None else [Problem("whole_point", details={"point": value})])
            return value
        elif x is None:
            x = value
        else:
            return Point(x, value)


@click.command(cls=Command)
@_source
@click.option("--point", metavar="X,Y", help="Where the magnet starts; asked for if not given.")
@click.option("--image", default="doble_nada.png", metavar="FILE", help="Default: doble_nada.png.")
@click.option("--show", is_flag=True, help="Then open a window in which each click is a play.")
@_repair
@lang_option
def doble_nada(
    source: str | None, point: str | None, image: str, show: bool, repair: bool, lang: str
) -> None:
    """Place a magnet; the nearest vertex throws it twice as far. You win if it leaves the polygon.

    POLYGON is a table of x and y, GeoJSON or WKT. The default is the triangle (0,0) (4,0) (0,3).
    """
    voice = Voice(WORDS, lang)
    outline, draw = _outline(source, repair, voice), voice.picture(image, source)
    move = play(outline, _asked(voice) if point is None else _given(point, voice))
    if not contains(outline, move.point):
        voice.warn([Problem("outside", details={"point": move.point})])
    draw(lambda: plot_play(outline, move, lang))
    click.echo(WON if move.won else LOST)
    if lang != "es":  # stdout is for the marker, and is the same in every language
        voice.warn([Problem("won" if move.won else "lost")])
    if show and not open_window(outline, move, lang):
        voice.warn([Problem("no_display", details={"path": image})])


@click.group(cls=Group)
def magnet() -> None:
    """Tools for doble o nada. To play, run doble_nada."""


@magnet.command()
@_source
@click.option("--image", default="region.png", metavar="FILE", help="Default: region.png.")
@click.option("--json", "as_json", is_flag=True, help='Print {"share": ..., "point": ...}.')
@_repair
def region(source: str | None, image: str, as_json: bool, repair: bool) -> None:
    """Draw where the game is won, with that share of the area and one point that wins."""
    voice = Voice(WORDS)
    outline, draw = _outline(source, repair, voice), voice.picture(image, source)
    try:
        with progress_bar("Region") as report:
            found = region_of(outline, report)
    except ArithmeticError:
        voice.fail(Problem("imprecise"), source)
    point = winning_point(outline, found)
    draw(lambda: region_picture(outline, found, point))
    if as_json:  # the point is written digit for digit, where a float might round it
        digits = f"[{', '.join(f'{decimal_of(x):f}' for x in point)}]" if point else "null"
        click.echo(f'{{"share": {json.dumps(found.share)}, "point": {digits}}}')
        return
    click.echo(f"Winning share of the area: {found.share:.10g} ({100 * found.share:.4g}%)")
    if not found.pieces:
        click.echo("The game cannot be won from inside this polygon.")
    elif point:
        click.echo(f"A point that wins: {point}")
    click.echo(f"Picture: {printable(image)}")
