"""Skill and luck through a game."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from escuadra_io.figures import new_figure
from naval.solver.advice import Move
from naval.views.review import REVIEW_PHRASES

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def review_picture(sides: Mapping[str, Sequence[Move]], lang: str = "en") -> "Figure":
    """The running totals of each named side. docs/naval.md defines skill and luck."""
    say = REVIEW_PHRASES[lang]
    figure = new_figure(11, 4)
    skill, luck = figure.subplots(1, 2)
    for name, moves in sides.items():
        skill.plot(list(accumulate((move.given_up for move in moves), initial=0)), label=name)
        luck.plot(list(accumulate((move.luck for move in moves), initial=0)), label=name)
    skill.set(title=say["skill_title"])
    luck.set(title=say["luck_title"])
    for axes in skill, luck:
        axes.set(xlabel=say["shot"], ylabel=say["hits"])
        axes.axhline(0, color="gray", linewidth=0.8)
        axes.grid(alpha=0.3)
        axes.legend()
    return figure
