"""`fleet`: plan a mission, or a campaign, against the fleets in a file."""

from collections.abc import Sequence

import click

from escuadra_io.edge.commands import Group, fail, picture, require, warn
from escuadra_io.edge.files import check_output
from escuadra_io.problems import Problem, quoted
from escuadra_io.words import N_, _
from fleet.analysis.compare import USUAL_STRATEGIES, compare
from fleet.edge.campaign import campaign
from fleet.edge.files import FleetFile, fleets_in, read_fleet_file, write_rows
from fleet.edge.names import differs_from_catalogue, find_attacker, parse_strategy
from fleet.edge.rows import ShipRow, merge_notes
from fleet.missions import mission
from fleet.ship import Ship
from fleet.strategies import Strategy
from fleet.views.json_text import campaign_json, comparison_json
from fleet.views.plots import plot_campaign, plot_comparison

strategy_option = click.option(
    "--strategy",
    "names",
    multiple=True,
    metavar="S",
    help=N_("weak, dangerous:N, knockout or worthwhile, joined with ~ & | at will. Repeatable."),
)
json_option = click.option("--json", "as_json", is_flag=True, help=N_("Print JSON, not the table."))


@click.group(cls=Group, help=N_("Surprise missions against fleets of space ships."))
def fleet() -> None:
    pass


@fleet.command(
    help=N_(
        "Compare strategies against a fleet and name the best.\n\n"
        "FLEET is a table of name, durability, shield, attack and power, and maybe a count."
    )
)
@click.argument("source", metavar=N_("FLEET"))
@click.option(
    "--attacker",
    "attackers",
    required=True,
    multiple=True,  # so as to refuse a second one, which click would keep instead of the first
    metavar=N_("NAME"),
    help=N_("From FLEET or the catalogue."),
)
@strategy_option
@json_option
@click.option("--out", metavar=N_("FILE"), help=N_("Write the fleet after the best mission."))
@click.option("--plot", metavar="PNG", help=N_("Draw the comparison."))
def plan(
    source: str,
    attackers: tuple[str, ...],
    names: tuple[str, ...],
    as_json: bool,
    out: str | None,
    plot: str | None,
) -> None:
    strategies = _strategies(names)
    draw = picture(plot, source, out)
    if out:
        require(check_output(out, source), out)
    file = _read(source)
    warn(merge_notes(file.rows), source)
    attacker, *others = (_attacker(name, file, source) for name in attackers)
    if any(other != attacker for other in others):
        raise click.UsageError(_("give --attacker once; `fleet campaign` chooses among several"))
    comparison = compare(attacker, strategies, file.fleet)
    if out:
        after = _after(attacker, comparison.best.strategy, file.rows)
        require(write_rows(after, file.form, out), out)
    draw(lambda: plot_comparison(comparison))
    click.echo(comparison_json(comparison) if as_json else comparison)


@fleet.command(
    "campaign",
    help=N_(
        "Send at most one rebel to each fleet, for the most harm.\n\n"
        "REBELS and FLEETS are tables of name, durability, shield, attack and power, and maybe a "
        "count. In FLEETS, a column `fleet` says to which fleet each row belongs."
    ),
)
@click.argument("rebels_source", metavar=N_("REBELS"))
@click.argument("fleets_source", metavar=N_("FLEETS"))
@strategy_option
@json_option
@click.option("--plot", metavar="PNG", help=N_("Draw each fleet before and after."))
def plan_campaign(
    rebels_source: str, fleets_source: str, names: tuple[str, ...], as_json: bool, plot: str | None
) -> None:
    strategies = _strategies(names)
    draw = picture(plot, rebels_source, fleets_source)
    rebels = _read(rebels_source)
    warn(merge_notes(rebels.rows), rebels_source)
    if not any(row.times for row in rebels.rows):
        message = N_("there are no rebels to send; every count is 0")
        fail(Problem.of("no_rebels", message), rebels_source)
    fleets = require(fleets_in(_read(fleets_source), fleets_source), fleets_source)
    best = campaign(rebels.fleet, fleets, strategies)
    draw(lambda: plot_campaign(best))
    click.echo(campaign_json(best) if as_json else best)


def _strategies(names: Sequence[str]) -> Sequence[Strategy]:
    return [require(parse_strategy(name), "--strategy") for name in names] or USUAL_STRATEGIES


def _read(source: str) -> FleetFile:
    file = require(read_fleet_file(source, lambda notes: warn(notes, source)), source)
    warn(file.notes, source)
    return file


def _attacker(name: str, file: FleetFile, source: str) -> Ship:
    ship = require(find_attacker(name, (row.ship for row in file.rows)), "--attacker")
    if differs_from_catalogue(name, ship):
        message = N_("the attacker is this file's {name}, not the catalogue's")
        warn([Problem.of("own_attacker", message, name=quoted(ship.name))], source)
    return ship


def _after(attacker: Ship, strategy: Strategy, rows: Sequence[ShipRow]) -> list[ShipRow]:
    """The same rows after the mission: the ships that a row counts all meet the same fate."""
    ships = mission(attacker, strategy, [row.ship for row in rows])
    return [ShipRow(ship, row.times, row.fleet) for ship, row in zip(ships, rows, strict=True)]
