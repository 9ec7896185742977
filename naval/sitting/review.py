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

from collections.abc import Iterator, Mapping, Sequence
from math import floor, fsum
from typing import NamedTuple

from escuadra_io.words import N_, _
from naval.board import SIZE, Cell, hit_cells
from naval.game import Side
from naval.layout import Layout
from naval.sitting.chart import Chart
from naval.sitting.match import Match, Position
from naval.solver.advice import Move, review, worst

_ORDINARY_LUCK = 1  # hits, either way
FEWEST_COMPARED = 10  # shots of each side
_RECOGNISED = 3  # ships in the same place; so many are hardly ever a coincidence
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
    hinted: bool = False  # whether it was shown the odds
    remembered: bool = False  # whether it knew the fleet, so that the odds say nothing of it

    @property
    def hits(self) -> int:
        return len(hit_cells(move.shot for move in self.moves))

    @property
    def accuracy(self) -> int | None:
        """A shot's chance as a per cent of the best one's, on average; None if it cannot be told.

        It is rounded down, so that 100 means the likeliest cell every time.
        """
        if self.remembered:
            return None
        shares = [move.chance / move.best_chance if move.given_up > 0 else 1 for move in self.moves]
        return floor(100 * fsum(shares) / len(shares)) if shares else None

    @property
    def luck(self) -> float:
        """The hits that these shots made, less the sum of their chances."""
        return fsum(move.luck for move in self.moves)

    @property
    def costliest(self) -> list[Move]:
        return [] if self.remembered else worst(self.moves)

    @property
    def skill_sentence(self) -> str:
        if self.remembered:
            return _("It remembered your fleet from an earlier game, so the odds do not judge it.")
        accuracy = self.accuracy
        if accuracy is None:
            return _("No shot was fired.")
        return _(next(sentence for least, sentence in _SKILL if accuracy >= least))

    @property
    def luck_sentence(self) -> str:
        if self.remembered:
            return ""
        if self.luck >= _ORDINARY_LUCK:
            return _("Lucky: {hits:.1f} more hits than expected.").format(hits=self.luck)
        if self.luck <= -_ORDINARY_LUCK:
            return _("Unlucky: {hits:.1f} hits short of expected.").format(hits=-self.luck)
        return _("Even luck: about the hits expected.")


def review_of(known: Position) -> Review:
    """Of all the shots of a side. This is the slow part: an exact count for each."""
    return Review(review(*known))


def in_context(review: Review, match: Match, side: Side) -> Review:
    """The review of a side, with the help that it had in this match."""
    if side == "player":
        return review._replace(hinted=match.hinted)
    ships = set(map(frozenset, match.layout.ships))
    known = (image for earlier in match.seen for image in _images(earlier))
    remembered = any(len(ships & image) >= _RECOGNISED for image in known)
    return review._replace(remembered=remembered and bool(review.moves))


def comparison(reviews: Mapping[str, Review]) -> list[str]:
    """Who of two named sides played better, and who was luckier. Or why that cannot be said.

    >>> from naval import Cell, Outcome, Shot
    >>> corner = Move(1, Shot(Cell(1, 1), Outcome.HIT), 0.08, Cell(5, 5), 0.20)
    >>> centre = Move(1, Shot(Cell(5, 5), Outcome.MISS), 0.20, Cell(5, 5), 0.20)
    >>> comparison({"Ana": Review([corner] * 10), "Luis": Review([centre] * 10)})
    ['Played better: Luis.', 'Had more luck: Ana.']
    >>> comparison({"Ana": Review([corner] * 9), "Luis": Review([centre] * 10)})
    ['Too few shots to say who played better.']
    >>> comparison({"Ana": Review([corner] * 10), "Luis": Review([centre] * 10, hinted=True)})
    ['One side had hints, so the two are not compared.']
    """
    if len(reviews) != 2 or any(each.remembered for each in reviews.values()):
        return []
    if any(each.hinted for each in reviews.values()):
        return [_("One side had hints, so the two are not compared.")]
    if any(len(each.moves) < FEWEST_COMPARED for each in reviews.values()):
        return [_("Too few shots to say who played better.")]
    accuracy = {name: each.accuracy or 0 for name, each in reviews.items()}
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


def _images(layout: Layout) -> Iterator[set[frozenset[Cell]]]:
    """Its ships in each of the eight ways to turn or mirror the board, which `expert` tries too."""
    ships = set(map(frozenset, layout.ships))
    for _turn in range(4):
        ships = {frozenset(Cell(column, row) for row, column in ship) for ship in ships}
        yield ships
        ships = {frozenset(Cell(SIZE + 1 - row, column) for row, column in ship) for ship in ships}
        yield ships
