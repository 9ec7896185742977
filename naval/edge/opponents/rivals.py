"""Who the line game is played against."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from escuadra_io.legacy import Voice
from naval.edge.opponents.builtin import BuiltIn
from naval.layout import Layout
from naval.opponent import Opponent
from naval.play.match import Match
from naval.players.levels import LEVELS


class Rival(NamedTuple):
    """An opponent, and what the game knows of it."""

    opponent: Opponent
    layout: Layout | None = None  # to be revealed at the end
    hider: str = "uniform"  # how hints take it to hide
    shooter: str | None = None  # its shooter, if that needs the solver
    files: Sequence[str] = ()  # its code, which no output may overwrite


def rival_for(
    spec: str | None, start: Match, seed: int | None, voice: Voice
) -> AbstractContextManager[Rival]:
    """The level's own, or the one that `--opponent` names. It ends with its `with` block."""
    if spec:
        from naval.edge.opponents.specs import named_rival  # it would slow every other start

        return named_rival(spec, start, seed is not None, voice)
    level = LEVELS[start.level]
    compiled = level.shooter if level.needs_numba else None
    return nullcontext(Rival(BuiltIn(start), start.enemy, level.hider, compiled))
