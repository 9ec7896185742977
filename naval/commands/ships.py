"""`naval check` and `naval random`: the tools for a ships file."""

from functools import partial
from random import Random

import click

from escuadra_io.edge.commands import Command, fail, require, warn
from escuadra_io.edge.files import read_bytes
from escuadra_io.problems import Problem, printable
from escuadra_io.words import N_, _
from naval.commands.options import rules_option
from naval.edge.painting import painted
from naval.edge.reading import MEGABYTES, decode_ships
from naval.edge.strict import departures, doubts
from naval.layout import Layout
from naval.players.hiders import HIDERS
from naval.sitting.chart import open_chart
from naval.sitting.rules import NO_RULES, Rules, allowed, prior_under
from naval.views.maps import map_lines


@click.command(cls=Command, help=N_("Validate a ships file and draw it."))
@click.argument("ships", metavar=N_("SHIPS"))
@click.option(
    "--strict", is_flag=True, help=N_("Refuse the forms that a C program need not accept.")
)
@rules_option
def check(ships: str, strict: bool, rules: Rules | None) -> None:
    data = require(read_bytes(ships, MEGABYTES), ships)
    layout = require(decode_ships(data, partial(warn, source=ships)), ships)
    require(allowed(rules or NO_RULES, layout), ships)
    if strict:
        _require_format(data, layout, ships)
        verdict = _("{path} is a valid fleet, in the assignment's format.")
    else:
        verdict = _("{path} is a valid fleet.")
    click.echo(painted(map_lines(open_chart(layout))))
    click.echo(verdict.format(path=printable(ships)))


@click.command(cls=Command, help=N_("Print a valid ships file, drawn at random."))
@click.option("--seed", type=int, metavar="N", help=N_("Repeats the fleet."))
@rules_option
def random(seed: int | None, rules: Rules | None) -> None:
    hider = HIDERS[prior_under(rules or NO_RULES)]
    click.echo(hider(Random(seed)))


def _require_format(data: bytes, layout: Layout, path: str) -> None:
    found = departures(data)
    warn([*found, *doubts(data)], path)
    if found:
        why = N_("is not in the assignment's format; write only these, one to a line: {lines}")
        fail(Problem.of("not_strict", why, lines=" ".join(str(layout).splitlines())), path)
