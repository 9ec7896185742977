"""`batalla_naval`: checks the files, sets up the opponent, plays and writes the report."""

import os
from collections.abc import Callable
from dataclasses import replace

import click

from escuadra_io.edge.commands import Command, Voice, lang_option
from escuadra_io.edge.writing import check_output, write_file
from escuadra_io.pure.problems import Problem, printable
from naval.edge.opponents.builtin import BuiltIn
from naval.edge.reading import read_ships
from naval.edge.saves import read_save, save_bytes
from naval.edge.terminal.session import Session
from naval.edge.terminal.warmup import warming
from naval.game import Game
from naval.layout import Layout
from naval.opponent import Opponent
from naval.players.levels import DEFAULT_LEVEL, LEVELS
from naval.players.matches import Match, new_match
from naval.report import report_text
from naval.views.phrases import PHRASES
from naval.views.words import WORDS


def _resumed(path: str, layout: Layout, voice: Voice, **options: object) -> Match:
    """The saved game, if it is the one that the command line describes."""
    save = voice.require(read_save(path), path)
    if set(map(frozenset, save.game.layout.ships)) != set(map(frozenset, layout.ships)):
        voice.fail(Problem("other_ships"), path)
    for name, given in options.items():
        if given not in (None, saved := getattr(save, name)):
            voice.fail(Problem("other_option", details={"name": name, "value": saved}), path)
    voice.warn([Problem("finished_save")] if save.game.winner else [], path)
    return save


def _recorder(path: str | None, start: Match, voice: Voice) -> Callable[[Game], None]:
    def record(game: Game) -> None:
        if path and not start.game.winner:
            voice.require(write_file(path, save_bytes(replace(start, game=game))), path)

    return record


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
    layout = voice.require(read_ships(ships, lambda notes: voice.warn(notes, ships)), ships)
    voice.require(check_output(report, ships, save, opponent), report)
    if save:
        voice.require(check_output(save, ships), save)
    if save and os.path.lexists(save):
        start = _resumed(save, layout, voice, level=level, seed=seed)
    else:
        level = level or DEFAULT_LEVEL
        seed = int.from_bytes(os.urandom(4)) if seed is None else seed
        start = new_match(layout, level, seed)

    rival: Opponent
    if opponent:
        from naval.edge.opponents.outside import Outside  # ctypes would slow every other start

        rival = Outside(opponent, layout, start.seed, voice)
    else:
        rival = BuiltIn(start)
    with warming() as warmup:
        try:
            exact = not opponent and LEVELS[start.level].shooter == "master"
            session = Session(voice, opponent or start.level, warmup, hints, exact)
            game = session.play(start.game, rival, _recorder(save, start, voice))
            written = write_file(report, report_text(game).encode())
            session.finish(game, None if opponent else start.enemy)
            voice.require(written, report)
            click.echo(PHRASES[lang]["report"].format(path=printable(report)))
        finally:
            rival.destroy()
