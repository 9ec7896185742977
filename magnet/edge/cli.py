"""`doble_nada`, the game, and `magnet`, the tools around it."""

import json

import click

from escuadra_io.edge.commands import Command, Group
from escuadra_io.edge.progress import progress_bar
from escuadra_io.legacy import Voice, lang_option
from escuadra_io.problems import Problem, printable
from escuadra_io.words import LANGUAGES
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
    draw = voice.picture(image, source)
    outline = _outline(source, repair, voice)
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
@click.option("--lang", type=click.Choice(LANGUAGES), default="en", help="Language (default: en).")
def region(source: str | None, image: str, as_json: bool, repair: bool, lang: str) -> None:
    """Draw where the game is won, with that share of the area and one point that wins."""
    voice = Voice(WORDS, lang)
    draw = voice.picture(image, source)
    outline = _outline(source, repair, voice)
    with progress_bar(WORDS["region"][lang]) as report:
        found = voice.require(region_of(outline, report), source)
    point = winning_point(outline, found)
    draw(lambda: region_picture(outline, found, point, lang))
    if as_json:
        click.echo(_region_json(found, point))
        return
    click.echo(WORDS["share"][lang].format(share=found.share, percent=100 * found.share))
    if not found.pieces:
        click.echo(WORDS["no_share"][lang])
    elif point:
        click.echo(WORDS["winning_point"][lang].format(point=point))
    click.echo(WORDS["picture"][lang].format(path=printable(image)))


def _outline(source: str | None, repair: bool, voice: Voice) -> Polygon:
    if source is None:
        return polygon(_TRIANGLE).unwrap()
    with progress_bar(WORDS["checking"][voice.lang]) as report:
        built = voice.require(read_outline(source, repair, report), source)
    voice.warn(built.notes, source)
    return built.polygon


def _region_json(found: Region, point: Point | None) -> str:
    """The point is written digit for digit, where a float might round it."""
    digits = f"[{decimal_of(point.x):f}, {decimal_of(point.y):f}]" if point else "null"
    return f'{{"share": {json.dumps(found.share)}, "point": {digits}}}'
