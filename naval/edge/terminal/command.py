"""`batalla_naval`: checks the files, sets up the opponent, plays and writes the report."""

from functools import partial

import click

from escuadra_io.edge.commands import Command, Voice, lang_option
from escuadra_io.edge.writing import check_output, write_file
from escuadra_io.pure.problems import printable
from naval.edge.opponents.builtin import BuiltIn
from naval.edge.reading import read_ships
from naval.edge.terminal.keeping import Keeping
from naval.edge.terminal.session import Session
from naval.edge.terminal.warmup import warming
from naval.opponent import Opponent
from naval.players.levels import DEFAULT_LEVEL, LEVELS
from naval.players.matches import Match
from naval.report import report_text
from naval.views.phrases import PHRASES
from naval.views.words import WORDS


@click.command(cls=Command)
@click.argument("ships", metavar="ARCHIVO_BARCOS")
@click.argument("report", metavar="ARCHIVO_REPORTE")
@click.option("--level", type=click.Choice(list(LEVELS)), help=f"Default: {DEFAULT_LEVEL}.")
@click.option("--seed", type=int, metavar="N", help="Repeats a game exactly.")
@click.option("--opponent", metavar="LIB.so|module:factory", help="Your own, in C or Python.")
@click.option("--save", metavar="FILE", help="Records every shot, and resumes if FILE exists.")
@click.option("--hints", is_flag=True, help="Shades the enemy map by exact probability.")
@lang_option
def batalla_naval(
    ships: str,
    report: str,
    level: str | None,
    seed: int | None,
    opponent: str | None,
    save: str | None,
    hints: bool,
    lang: str,
) -> None:
    """Battleship against the computer. Type each shot as FILA;COLUMNA, such as 3;2.

    ARCHIVO_BARCOS has your five ships, each as fila;columna;direccion;largo (`naval random`
    prints such a file). ARCHIVO_REPORTE is written when the game ends.
    """
    if opponent and (save or level):
        raise click.UsageError(
            f"--{'save' if save else 'level'} is for the built-in opponent alone, not for "
            "--opponent, whose fleet and strategy are its own"
        )
    voice = Voice(WORDS, lang)
    layout = voice.require(read_ships(ships, partial(voice.warn, source=ships)), ships)
    voice.require(check_output(report, ships, save, opponent), report)
    if save:
        voice.require(check_output(save, ships), save)
    with Keeping(save, None, voice) as keeping, warming() as warmup:
        start = keeping.start(layout, level, seed)
        rival = _rival(opponent, start, voice)
        exact = not opponent and LEVELS[start.level].needs_numba
        try:
            session = Session(voice, opponent or start.level, warmup, hints, exact)
            game = session.play(start.game, rival, partial(keeping.record, start))
            # Written before the last frame and checked after it, so that neither costs the other.
            written = write_file(report, report_text(game).encode())
            session.finish(game, revealed=None if opponent else start.enemy)
            voice.require(written, report)
            click.echo(PHRASES[lang]["report"].format(path=printable(report)))
        finally:
            rival.destroy()


def _rival(spec: str | None, start: Match, voice: Voice) -> Opponent:
    if not spec:
        return BuiltIn(start)
    from naval.edge.opponents.outside import Outside  # ctypes would slow every other start

    return Outside(spec, start.game.layout, start.seed, voice)
