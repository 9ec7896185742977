"""The flags that commands in several files take."""

from collections.abc import Sequence

import click

from escuadra_io.problems import or_raise
from escuadra_io.words import N_
from naval.sitting.rules import Rules, rules_named


def _rules(ctx: click.Context, param: click.Parameter, given: Sequence[str]) -> Rules | None:
    """None if the flag was not given, which is not the same as `--rules none`."""
    return or_raise(rules_named(",".join(given)), click.BadParameter) if given else None


rules_option = click.option(
    "--rules",
    multiple=True,
    callback=_rules,
    metavar=N_("RULES"),
    help=N_("House rules, with commas: named, apart, again, salvo; or none."),
)
