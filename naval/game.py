"""The game (section 3.2): an immutable record, and playing as a fold over a stream of shots.

`step` takes one shot. A fold takes them all and gives the last game; a scan gives every game on
the way. Here the shots are given; opponent.py chooses them as a live game goes on.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, cycle
from typing import Literal, NamedTuple, TypeVar

from more_itertools import takewhile_inclusive
from returns.result import Failure, Result, Success
from toolz import last

from escuadra_io.problems import unwrapped
from escuadra_io.words import N_
from naval.board import Outcome, Shot, Shots
from naval.layout import Layout
from naval.referee import (
    IllegalShot,
    adds_up,
    answer,
    fleet_sunk,
    not_an_outcome,
    shot_fault,
    too_late,
)

Side = Literal["player", "enemy"]


class Turn(NamedTuple):
    """What one side fires before the other does: in the exercise, one shot."""

    side: Side
    shots: Shots


@dataclass(frozen=True)
class Game:
    """What the player knows: their own layout, and all shots so far in the order fired.

    The player fires first, and then the sides take turns. It prints as the two maps.
    """

    layout: Layout
    shots: Shots = ()

    def __post_init__(self) -> None:
        unwrapped(self.layout, "the layout")

    @property
    def player_shots(self) -> Shots:
        return self.shots[0::2]

    @property
    def enemy_shots(self) -> Shots:
        return self.shots[1::2]

    @property
    def turns(self) -> tuple[Turn, ...]:
        sides: tuple[Side, Side] = ("player", "enemy")
        return tuple(Turn(side, (shot,)) for side, shot in zip(cycle(sides), self.shots))

    @property
    def turn(self) -> Side:
        return "player" if len(self.shots) % 2 == 0 else "enemy"

    @property
    def winner(self) -> Side | None:
        """The game ends when one side has sunk the other's whole fleet."""
        if fleet_sunk(self.player_shots):
            return "player"
        if fleet_sunk(self.enemy_shots):
            return "enemy"
        return None


State = Result[Game, IllegalShot]
AnyGame = TypeVar("AnyGame", bound=Game)


def play(game: Game, shots: Iterable[Shot]) -> State:
    """The fold of `step` over the shots: the last of `states`.

    >>> from naval import Cell
    >>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    >>> shots = [Shot(Cell(5, 5), Outcome.MISS), Shot(Cell(1, 1), Outcome.HIT)]
    >>> print(*play(Game(boat), shots).unwrap().enemy_shots)
    1;1;T
    """
    return last(states(game, shots))


def states(game: Game, shots: Iterable[Shot]) -> Iterator[State]:
    """The lazy scan of `step`, from `game` itself. It reads no shot after the end or a Failure.

    >>> from naval import Cell
    >>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    >>> shots = [Shot(Cell(5, 5), Outcome.MISS), Shot(Cell(1, 1), Outcome.HIT)]
    >>> [state.unwrap().turn for state in states(Game(boat), shots)]
    ['player', 'enemy', 'player']
    """

    def after(state: State, shot: Shot) -> State:
        return state.bind(partial(step, shot=shot))

    _check_game(game)
    start: State = Success(game)
    return takewhile_inclusive(still_on, accumulate(shots, after, initial=start))


def still_on(state: State) -> bool:
    """Whether every shot was legal and nobody has won.

    >>> still_on(Failure(IllegalShot("off_board")))
    False
    """
    return state.map(lambda game: not game.winner).value_or(False)


def step(game: AnyGame, shot: Shot) -> Result[AnyGame, IllegalShot]:
    """The game after one more shot; whose it is follows from the turn.

    >>> from naval import Cell
    >>> boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    >>> step(Game(boat), Shot(Cell(5, 5), Outcome.MISS)).unwrap().turn
    'enemy'
    >>> step(Game(boat), Shot(Cell(0, 5), Outcome.MISS)).failure().kind
    'off_board'
    """
    _check_game(game)
    _check_shot(shot)
    fault = _fault(game, shot)
    if fault:
        return Failure(replace(fault, line=len(game.shots) + 1))
    return Success(replace(game, shots=(*game.shots, shot)))


def _check_game(game: object) -> None:
    if not isinstance(unwrapped(game, "the game"), Game):
        raise TypeError(f"a Game is due, not a {type(game).__name__}; Game(layout) starts one")


def _check_shot(shot: object) -> None:
    if not hasattr(unwrapped(shot, "the shot"), "outcome"):
        raise TypeError(
            f"{shot!r} is not a Shot, which is a cell with its outcome; write "
            "Shot(cell, Outcome.MISS), or ask the referee with answer(layout, earlier_shots, cell)"
        )


def _fault(game: Game, shot: Shot) -> IllegalShot | None:
    if game.winner:
        return too_late(shot.cell)
    if shot.outcome not in list(Outcome):
        return not_an_outcome(shot.outcome)
    if game.turn == "player":
        return _player_fault(game, shot)
    return _enemy_fault(game, shot)


def _player_fault(game: Game, shot: Shot) -> IllegalShot | None:
    """The enemy's ships are hidden, so its answers can only be counted."""
    fault = shot_fault([cell for cell, _ in game.player_shots], shot.cell)
    if not fault and not adds_up((*game.player_shots, shot)):
        why = N_("{shot} cannot be: the fifth sinking is always the 17th hit")
        return IllegalShot.of("miscounted", why, shot=shot)
    return fault


def _enemy_fault(game: Game, shot: Shot) -> IllegalShot | None:
    """The player's ships are known, so the answer must be the true one."""
    if shot != answer(game.layout, game.enemy_shots, shot.cell):
        why = N_("the outcome of {shot} does not agree with the player's ships")
        return IllegalShot.of("wrong_answer", why, shot=shot)
    return shot_fault([], shot.cell)  # someone else's opponent may waste its turn on a repeat
