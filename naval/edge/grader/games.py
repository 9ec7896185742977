"""The games that are played. Only the aim is written here; the referee gives every answer."""

from collections.abc import Sequence
from itertools import islice

from more_itertools import interleave_evenly, interleave_longest

from naval.board import CELLS, Cell, Outcome, Shot
from naval.edge.grader.cases import SPARE, Case, lines
from naval.edge.reading import parse_layout
from naval.game import Game
from naval.layout import Layout
from naval.opponent import unfold
from naval.referee import answer

# Both fleets touch the borders and one another, and neither is the same with its axes swapped.
_SHIPS = lines("1;1;E;5 5;2;N;4 10;10;O;3 6;10;S;3 9;8;E;2")
_OURS = parse_layout(_SHIPS).unwrap()
_THEIRS = parse_layout(lines("10;1;E;5 1;10;S;4 2;3;S;3 2;4;E;3 6;6;O;2")).unwrap()
_ALL = (5, 4, 3, 3, 2)


def _game(ours: Sequence[Cell], theirs: Sequence[Cell]) -> Case:
    """The case in which the two sides fire at these cells, until one wins or has no more."""

    def next_shot(game: Game) -> Shot:
        if game.turn == "player":
            return answer(_THEIRS, game.player_shots, ours[len(game.player_shots)])
        return answer(_OURS, game.enemy_shots, theirs[len(game.enemy_shots)])

    *_, end = islice(unfold(Game(_OURS), next_shot), len(ours) + len(theirs) + 1)
    typed = "".join(f"{cell}\n" for cell in (*ours, SPARE))
    return Case(_SHIPS, typed, end.unwrap().shots)


def _aim(target: Layout, hits: Sequence[int], misses: int) -> list[Cell]:
    """So many hits on each ship, taking the ships by turns, mixed with misses. A hit comes last."""
    struck = (ship[:count] for ship, count in zip(target.ships, hits, strict=True))
    *early, last = interleave_longest(*struck)
    taken = {SPARE, *(cell for ship in target.ships for cell in ship)}
    water = [cell for cell in CELLS if cell not in taken]
    spread = water[:: len(water) // misses][:misses]
    return [*interleave_evenly([early, spread]), last]


WIN = _game(_aim(_THEIRS, _ALL, misses=4), _aim(_OURS, (0, 4, 0, 0, 2), misses=14))
LOSS = _game(_aim(_THEIRS, (0, 4, 1, 0, 2), misses=13), _aim(_OURS, _ALL, misses=3))
CLOSE_WIN = _game(_aim(_THEIRS, _ALL, misses=2), _aim(_OURS, (4, 4, 3, 3, 2), misses=2))
CLOSE_LOSS = _game(_aim(_THEIRS, (5, 4, 3, 3, 1), misses=2), _aim(_OURS, _ALL, misses=1))
SURVIVORS = _game(_aim(_THEIRS, _ALL, misses=1), _aim(_OURS, (4, 1, 3, 2, 1), misses=6))
LONG_WIN = _game(_aim(_THEIRS, _ALL, misses=81), _aim(_OURS, (5, 4, 3, 3, 0), misses=82))
GAMES = (WIN, LOSS, CLOSE_WIN, CLOSE_LOSS, SURVIVORS, LONG_WIN)


def _second_shot(outcome: Outcome) -> Case:
    """Two turns. The second shot is answered as if there were water, a longer ship or its end."""
    opening = _game([Cell(6, 6), Cell(6, 5)], [Cell(3, 7), Cell(8, 4)])
    first, reply, second, last = opening.shots
    return opening._replace(shots=(first, reply, second._replace(outcome=outcome), last))


# Three runs that differ in nothing but one answer.
ANSWERED = {outcome: _second_shot(outcome) for outcome in Outcome}

_ONE_TURN = _game([Cell(3, 2)], [Cell(3, 7)])


def after_one_turn(typed: str) -> Case:
    """The player fires at 3;2, the opponent replies, and then this is typed."""
    return _ONE_TURN._replace(typed=lines(f"3;2 {typed}"))
