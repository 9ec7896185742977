"""`naval play` and `naval daily`: two ways into the full screen."""

import sys
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

import click

from escuadra_io.edge.commands import Command, NameChoice, asked_language, fail, require, warn
from escuadra_io.problems import Problem
from escuadra_io.words import N_, language, speak
from naval.commands.options import rules_option
from naval.edge.painting import is_dumb
from naval.edge.reading import read_ships
from naval.players.levels import LEVELS
from naval.sitting.daily import day_named
from naval.sitting.rules import NO_RULES, Rules, allowed

if TYPE_CHECKING:
    from naval.edge.storage.folder import Folder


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
    "--level", type=NameChoice(LEVELS), help=N_("Default: the last one played, or medium.")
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
    folder = _folder()
    layout = None
    if ships is not None:
        found = read_ships(ships, partial(warn, source=ships))
        layout = require(found.bind(partial(allowed, rules or NO_RULES)), ships)
    # Here, as `naval --help` imports this file and need not wait for Textual.
    from naval.tui.app import run
    from naval.tui.files import Flags

    sys.exit(run(folder, Flags(ships, layout, level, seed, save, rules, asked_language())))


@click.command(
    cls=Command,
    lang="es",
    help=N_(
        "Play the day's board, which is the same for everyone.\n\n"
        "You fire alone, with no hints, until the fleet is sunk. Only the first try on its own day "
        "counts, and it resumes if you leave."
    ),
)
@click.option(
    "--date", "typed", metavar=N_("YYYY-MM-DD"), help=N_("An earlier day's board, as practice.")
)
def daily(typed: str | None) -> None:
    folder = _folder()
    today = date.today()
    day = today if typed is None else require(day_named(typed, today), "--date")
    if not _at_a_terminal():
        why = N_("naval daily needs a terminal; naval serve has the day's board in a browser")
        fail(Problem.of("no_terminal", why))
    from naval.tui.app import run
    from naval.tui.files import Flags

    sys.exit(run(folder, Flags(lang=asked_language(), day=day)))


def _folder() -> "Folder":
    """The data folder. From here on the command speaks the language that it remembers."""
    from naval.edge.storage.folder import data_folder
    from naval.edge.storage.settings import Settings, read_settings

    folder = data_folder()
    last = read_settings(folder.settings).value_or(Settings())
    speak(asked_language() or last.lang or language())
    return folder


def _at_a_terminal() -> bool:
    """Textual draws on stderr, so all three streams count."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return all(stream and stream.isatty() for stream in streams) and not is_dumb()
