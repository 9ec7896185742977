"""`naval play`."""

import sys
from functools import partial

import click

from escuadra_io.edge.commands import Command, NameChoice, asked_language, fail, require, warn
from escuadra_io.problems import Problem
from escuadra_io.words import N_, language, speak
from naval.commands.options import rules_option
from naval.edge.painting import is_dumb
from naval.edge.reading import read_ships
from naval.players.levels import LEVELS
from naval.sitting.rules import NO_RULES, Rules, allowed


@click.command(
    cls=Command,
    lang="es",
    help=N_(
        "Play on the full screen, with keys or the mouse.\n\n"
        "With SHIPS, a ships file, it goes straight to the battle; without, you place your fleet "
        "first. Every shot is saved, and ? lists the keys."
    ),
)
@click.argument("ships", metavar=N_("[SHIPS]"), required=False)
@click.option(
    "--level", type=NameChoice(LEVELS), help=N_("Default: the last one played, or expert.")
)
@click.option("--seed", type=int, metavar="N", help=N_("Repeats a game, and the opening fleet."))
@click.option(
    "--save", metavar=N_("FILE"), help=N_("Keeps the game in FILE, and resumes it from there.")
)
@rules_option
def play(
    ships: str | None, level: str | None, seed: int | None, save: str | None, rules: Rules | None
) -> None:
    if not _at_a_terminal():
        why = N_("naval play needs a terminal; without one, use batalla_naval SHIPS REPORT")
        fail(Problem.of("no_terminal", why))
    # Here, as `naval --help` imports this file and need not wait for Textual.
    from naval.edge.storage.folder import data_folder
    from naval.edge.storage.settings import Settings, read_settings
    from naval.tui.app import run
    from naval.tui.files import Flags

    folder = data_folder()
    lang = asked_language()
    speak(lang or read_settings(folder.settings).value_or(Settings()).lang or language())
    layout = None
    if ships is not None:
        found = read_ships(ships, partial(warn, source=ships))
        layout = require(found.bind(partial(allowed, rules or NO_RULES)), ships)
    sys.exit(run(folder, Flags(ships, layout, level, seed, save, rules, lang)))


def _at_a_terminal() -> bool:
    """Textual draws on stderr, so all three streams count."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return all(stream and stream.isatty() for stream in streams) and not is_dumb()
