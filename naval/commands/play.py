"""`naval play`."""

import os
import sys
from functools import partial

import click

from escuadra_io.edge.commands import Command, NameChoice
from escuadra_io.legacy import Voice, lang_option
from escuadra_io.problems import Problem
from naval.edge.reading import read_ships
from naval.players.levels import LEVELS
from naval.views.words import WORDS


@click.command(cls=Command)
@click.argument("ships", metavar="[BARCOS]", required=False)
@click.option("--level", type=NameChoice(LEVELS), help="Default: expert.")
@click.option("--seed", type=int, metavar="N", help="Repeats a game, and the opening fleet.")
@click.option("--save", metavar="FILE", help="Keeps the game in FILE, and resumes it from there.")
@lang_option
def play(
    ships: str | None, level: str | None, seed: int | None, save: str | None, lang: str
) -> None:
    """Play on the full screen, with keys or the mouse.

    With BARCOS, a ships file, it goes straight to the battle; without, you place your fleet
    first. Every shot is saved, and ? lists the keys.
    """
    voice = Voice(WORDS, lang)
    if not _at_a_terminal():
        voice.fail(Problem("no_terminal"))
    fleet = None
    if ships is not None:
        fleet = voice.require(read_ships(ships, partial(voice.warn, source=ships)), ships)
    # Here, as `naval --help` imports this file and need not wait for Textual.
    from naval.tui.opening import Options
    from naval.tui.running import run

    run(Options(ships, fleet, level, seed, save), voice)


def _at_a_terminal() -> bool:
    """Textual draws on stderr, so all three streams count."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return all(stream and stream.isatty() for stream in streams) and not dumb
