"""`fleet`: plan a mission, or a campaign, against the fleets in a file."""

from collections.abc import Sequence

import click

from escuadra_io.edge.commands import Group
from escuadra_io.edge.files import check_output
from escuadra_io.legacy import Voice
from escuadra_io.problems import Problem, quoted
from fleet.analysis.comparisons import USUAL_STRATEGIES, compare
from fleet.edge.campaigns import campaign
from fleet.edge.entries import Entry, merge_notes
from fleet.edge.reading import FleetFile, fleets_in, parse_strategy, read_fleet_file
from fleet.edge.vocabulary import differs_from_catalogue, find_attacker
from fleet.edge.writing import write_entries
from fleet.missions import mission
from fleet.ship import Ship
from fleet.strategies import Strategy
from fleet.views.changes import plot_campaign
from fleet.views.plots import plot_comparison
from fleet.views.text import campaign_json, comparison_json
from fleet.views.words import WORDS

VOICE = Voice(WORDS)

strategy_option = click.option(
    "--strategy",
    "names",
    multiple=True,
    metavar="S",
    help="weak, dangerous:N, knockout or worthwhile, joined with ~ & | at will. May be repeated.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, not the table.")


@click.group(cls=Group)
def fleet() -> None:
    """Surprise missions against fleets of space ships."""


@fleet.command()
@click.argument("source", metavar="FLEET")
@click.option(
    "--attacker",
    "attackers",
    required=True,
    multiple=True,  # so as to refuse a second one, which click would keep instead of the first
    metavar="NAME",
    help="From FLEET or the catalogue.",
)
@strategy_option
@json_option
@click.option("--out", metavar="FILE", help="Write the fleet after the best mission.")
@click.option("--plot", metavar="PNG", help="Draw the comparison.")
def plan(
    source: str,
    attackers: tuple[str, ...],
    names: tuple[str, ...],
    as_json: bool,
    out: str | None,
    plot: str | None,
) -> None:
    """Compare strategies against a fleet and name the best.

    FLEET is a table of name, durability, shield, attack and power, and maybe a count.
    """
    strategies = _strategies(names)
    draw = VOICE.picture(plot, source, out)
    if out:
        VOICE.require(check_output(out, source), out)
    file = _read(source)
    VOICE.warn(merge_notes(file.entries), source)
    attacker, *others = (_attacker(name, file, source) for name in attackers)
    if any(other != attacker for other in others):
        raise click.UsageError("give --attacker once; `fleet campaign` chooses among several")
    comparison = compare(attacker, strategies, file.fleet)
    if out:
        after = _after(attacker, comparison.best.strategy, file.entries)
        VOICE.require(write_entries(after, file.layout, out), out)
    draw(lambda: plot_comparison(comparison))
    click.echo(comparison_json(comparison) if as_json else comparison)


@fleet.command("campaign")
@click.argument("rebels_source", metavar="REBELS")
@click.argument("fleets_source", metavar="FLEETS")
@strategy_option
@json_option
@click.option("--plot", metavar="PNG", help="Draw each fleet before and after.")
def plan_campaign(
    rebels_source: str, fleets_source: str, names: tuple[str, ...], as_json: bool, plot: str | None
) -> None:
    """Send at most one rebel to each fleet, for the most harm.

    REBELS and FLEETS are tables of name, durability, shield, attack and power, and maybe a count.
    In FLEETS, a column `fleet` says to which fleet each row belongs.
    """
    strategies = _strategies(names)
    draw = VOICE.picture(plot, rebels_source, fleets_source)
    rebels = _read(rebels_source)
    VOICE.warn(merge_notes(rebels.entries), rebels_source)
    if not any(entry.times for entry in rebels.entries):
        VOICE.fail(Problem("no_rebels"), rebels_source)
    fleets = VOICE.require(fleets_in(_read(fleets_source), fleets_source), fleets_source)
    best = campaign(rebels.fleet, fleets, strategies)
    draw(lambda: plot_campaign(best))
    click.echo(campaign_json(best) if as_json else best)


def _strategies(names: Sequence[str]) -> Sequence[Strategy]:
    return [VOICE.require(parse_strategy(name), "--strategy") for name in names] or USUAL_STRATEGIES


def _read(source: str) -> FleetFile:
    file = VOICE.require(read_fleet_file(source), source)
    VOICE.warn(file.notes, source)
    return file


def _attacker(name: str, file: FleetFile, source: str) -> Ship:
    ship = VOICE.require(find_attacker(name, (entry.ship for entry in file.entries)), "--attacker")
    if differs_from_catalogue(name, ship):
        VOICE.warn([Problem("own_attacker", details={"name": quoted(ship.name)})], source)
    return ship


def _after(attacker: Ship, strategy: Strategy, entries: Sequence[Entry]) -> list[Entry]:
    """The same rows after the mission: the ships that a row counts all meet the same fate."""
    ships = mission(attacker, strategy, [entry.ship for entry in entries])
    return [Entry(ship, row.times, row.fleet) for ship, row in zip(ships, entries, strict=True)]
