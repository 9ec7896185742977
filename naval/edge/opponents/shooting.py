"""Any shooter as an opponent: it is lent a fleet, and the referee answers for both sides."""

from collections.abc import Callable
from random import Random

from naval.board import Cell, Outcome, Shots
from naval.layout import Layout
from naval.players.hiders import uniform
from naval.players.shooters import Shooter
from naval.referee import answer


class Shooting:
    """The player's ships reach the referee, never the shooter. `close` is given its shots."""

    def __init__(
        self, shooter: Shooter, close: Callable[[Shots], None], seed: int, player_ships: Layout
    ) -> None:
        self.fleet = uniform(Random(f"layout {seed}"))
        self._shooter = shooter
        self._close = close
        self._rng = Random(f"shots {seed}")
        self._player_ships = player_ships
        self._fired: Shots = ()
        self._received: Shots = ()

    def receive_shot(self, cell: Cell) -> Outcome:
        shot = answer(self.fleet, self._received, cell)
        self._received += (shot,)
        return shot.outcome

    def make_shot(self) -> Cell:
        cell = self._shooter(self._fired, self._rng)
        self._fired += (answer(self._player_ships, self._fired, cell),)
        return cell

    def destroy(self) -> None:
        self._close(self._fired)
