"""`fleet`: plan a mission against the fleet in a file."""

import click

from escuadra_io.edge.commands import Group, Voice
from escuadra_io.edge.writing import check_output, write_file
from escuadra_io.pure.problems import Problem, quoted
from fleet.analysis.comparisons import compare
from fleet.edge.reading import fleet_bytes, parse_strategy, read_fleet_file
from fleet.edge.vocabulary import differs_from_catalogue, find_attacker
from fleet.missions import mission
from fleet.views.plots import plot_comparison
from fleet.views.text import comparison_json
from fleet.views.words import WORDS

VOICE = Voice(WORDS)
_USUAL = ("weak", "dangerous:100", "dangerous:300", "knockout", "worthwhile")


@click.group(cls=Group)
def fleet() -> None:
    """Surprise missions against a fleet of space ships."""


@fleet.command()
@click.argument("source", metavar="FLEET")
@click.option("--attacker", required=True, metavar="NAME", help="From FLEET or the catalogue.")
@click.option(
    "--strategy",
    "names",
    multiple=True,
    default=_USUAL,
    metavar="S",
    help="weak, dangerous:N, knockout or worthwhile, joined with ~ & | at will. May be repeated.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of the table.")
@click.option("--out", metavar="FILE", help="Write the fleet after the best mission.")
@click.option("--plot", metavar="PNG", help="Draw the comparison.")
def plan(
    source: str,
    attacker: str,
    names: tuple[str, ...],
    as_json: bool,
    out: str | None,
    plot: str | None,
) -> None:
    """Compare strategies against a fleet and name the best.

    FLEET is a table of name, durability, shield, attack and power.
    """
    strategies = [VOICE.require(parse_strategy(name), "--strategy") for name in names]
    draw = VOICE.picture(plot, source, out)
    if out:
        VOICE.require(check_output(out, source), out)
    file = VOICE.require(read_fleet_file(source), source)
    VOICE.warn(file.notes, source)
    ship = VOICE.require(find_attacker(attacker, file.fleet), "--attacker")
    if differs_from_catalogue(attacker, ship):
        VOICE.warn([Problem("own_attacker", details={"name": quoted(ship.name)})], source)
    comparison = compare(ship, strategies, file.fleet)
    if out:
        after = mission(ship, comparison.best.strategy, file.fleet)
        VOICE.require(write_file(out, fleet_bytes(after, file.separator)), out)
    draw(lambda: plot_comparison(comparison))
    click.echo(comparison_json(comparison) if as_json else comparison)
