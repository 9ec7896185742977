"""The opponent that comes with the game: the two halves of its pure turn, as the course's TDA."""

from naval.board import Cell, Outcome
from naval.play.match import Match, enemy_fires, player_fires


class BuiltIn:
    """Joins a match at any point."""

    def __init__(self, match: Match) -> None:
        self._match = match

    def receive_shot(self, cell: Cell) -> Outcome:
        self._match = player_fires(self._match, cell).unwrap()
        return self._match.game.player_shots[-1].outcome

    def make_shot(self) -> Cell:
        self._match = enemy_fires(self._match)
        return self._match.game.enemy_shots[-1].cell

    def destroy(self) -> None:
        """It holds nothing that needs releasing."""
