"""Skill and luck through a game."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from escuadra_io.pure.figures import new_figure
from naval.solver.advice import Move

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def review_picture(sides: Mapping[str, Sequence[Move]]) -> "Figure":
    """The running totals of each named side. docs/naval.md defines skill and luck."""
    figure = new_figure(11, 4)
    skill, luck = figure.subplots(1, 2)
    for name, moves in sides.items():
        skill.plot(list(accumulate((move.given_up for move in moves), initial=0)), label=name)
        luck.plot(list(accumulate((move.luck for move in moves), initial=0)), label=name)
    skill.set(title="Skill: odds given up (less is better)", xlabel="shot", ylabel="hits")
    luck.set(title="Luck: hits above the sum of the odds", xlabel="shot", ylabel="hits")
    for axes in skill, luck:
        axes.axhline(0, color="gray", linewidth=0.8)
        axes.grid(alpha=0.3)
        axes.legend()
    return figure
