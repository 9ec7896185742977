"""`naval`: the tools around the game."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from random import Random

import click

from escuadra_io.edge.commands import INTERRUPTED, Group, Voice
from escuadra_io.edge.sources import read_text
from escuadra_io.edge.writing import check_output, csv_bytes, write_file
from escuadra_io.pure.problems import printable
from naval.board import Outcome
from naval.edge.reading import MEGABYTES, parse_shots, read_ships
from naval.edge.saves import read_save
from naval.edge.terminal.warmup import solver_ready
from naval.players.hiders import HIDERS, uniform
from naval.players.shooters import SHOOTERS
from naval.solver import advice
from naval.views.maps import hidden_marks, open_marks
from naval.views.phrases import PHRASES
from naval.views.plots import plot_odds, review_picture
from naval.views.screen import map_lines, rendered
from naval.views.words import WORDS

VOICE = Voice(WORDS)
_PREPARING = PHRASES["en"]["preparing"]


@click.group(cls=Group)
def naval() -> None:
    """Tools for batalla naval. To play, run batalla_naval."""


@naval.command()
@click.argument("ships", metavar="BARCOS")
def check(ships: str) -> None:
    """Validate a ships file and draw it."""
    layout = VOICE.require(read_ships(ships, lambda notes: VOICE.warn(notes, ships)), ships)
    click.echo(rendered(map_lines(open_marks(layout, ()))), nl=False)
    click.echo(f"{printable(ships)} is a valid fleet.")


@naval.command()
@click.option("--seed", type=int, metavar="N", help="Repeats the fleet.")
def random(seed: int | None) -> None:
    """Print a valid ships file, drawn at random."""
    click.echo(uniform(Random(seed)))


@naval.command()
@click.argument("source", metavar="SHOTS")
@click.option("--json", "as_json", is_flag=True, help="Print the exact counts as JSON.")
@click.option("--plot", metavar="PNG", help="Draw the heat map.")
def hint(source: str, as_json: bool, plot: str | None) -> None:
    """The odds and the best shot in any game, one on paper too.

    SHOTS has a line fila;columna;A|T|H for each shot, in the order fired. - is stdin, and an
    empty file is the opening.
    """
    name, draw = "stdin" if source == "-" else source, VOICE.picture(plot, source)
    text = VOICE.require(read_text(source, MEGABYTES), name)
    by_line = VOICE.require(parse_shots(text, lambda notes: VOICE.warn(notes, name)), name)
    shots, lines = tuple(by_line.values()), dict(enumerate(by_line, 1))
    with solver_ready(_PREPARING):
        advised = advice.advise(shots).alt(lambda bad: replace(bad, line=lines[bad.line or 0]))
    found = VOICE.require(advised, name)
    draw(lambda: plot_odds(shots))
    if as_json:
        known = found.known
        click.echo(
            json.dumps({"layouts": known.layouts, "counts": known.counts, "best": found.best})
        )
        return
    click.echo(rendered(map_lines(hidden_marks(shots), shots, found)))
    click.echo(f"{found.known.layouts:,} layouts fit. Numbers are % chances; ** is certain.")
    if not found.best:
        click.echo("The whole fleet has sunk.")
        return
    click.echo(f"Best shot: {found.best} ({found.odds[found.best]:.1%})")
    if found.odds[planned := SHOOTERS["master"](shots, Random(0))] < found.odds[found.best]:
        click.echo(f"Looking further ahead, master would fire at {planned}.")


def _move_text(move: advice.Move) -> str:
    shot = f"{move.shot.cell!s:>5} {move.shot.outcome} {move.chance:6.1%}"
    return f"{shot}   {move.best!s:>5} {move.best_chance:6.1%}"


def _verdict(name: str, moves: Sequence[advice.Move]) -> Iterator[str]:
    hits = sum(move.shot.outcome != Outcome.MISS for move in moves)
    yield f"\n{name}: {hits} hits in {len(moves)} shots"
    yield f"  Skill: {sum(move.given_up for move in moves):.2f} hits' worth of odds given up"
    yield f"  Luck: {sum(move.luck for move in moves):+.2f} hits against the sum of the odds"
    for move in advice.worst(moves):
        better = f"where {move.best} had {move.best_chance:.1%}"
        yield f"  Worst: shot {move.number} at {move.shot.cell} had {move.chance:.1%}, {better}"


@naval.command()
@click.argument("save")
@click.option("--plot", metavar="PNG", help="Draw skill and luck through the game.")
def review(save: str, plot: str | None) -> None:
    """Go through a saved game: each shot's odds, skill and luck."""
    draw = VOICE.picture(plot, save)
    game = VOICE.require(read_save(save), save).game
    with solver_ready(_PREPARING):
        ours, theirs = advice.review(game.player_shots), advice.review(game.enemy_shots)
    sides = {"You": ours, "Opponent": theirs}
    draw(lambda: review_picture(sides))
    heading = f"{'shot':>5}   {'odds':>6}   {'best':>5} {'odds':>6}"
    click.echo(f"{'':6}{'You':<35}Opponent\n{'':5}{heading:<35}{heading}")
    for move in ours:
        reply = "".join(map(_move_text, theirs[move.number - 1 : move.number]))
        click.echo(f"{move.number:>3}  {_move_text(move):<35}{reply}".rstrip())
    for name, moves in sides.items():
        click.echo("\n".join(_verdict(name, moves)))


@naval.command()
@click.argument("shooters", nargs=-1, metavar="[SHOOTER]...")
@click.option("--games", type=click.IntRange(1), default=1000, metavar="N", help="Default: 1000.")
@click.option("--seed", type=int, default=0, metavar="N", help="Default: 0.")
@click.option("--layouts", type=click.Choice(list(HIDERS)), default="uniform")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Default: one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster instead.")
@click.option("--limit", default=10.0, metavar="SECONDS", help="For a bot's game. Default: 10.")
@click.option("--csv", metavar="FILE", help="Write a row for each game and shooter.")
@click.option("--plot", metavar="PNG", help="Draw the distributions.")
def arena(
    shooters: tuple[str, ...],
    games: int,
    seed: int,
    layouts: str,
    jobs: int | None,
    scheduler: str | None,
    limit: float,
    csv: str | None,
    plot: str | None,
) -> None:
    """Compare shooters on the same layouts.

    A SHOOTER is random, hunt, parity, density, greedy, master or your own module:function.
    With none, those six play. A bot that raises, repeats a cell, fires off the board or takes
    longer than --limit forfeits that game.
    """
    from naval.edge.arena import running
    from naval.edge.arena.bots import ArenaError

    draw = VOICE.picture(plot, csv)
    if csv:
        VOICE.require(check_output(csv), csv)
    try:
        table = running.tournament(
            shooters or list(SHOOTERS), games, seed, layouts, jobs, scheduler=scheduler, limit=limit
        )
    except ArenaError as error:
        raise click.ClickException(printable(str(error))) from error
    try:
        click.echo(table)
    finally:  # a closed pipe must not cost the games
        if table.games:
            if csv:
                shots = table.shots
                rows = ((n, who, shots[who][k]) for k, n in enumerate(table.games) for who in shots)
                header = [("game", "shooter", "shots")]
                VOICE.require(write_file(csv, csv_bytes(chain(header, rows))), csv)
            draw(table.plot)
    if table.stopped == running.INTERRUPTED:
        raise click.exceptions.Exit(INTERRUPTED)
    if table.stopped:
        raise click.ClickException(printable(table.stopped))
