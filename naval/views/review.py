"""What `naval review` says of a game."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, zip_longest

from escuadra_io.pure.display import Table, counted
from naval.board import hit_cells
from naval.solver.advice import Move, worst

_BESIDE_A_SHOT = ("odds", "best", "odds")


def moves_table(sides: Mapping[str, Sequence[Move]]) -> Table:
    """A row for each turn: each named side's shot and its odds, then the best cell and its odds.

    >>> from naval import Cell, Outcome, Shot
    >>> move = Move(1, Shot(Cell(1, 1), Outcome.HIT), 0.08, Cell(5, 5), 0.214)
    >>> print(moves_table({"You": [move], "Opponent": []}).text())
    turn    You  odds  best   odds  Opponent  odds  best  odds
       1  1;1 T  8.0%   5;5  21.4%
    """
    header = ["turn", *chain.from_iterable((name, *_BESIDE_A_SHOT) for name in sides)]
    turns = zip_longest(*sides.values())
    rows = [
        [number, *chain.from_iterable(map(_cells, moves))] for number, moves in enumerate(turns, 1)
    ]
    return Table("", header, rows, numbers=header)


def verdict(name: str, moves: Sequence[Move]) -> Iterator[str]:
    """The lines that sum up one side's game.

    >>> from naval import Cell, Outcome, Shot
    >>> move = Move(1, Shot(Cell(1, 1), Outcome.HIT), 0.08, Cell(5, 5), 0.214)
    >>> print(*verdict("You", [move]), sep="\\n")
    You: 1 hit in 1 shot
      Skill: 0.13 hits' worth of odds given up
      Luck: +0.92 hits against the sum of the odds
      Worst: shot 1 at 1;1 had 8.0%, where 5;5 had 21.4%
    """
    hits = hit_cells(move.shot for move in moves)
    given_up = sum(move.given_up for move in moves)
    luck = sum(move.luck for move in moves)
    yield f"{name}: {counted(len(hits), 'hit')} in {counted(len(moves), 'shot')}"
    yield f"  Skill: {given_up:.2f} hits' worth of odds given up"
    yield f"  Luck: {luck:+.2f} hits against the sum of the odds"
    for move in worst(moves):
        better = f"where {move.best} had {move.best_chance:.1%}"
        yield f"  Worst: shot {move.number} at {move.shot.cell} had {move.chance:.1%}, {better}"


def _cells(move: Move | None) -> tuple[str, ...]:
    if move is None:  # the game stopped before this side's shot
        return "", "", "", ""
    shot = f"{move.shot.cell} {move.shot.outcome}"
    return shot, f"{move.chance:.1%}", str(move.best), f"{move.best_chance:.1%}"
