"""`batalla_naval`: checks the files, sets up the opponent, plays and writes the report."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import click

from escuadra_io.edge.commands import Command, NameChoice
from escuadra_io.edge.files import check_output, write_file
from escuadra_io.legacy import Voice, describe, lang_option
from escuadra_io.problems import Problem, printable
from naval.edge.opponents.rivals import rival_for
from naval.edge.reading import read_ships
from naval.edge.warmup import warming
from naval.players.levels import DEFAULT_LEVEL, LEVELS
from naval.report import report_text
from naval.terminal.keeping import Keeping
from naval.terminal.session import InputEnded, Left, Session
from naval.views.phrases import PHRASES
from naval.views.screen import opponent_title, parting, review_tip
from naval.views.words import WORDS


@click.command(cls=Command)
@click.argument("ships", metavar="ARCHIVO_BARCOS")
@click.argument("report", metavar="ARCHIVO_REPORTE")
@click.option("--level", type=NameChoice(LEVELS), help=f"Default: {DEFAULT_LEVEL}.")
@click.option("--seed", type=int, metavar="N", help="Repeats a game exactly.")
@click.option(
    "--opponent",
    metavar="SPEC",
    help="LIB.so or module:factory; or a shooter: a name, module:function or exec:COMMAND.",
)
@click.option("--save", metavar="FILE", help="Records every shot, and resumes if FILE exists.")
@click.option("--memory", metavar="FILE", help="Keeps your past fleets, for expert to learn from.")
@click.option("--hints", is_flag=True, help="Shades the enemy map by exact probability.")
@lang_option
def batalla_naval(
    ships: str,
    report: str,
    level: str | None,
    seed: int | None,
    opponent: str | None,
    save: str | None,
    memory: str | None,
    hints: bool,
    lang: str,
) -> None:
    """Battleship against the computer. Type each shot as FILA;COLUMNA, such as 3;2.

    ARCHIVO_BARCOS has your five ships, each as fila;columna;direccion;largo (`naval random`
    prints such a file). ARCHIVO_REPORTE is written when the game ends.
    """
    _check_usage(opponent, level, save, memory)
    voice = Voice(WORDS, lang)
    say = PHRASES[lang]
    layout = voice.require(read_ships(ships, partial(voice.warn, source=ships)), ships)
    voice.require(check_output(report, ships, save, memory, opponent), report)
    if save:
        voice.require(check_output(save, ships, memory), save)

    with Keeping(save, memory, voice) as keeping:
        start = keeping.start(layout, "expert" if memory else level, seed)
        if hints and not start.game.winner:
            start = replace(start, hinted=True)  # for the record, if `naval play` finishes it
        with (
            rival_for(opponent, start, seed, voice) as rival,
            warming(rival.compiled, rival.hider if hints else None) as warmup,
        ):
            if rival.files:
                voice.require(check_output(report, *rival.files), report)
            name = opponent_title(opponent or start.level, len(start.seen), bool(memory), say)
            session = Session(voice, name, warmup, rival.compiled, rival.hider if hints else None)
            with _unfinished(voice, parting(save, bool(opponent), say)):
                game = session.play(start.game, rival.opponent, partial(keeping.record, start))
            # Written before the last frame and checked after it, so that neither costs the other.
            written = write_file(report, report_text(game).encode())
            not_learnt = keeping.learn(start, game)
            session.finish(game, revealed=rival.fleet)
            voice.warn(not_learnt, memory)
            voice.require(written, report)
            if not opponent:
                click.echo(review_tip(save, say))
            click.echo(say["report"].format(path=printable(report)))


def _check_usage(
    opponent: str | None, level: str | None, save: str | None, memory: str | None
) -> None:
    for option, given in ("--save", save), ("--level", level), ("--memory", memory):
        if opponent and given:
            raise click.UsageError(
                f"{option} is for the built-in opponent alone, not for --opponent, "
                "whose fleet and strategy are its own"
            )
    if memory and level and not LEVELS[level].learns:
        raise click.UsageError(f"--memory is for --level expert; {level} does not learn")


@contextmanager
def _unfinished(voice: Voice, parting: str) -> Iterator[None]:
    """However the player leaves, they hear what became of the game."""
    try:
        yield
    except Left:
        click.echo(parting, err=True)
        raise click.exceptions.Exit(1) from None
    except InputEnded:
        click.echo()
        cause = describe(Problem("end_of_input"), voice.words, voice.lang)
        raise click.ClickException(f"{cause}\n{parting}") from None
    except KeyboardInterrupt:
        click.echo(f"\n{parting}", err=True, nl=False)  # Command ends the line
        raise
