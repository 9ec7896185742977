"""`doble_nada`, the game, and `magnet`, the tools around it."""

import json

import click

from escuadra_io.edge.commands import Command, Group, Voice, lang_option
from escuadra_io.edge.progress import progress_bar
from escuadra_io.pure.problems import Problem, printable
from magnet.analysis.region import Region, region_of, winning_point
from magnet.edge.objects import polygon
from magnet.edge.prompt import ask_point, given_point
from magnet.edge.reading import read_outline
from magnet.edge.window import open_window
from magnet.engine.arithmetic import decimal_of
from magnet.engine.outline import Polygon
from magnet.engine.points import Point
from magnet.game import contains, message, play
from magnet.views.plots import plot_play, region_picture
from magnet.views.words import WORDS

_TRIANGLE = ((0, 0), (4, 0), (0, 3))
_source = click.argument("source", metavar="[POLYGON]", required=False)
_repair = click.option("--repair", is_flag=True, help="Untangle an outline that crosses itself.")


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
    outline = _outline(source, repair, voice)
    draw = voice.picture(image, source)
    start = ask_point(voice) if point is None else given_point(point, voice)
    move = play(outline, start)
    if not contains(outline, start):
        voice.warn([Problem("outside", details={"point": start})])
    draw(lambda: plot_play(outline, move, lang))
    click.echo(message(move.won))
    if lang != "es":  # stdout is for the marker, and is the same in every language
        voice.warn([Problem("won" if move.won else "lost")])
    if show and not open_window(outline, move, lang):
        voice.warn([Problem("no_display", details={"path": image})])


@click.group(cls=Group)
def magnet() -> None:
    """Tools for doble o nada. To play, run doble_nada."""


magnet.add_command(doble_nada, "doble_nada")


@magnet.command()
@_source
@click.option("--image", default="region.png", metavar="FILE", help="Default: region.png.")
@click.option("--json", "as_json", is_flag=True, help='Print {"share": ..., "point": ...}.')
@_repair
def region(source: str | None, image: str, as_json: bool, repair: bool) -> None:
    """Draw where the game is won, with that share of the area and one point that wins."""
    voice = Voice(WORDS)
    outline = _outline(source, repair, voice)
    draw = voice.picture(image, source)
    try:
        with progress_bar("Region") as report:
            found = region_of(outline, report)
    except ArithmeticError:
        voice.fail(Problem("imprecise"), source)
    point = winning_point(outline, found)
    draw(lambda: region_picture(outline, found, point))
    if as_json:
        click.echo(_region_json(found, point))
        return
    click.echo(f"Winning share of the area: {found.share:.10g} ({100 * found.share:.4g}%)")
    if not found.pieces:
        click.echo("The game cannot be won from inside this polygon.")
    elif point:
        click.echo(f"A point that wins: {point}")
    click.echo(f"Picture: {printable(image)}")


def _outline(source: str | None, repair: bool, voice: Voice) -> Polygon:
    if source is None:
        return polygon(_TRIANGLE).unwrap()
    built = voice.require(read_outline(source, repair), source)
    voice.warn(built.notes, source)
    return built.polygon


def _region_json(found: Region, point: Point | None) -> str:
    """The point is written digit for digit, where a float might round it."""
    digits = f"[{decimal_of(point.x):f}, {decimal_of(point.y):f}]" if point else "null"
    return f'{{"share": {json.dumps(found.share)}, "point": {digits}}}'
