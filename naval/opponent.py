"""The other side of a live game, behind the four primitives of the course's TDA."""

from typing import Protocol

from naval.board import Cell, Outcome
from naval.layout import Layout


class Opponent(Protocol):
    """Rows and columns count from 1. Plain pairs and the letters A, T and H will do as well."""

    def __init__(self, player_ships: Layout) -> None:
        """`oponente_crear`. The ships are for telling its own hits from its misses."""

    def receive_shot(self, cell: Cell) -> Outcome:
        """`oponente_recibe_disparo`: what the player's shot did."""

    def make_shot(self) -> Cell:
        """`oponente_realiza_disparo`: where it fires."""

    def destroy(self) -> None:
        """`oponente_destruir`. Called once, however the game ends."""
