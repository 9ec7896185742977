"""The games that are played. Only the aim is written here; the referee gives every answer."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from more_itertools import interleave_evenly, interleave_longest

from naval.board import CELLS, Cell, Outcome, Shot
from naval.edge.reading import parse_layout
from naval.game import Game
from naval.grader.cases import SPARE, Case, lines
from naval.grader.ships import PLAIN
from naval.layout import Layout
from naval.opponent import unfold
from naval.referee import answer

# These fleets touch the borders and one another, and neither is the same with its axes swapped.
# Most games use PLAIN instead, so a program that wrongly refuses such a file still gets to play.
_AWKWARD = Case(lines("1;1;E;5 5;2;N;4 10;10;O;3 6;10;S;3 9;8;E;2"))
_THEIRS = parse_layout(lines("10;1;E;5 1;10;S;4 2;3;S;3 2;4;E;3 6;6;O;2")).unwrap()
_ALL = (5, 4, 3, 3, 2)


def _game(ours: Sequence[Cell], theirs: Sequence[Cell], fleet: Case = PLAIN) -> Case:
    """The case in which the two sides fire at these cells, until one wins or has no more."""
    layout = fleet.layout

    def next_shot(game: Game) -> Shot:
        if game.turn == "player":
            return answer(_THEIRS, game.player_shots, ours[len(game.player_shots)])
        return answer(layout, game.enemy_shots, theirs[len(game.enemy_shots)])

    *_, end = islice(unfold(Game(layout), next_shot), len(ours) + len(theirs) + 1)
    typed = "".join(f"{cell}\n" for cell in (*ours, SPARE))
    return Case(fleet.ships, typed, end.unwrap().shots)


class _Tally(NamedTuple):
    """What one side fires in a game: its hits on each ship, and its misses."""

    hits: Sequence[int]
    misses: int


def _aim(target: Layout, tally: _Tally) -> list[Cell]:
    """The hits, taking the ships by turns, mixed with the misses. A hit comes last."""
    hits, misses = tally
    struck = (ship[:count] for ship, count in zip(target.ships, hits, strict=True))
    *early, last = interleave_longest(*struck)
    taken = {SPARE, *(cell for ship in target.ships for cell in ship)}
    water = [cell for cell in CELLS if cell not in taken]
    spread = water[:: len(water) // misses][:misses]
    return [*interleave_evenly([early, spread]), last]


def _whole(ours: _Tally, theirs: _Tally, fleet: Case = PLAIN) -> Case:
    return _game(_aim(_THEIRS, ours), _aim(fleet.layout, theirs), fleet)


WIN = _whole(_Tally(_ALL, misses=4), _Tally((0, 4, 0, 0, 2), misses=14))
LOSS = _whole(_Tally((0, 4, 1, 0, 2), misses=13), _Tally(_ALL, misses=3))
CLOSE_WIN = _whole(_Tally(_ALL, misses=2), _Tally((4, 4, 3, 3, 2), misses=2))
CLOSE_LOSS = _whole(_Tally((5, 4, 3, 3, 1), misses=2), _Tally(_ALL, misses=1), _AWKWARD)
SURVIVORS = _whole(_Tally(_ALL, misses=1), _Tally((4, 1, 3, 2, 1), misses=6))
LONG_WIN = _whole(_Tally(_ALL, misses=81), _Tally((5, 4, 3, 3, 0), misses=82), _AWKWARD)
GAMES = (WIN, LOSS, CLOSE_WIN, CLOSE_LOSS, SURVIVORS, LONG_WIN)


def _second_shot(outcome: Outcome) -> Case:
    """Two turns. The second shot is answered as if there were water, a longer ship or its end."""
    opening = _game([Cell(6, 6), Cell(6, 5)], [Cell(3, 7), Cell(9, 4)])
    first, reply, second, last = opening.shots
    return opening._replace(shots=(first, reply, second._replace(outcome=outcome), last))


# Three runs that differ in nothing but one answer.
ANSWERED = {outcome: _second_shot(outcome) for outcome in Outcome}

_ONE_TURN = _game([Cell(3, 2)], [Cell(3, 7)])


def after_one_turn(typed: str) -> Case:
    """The player fires at 3;2, the opponent replies, and then this is typed."""
    return _ONE_TURN._replace(typed=lines(f"3;2 {typed}"))
