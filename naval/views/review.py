"""What `naval review` says of a game, and its picture."""

from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate, chain, zip_longest
from typing import TYPE_CHECKING

from escuadra_io.display import Table
from escuadra_io.figures import new_figure
from escuadra_io.words import _, ngettext, pgettext
from naval.board import Cell
from naval.sitting.chart import MARKS
from naval.sitting.review import Review, comparison
from naval.solver.advice import Move
from naval.views.maps import SIGNS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Sides = Mapping[str, Review]  # by their names
Naming = Callable[[Cell], str]


def review_text(sides: Sides, name: Naming = str) -> str:
    """A row for each shot, the lines that sum up each side's game, and how the two compare.

    >>> from naval import Outcome, Shot
    >>> move = Move(1, Shot(Cell(1, 1), Outcome.HIT), 0.08, Cell(5, 5), 0.214)
    >>> print(review_text({"You": Review([move])}))
    shot    You  odds  best   odds
       1  1;1 x  8.0%   5;5  21.4%
    <BLANKLINE>
    You: 1 hit in 1 shot, accuracy 37 of 100
      Loose: seldom near the best shot.
      Even luck: about the hits expected.
      Worst: shot 1 at 1;1 had 8.0%, where 5;5 had 21.4%
    """
    summaries = ("\n  ".join(_summary(side, review, name)) for side, review in sides.items())
    parts = [_table(sides, name).text(), *summaries, " ".join(comparison(sides))]
    return "\n\n".join(filter(None, parts))


def review_picture(sides: Sides) -> "Figure":
    """Each side's accuracy and luck so far, shot by shot. On both, higher is better."""
    figure = new_figure(11, 4)
    skill, luck = figure.subplots(1, 2)
    judged = {side: review.moves for side, review in sides.items() if not review.remembered}
    for side, moves in judged.items():
        numbers = [move.number for move in moves]
        skill.plot(numbers, [Review(moves[:count]).accuracy or 0 for count in numbers], label=side)
        luck.plot(numbers, list(accumulate(move.luck for move in moves)), label=side)
    skill.set(title=_("Accuracy so far, of 100"), ylim=(0, 102))
    luck.set(title=_("Luck so far: hits more than expected"))
    luck.axhline(0, color="gray", linewidth=0.8)
    for axes in skill, luck:
        axes.set(xlabel=pgettext("review", "shot"))
        axes.grid(alpha=0.3)
        axes.legend()
    return figure


def _table(sides: Sides, name: Naming) -> Table:
    """Each side's shot and its odds, then the best cell and its odds."""
    odds = pgettext("review", "odds")
    columns = ((side, odds, pgettext("review", "best"), odds) for side in sides)
    header = [pgettext("review", "shot"), *chain.from_iterable(columns)]
    pairs = zip_longest(*(review.moves for review in sides.values()))
    rows = [
        [number, *(text for move in moves for text in _cells(move, name))]
        for number, moves in enumerate(pairs, 1)
    ]
    return Table("", header, rows, numbers=header)


def _cells(move: Move | None, name: Naming) -> tuple[str, ...]:
    if move is None:  # the other side fired more
        return "", "", "", ""
    shot = f"{name(move.shot.cell)} {SIGNS[MARKS[move.shot.outcome]]}"
    return shot, f"{move.chance:.1%}", name(move.best), f"{move.best_chance:.1%}"


def _summary(side: str, review: Review, name: Naming) -> Iterator[str]:
    shots = len(review.moves)
    if review.accuracy is None:
        yield f"{side}: {review.skill_sentence}"
        return
    yield _("{name}: {hits} in {shots}, accuracy {accuracy} of 100").format(
        name=side,
        hits=ngettext("{count} hit", "{count} hits", review.hits).format(count=review.hits),
        shots=ngettext("{count} shot", "{count} shots", shots).format(count=shots),
        accuracy=review.accuracy,
    )
    yield review.skill_sentence
    yield review.luck_sentence
    for number, shot, chance, best, best_chance in review.costliest:
        yield _(
            "Worst: shot {number} at {cell} had {chance:.1%}, where {best} had {best_chance:.1%}"
        ).format(
            number=number,
            cell=name(shot.cell),
            chance=chance,
            best=name(best),
            best_chance=best_chance,
        )
