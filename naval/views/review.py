"""What `naval review` says of a game, and its picture. docs/naval.md defines skill and luck."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain, zip_longest
from typing import TYPE_CHECKING

from escuadra_io.display import Table
from escuadra_io.figures import new_figure
from escuadra_io.words import _, ngettext, pgettext
from naval.board import hit_cells
from naval.solver.advice import Move, worst

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Sides = Mapping[str, Sequence[Move]]  # each side's moves, by its name


def review_text(sides: Sides) -> str:
    """A row for each turn, and then the lines that sum up each side's game.

    >>> from naval import Cell, Outcome, Shot
    >>> move = Move(1, Shot(Cell(1, 1), Outcome.HIT), 0.08, Cell(5, 5), 0.214)
    >>> print(review_text({"You": [move]}))
    turn    You  odds  best   odds
       1  1;1 T  8.0%   5;5  21.4%
    <BLANKLINE>
    You: 1 hit in 1 shot
      Skill: 0.13 hits' worth of odds given up
      Luck: +0.92 hits against the sum of the odds
      Worst: shot 1 at 1;1 had 8.0%, where 5;5 had 21.4%
    """
    summaries = ("\n  ".join(_summary(name, moves)) for name, moves in sides.items())
    return "\n\n".join([_table(sides).text(), *summaries])


def review_picture(sides: Sides) -> "Figure":
    """The running totals of each side."""
    figure = new_figure(11, 4)
    skill, luck = figure.subplots(1, 2)
    for name, moves in sides.items():
        skill.plot(list(accumulate((move.given_up for move in moves), initial=0)), label=name)
        luck.plot(list(accumulate((move.luck for move in moves), initial=0)), label=name)
    skill.set(title=_("Skill: odds given up (less is better)"))
    luck.set(title=_("Luck: hits above the sum of the odds"))
    for axes in skill, luck:
        axes.set(xlabel=pgettext("review", "shot"), ylabel=pgettext("review", "hits"))
        axes.axhline(0, color="gray", linewidth=0.8)
        axes.grid(alpha=0.3)
        axes.legend()
    return figure


def _table(sides: Sides) -> Table:
    """Each side's shot and its odds, then the best cell and its odds."""
    odds = pgettext("review", "odds")
    columns = ((name, odds, pgettext("review", "best"), odds) for name in sides)
    header = [pgettext("review", "turn"), *chain.from_iterable(columns)]
    turns = enumerate(zip_longest(*sides.values()), 1)
    rows = [[number, *chain.from_iterable(map(_cells, moves))] for number, moves in turns]
    return Table("", header, rows, numbers=header)


def _cells(move: Move | None) -> tuple[str, ...]:
    if move is None:  # the game stopped before this side's shot
        return "", "", "", ""
    shot = f"{move.shot.cell} {move.shot.outcome}"
    return shot, f"{move.chance:.1%}", str(move.best), f"{move.best_chance:.1%}"


def _summary(name: str, moves: Sequence[Move]) -> Iterator[str]:
    hits = len(hit_cells(move.shot for move in moves))
    yield _("{name}: {hits} in {shots}").format(
        name=name,
        hits=ngettext("{count} hit", "{count} hits", hits).format(count=hits),
        shots=ngettext("{count} shot", "{count} shots", len(moves)).format(count=len(moves)),
    )
    given_up = sum(move.given_up for move in moves)
    yield _("Skill: {given_up:.2f} hits' worth of odds given up").format(given_up=given_up)
    luck = sum(move.luck for move in moves)
    yield _("Luck: {luck:+.2f} hits against the sum of the odds").format(luck=luck)
    for move in worst(moves):
        yield _(
            "Worst: shot {number} at {cell} had {chance:.1%}, where {best} had {best_chance:.1%}"
        ).format(cell=move.shot.cell, **move._asdict())
