"""The game as an immutable record, and playing as a fold of `step` over a stream of shots."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from returns.result import Failure, Result, Success
from toolz import last

from escuadra_io.pure.problems import Problem
from naval.board import INDEX, LENGTHS, Cell, Outcome, Shot, Shots, sinkings
from naval.layout import Layout
from naval.views.maps import drawn, hidden_marks, open_marks, side_by_side

Side = Literal["player", "enemy"]


@dataclass(frozen=True, repr=False)
class Game:
    """What the player knows: their own layout, and all shots so far in the order fired."""

    layout: Layout
    shots: Shots = ()

    @property
    def player_shots(self) -> Shots:
        return self.shots[0::2]

    @property
    def enemy_shots(self) -> Shots:
        return self.shots[1::2]

    @property
    def turn(self) -> Side:
        return "enemy" if len(self.shots) % 2 else "player"

    @property
    def winner(self) -> Side | None:
        if sinkings(self.player_shots) == len(LENGTHS):
            return "player"
        return "enemy" if sinkings(self.enemy_shots) == len(LENGTHS) else None

    def __repr__(self) -> str:
        theirs = drawn(hidden_marks(self.player_shots), self.player_shots)
        ours = drawn(open_marks(self.layout, self.enemy_shots), self.enemy_shots)
        status = f"The {self.winner} wins" if self.winner else f"The {self.turn} fires next"
        maps = side_by_side(["    Enemy", *theirs], ["    Player", *ours])
        return f"{maps}\n{status}, after {len(self.player_shots)} shots by the player."


class IllegalShot(Problem):
    """Why a shot cannot be. `line` is its place in the sequence, from 1."""


State = Result[Game, IllegalShot]


def answer(layout: Layout, earlier_shots: Iterable[Shot], cell: Cell) -> Shot:
    """The referee. A cell fired at before is a miss, so nothing is hit or sunk twice."""
    cell = Cell(*cell)
    ship = next((ship for ship in layout.ships if cell in ship), ())
    intact = set(ship).difference(at for at, _ in earlier_shots) if ship else set()
    if cell not in intact:
        return Shot(cell, Outcome.MISS)
    return Shot(cell, Outcome.SUNK if len(intact) == 1 else Outcome.HIT)


def aim(earlier_shots: Shots, cell: Cell) -> Result[Cell, IllegalShot]:
    """A cell that is on the board and new."""
    if cell not in INDEX:
        return Failure(IllegalShot("off_board", details={"cell": cell}))
    if any(at == cell for at, _ in earlier_shots):
        return Failure(IllegalShot("repeated", details={"cell": cell}))
    return Success(cell)


def _legal(game: Game, shot: Shot) -> Result[object, IllegalShot]:
    if game.winner:
        return Failure(IllegalShot("game_over", details={"cell": shot.cell}))
    if shot.outcome not in list(Outcome):
        return Failure(IllegalShot("unknown_outcome", details={"text": shot.outcome}))
    if game.turn == "player":
        return aim(game.player_shots, shot.cell)
    if shot != answer(game.layout, game.enemy_shots, shot.cell):
        return Failure(IllegalShot("wrong_answer", details={"shot": shot}))
    return aim((), shot.cell)  # an outside opponent may waste its turn on a repeat


def step(game: Game, shot: Shot) -> State:
    """The game after one more shot; whose it is follows from the turn."""
    return (
        _legal(game, shot)
        .map(lambda _: Game(game.layout, (*game.shots, shot)))
        .alt(lambda illegal: replace(illegal, line=len(game.shots) + 1))
    )


def states(game: Game, shots: Iterable[Shot]) -> Iterator[State]:
    """The lazy scan of `step`, from `game` itself to the end or to the first illegal shot."""
    stream = iter(shots)
    yield Success(game)
    while not game.winner and (shot := next(stream, None)):
        yield (state := step(game, shot))
        if isinstance(state, Failure):
            return
        game = state.unwrap()


def play(game: Game, shots: Iterable[Shot]) -> State:
    """The fold of `step`: the last of `states`. No shot is read after the game has ended."""
    return last(states(game, shots))


def unfold(game: Game, next_shot: Callable[[Game], Shot]) -> Iterator[State]:
    """`states` over a stream in which each shot is chosen from the state before it."""
    latest = game
    for state in states(game, (next_shot(latest) for _ in count())):
        yield state
        latest = state.value_or(latest)
