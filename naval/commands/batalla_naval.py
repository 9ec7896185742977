"""`batalla_naval`. It is a tool of `naval` too, so that `python -m naval` can start it."""

from functools import partial

import click

from escuadra_io.edge.commands import Command, NameChoice, require, warn
from escuadra_io.edge.files import check_output
from escuadra_io.words import N_, _
from naval.edge.reading import read_ships
from naval.players.levels import LEVELS
from naval.terminal.game import LineGame, against_level, against_named


def _opponent_forms() -> str:
    from naval.edge.bots.kinds import forms  # a game's first prompt must not wait for it

    return _("SPEC is one of these: {forms}.").format(forms=forms(shooters_only=False))


@click.command(
    cls=Command,
    postscript=_opponent_forms,
    lang="es",
    help=N_(
        "Battleship against the computer. Type each shot as ROW;COLUMN, such as 3;2, or as C2.\n\n"
        "SHIPS_FILE has your five ships, each as fila;columna;direccion;largo (`naval random` "
        "prints such a file). REPORT_FILE is written when the game ends."
    ),
)
@click.argument("ships", metavar=N_("SHIPS_FILE"))
@click.argument("report", metavar=N_("REPORT_FILE"))
@click.option("--level", type=NameChoice(LEVELS), help=N_("Default: expert."))
@click.option("--seed", type=int, metavar="N", help=N_("Repeats a game exactly."))
@click.option(
    "--opponent",
    metavar=N_("SPEC"),
    help=N_("Another opponent, such as the course's, or any shooter of the arena."),
)
@click.option(
    "--save", metavar=N_("FILE"), help=N_("Records every shot, and resumes if FILE exists.")
)
@click.option(
    "--memory", metavar=N_("FILE"), help=N_("Keeps your past fleets, for expert to learn from.")
)
@click.option("--hints", is_flag=True, help=N_("Shades the enemy map by exact probability."))
def batalla_naval(
    ships: str,
    report: str,
    level: str | None,
    seed: int | None,
    opponent: str | None,
    save: str | None,
    memory: str | None,
    hints: bool,
) -> None:
    _check_usage(opponent, level, save, memory)
    layout = require(read_ships(ships, partial(warn, source=ships)), ships)
    require(check_output(report, ships, save, memory, opponent), report)
    if save:
        require(check_output(save, ships, memory, stored=True), save)
    asked = LineGame(layout, report, seed, hints)
    if opponent:
        against_named(asked, opponent)
    else:
        against_level(asked, level or ("expert" if memory else None), save, memory)


def _check_usage(
    opponent: str | None, level: str | None, save: str | None, memory: str | None
) -> None:
    for option, given in ("--save", save), ("--level", level), ("--memory", memory):
        if opponent and given:
            why = _(
                "{option} is for the built-in opponent alone, not for --opponent, "
                "whose fleet and strategy are its own"
            )
            raise click.UsageError(why.format(option=option))
    if memory and level and not LEVELS[level].learns:
        why = _("--memory is for --level expert; {level} does not learn")
        raise click.UsageError(why.format(level=LEVELS[level].title))
