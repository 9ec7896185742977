"""A side's game in plain words: how well it aimed, and how lucky it was.

>>> from naval import Cell, Outcome, Shot
>>> corner = Move(1, Shot(Cell(1, 1), Outcome.HIT), 0.08, Cell(5, 5), 0.20)
>>> beside = Move(2, Shot(Cell(1, 2), Outcome.HIT), 0.50, Cell(1, 2), 0.50)
>>> review = Review([corner, beside])
>>> print(review.accuracy, review.skill_sentence, review.luck_sentence, sep="\\n")
70
Fair: often far from the best shot.
Lucky: 1.4 more hits than expected.
"""

from collections.abc import Mapping, Sequence
from math import floor, fsum
from typing import NamedTuple

from escuadra_io.words import N_, _
from naval.board import hit_cells
from naval.sitting.chart import Chart
from naval.sitting.match import Position
from naval.solver.advice import Move, review

_ORDINARY_LUCK = 1  # hits, either way
_SKILL = (  # from each accuracy up
    (100, N_("Flawless: always the likeliest cell.")),
    (90, N_("Sharp: nearly always a best shot.")),
    (75, N_("Good: mostly near the best shot.")),
    (55, N_("Fair: often far from the best shot.")),
    (0, N_("Loose: seldom near the best shot.")),
)


class Review(NamedTuple):
    """One side's shots, each judged by what could be known when it was chosen."""

    moves: Sequence[Move]

    @property
    def hits(self) -> int:
        return len(hit_cells(move.shot for move in self.moves))

    @property
    def accuracy(self) -> int | None:
        """A shot's chance as a per cent of the best one's, on average; None with no shots.

        It is rounded down, so that 100 means the likeliest cell every time.
        """
        shares = [move.chance / move.best_chance if move.given_up > 0 else 1 for move in self.moves]
        return floor(100 * fsum(shares) / len(shares)) if shares else None

    @property
    def luck(self) -> float:
        """The hits that these shots made, less the sum of their chances."""
        return fsum(move.luck for move in self.moves)

    @property
    def skill_sentence(self) -> str:
        accuracy = self.accuracy
        if accuracy is None:
            return _("No shot was fired.")
        return _(next(sentence for least, sentence in _SKILL if accuracy >= least))

    @property
    def luck_sentence(self) -> str:
        if self.luck >= _ORDINARY_LUCK:
            return _("Lucky: {hits:.1f} more hits than expected.").format(hits=self.luck)
        if self.luck <= -_ORDINARY_LUCK:
            return _("Unlucky: {hits:.1f} hits short of expected.").format(hits=-self.luck)
        return _("Even luck: about the hits expected.")


def review_of(known: Position) -> Review:
    """Of all the shots of a side. This is the slow part: an exact count for each."""
    return Review(review(*known))


def comparison(reviews: Mapping[str, Review]) -> list[str]:
    """Who of two named sides played better, and who was luckier. Nothing, unless both fired.

    >>> from naval import Cell, Outcome, Shot
    >>> corner = Move(1, Shot(Cell(1, 1), Outcome.HIT), 0.08, Cell(5, 5), 0.20)
    >>> centre = Move(1, Shot(Cell(5, 5), Outcome.MISS), 0.20, Cell(5, 5), 0.20)
    >>> comparison({"Ana": Review([corner]), "Luis": Review([centre])})
    ['Played better: Luis.', 'Had more luck: Ana.']
    """
    accuracy = {name: each.accuracy or 0 for name, each in reviews.items() if each.moves}
    if len(accuracy) != 2:
        return []
    worse, better = sorted(reviews, key=accuracy.__getitem__)
    unluckier, luckier = sorted(reviews, key=lambda name: reviews[name].luck)
    skill = _("Played better: {name}.").format(name=better)
    if accuracy[better] == accuracy[worse]:
        skill = _("Both played equally well.")
    luck = _("Had more luck: {name}.").format(name=luckier)
    if reviews[luckier].luck - reviews[unluckier].luck < _ORDINARY_LUCK:
        luck = _("Both had about the same luck.")
    return [skill, luck]


def on_one_scale(*charts: Chart) -> list[Chart]:
    """The charts with their heat measured against the highest chance on any of them.

    >>> from naval import Cell
    >>> from naval.sitting.chart import hidden_chart, with_odds
    >>> cold, hot = (with_odds(hidden_chart(()), {Cell(1, 1): chance}) for chance in (0.2, 0.8))
    >>> [chart.squares[Cell(1, 1)].heat for chart in on_one_scale(cold, hot)]
    [0.25, 1.0]
    """
    top = max(square.chance or 0 for chart in charts for square in chart.squares.values())

    def rescaled(chart: Chart) -> Chart:
        squares = {
            cell: square._replace(heat=square.chance / top) if square.chance else square
            for cell, square in chart.squares.items()
        }
        return chart._replace(squares=squares)

    return [rescaled(chart) for chart in charts]
