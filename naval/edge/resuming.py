"""`--save`: the match that a command starts from, and the record that it keeps."""

import os
from collections.abc import Callable
from dataclasses import replace

from escuadra_io.edge.commands import Voice
from escuadra_io.edge.writing import write_file
from escuadra_io.pure.problems import Problem
from naval.board import Cell
from naval.edge.saves import read_save, save_bytes
from naval.game import Game
from naval.layout import Layout
from naval.players.levels import DEFAULT_LEVEL
from naval.players.matches import Match, new_match


def starting_match(
    path: str | None, layout: Layout, level: str | None, seed: int | None, voice: Voice
) -> Match:
    """The match saved at the path or, if there is none, a new one. None is an option not given."""
    if path and os.path.lexists(path):
        return _resumed(path, layout, level, seed, voice)
    if seed is None:
        seed = int.from_bytes(os.urandom(4))
    return new_match(layout, level or DEFAULT_LEVEL, seed)


def recorder(path: str | None, start: Match, voice: Voice) -> Callable[[Game], None]:
    """What saves each state of the match. A save that was already finished is left alone."""

    def record(game: Game) -> None:
        if path and not start.game.winner:
            voice.require(write_file(path, save_bytes(replace(start, game=game))), path)

    return record


def _resumed(path: str, layout: Layout, level: str | None, seed: int | None, voice: Voice) -> Match:
    """The saved match, if it is the one that the command line describes."""
    saved = voice.require(read_save(path), path)
    if _ships(saved.game.layout) != _ships(layout):
        voice.fail(Problem("other_ships"), path)
    if level not in (None, saved.level):
        voice.fail(Problem("other_option", details={"name": "level", "value": saved.level}), path)
    if seed not in (None, saved.seed):
        voice.fail(Problem("other_option", details={"name": "seed", "value": saved.seed}), path)
    if saved.game.winner:
        voice.warn([Problem("finished_save")], path)
    return saved


def _ships(layout: Layout) -> set[frozenset[Cell]]:
    """The same whatever the order of the ships, and whichever end of each comes first."""
    return {frozenset(ship) for ship in layout.ships}
