"""The report of a game (section 3.1.2), in the text's exact words.

terminal/game.py writes it when the game ends, creating the file or replacing it.
"""

from naval.board import hit_cells, sinkings
from naval.game import Game


def report_text(game: Game) -> str:
    """Hundido counts as a hit, and a damaged ship as a survivor.

    >>> from naval import duel
    >>> print(report_text(duel("random", "density", seed=1)), end="")
    Balas aliadas acertadas: 5
    Balas aliadas erradas: 36
    Balas enemigas acertadas: 17
    Balas enemigas erradas: 24
    Barcos enemigos hundidos: 0
    Barcos aliados sobrevivientes: 0
    """
    our_hits = len(hit_cells(game.player_shots))
    their_hits = len(hit_cells(game.enemy_shots))
    return (
        f"Balas aliadas acertadas: {our_hits}\n"
        f"Balas aliadas erradas: {len(game.player_shots) - our_hits}\n"
        f"Balas enemigas acertadas: {their_hits}\n"
        f"Balas enemigas erradas: {len(game.enemy_shots) - their_hits}\n"
        f"Barcos enemigos hundidos: {sinkings(game.player_shots)}\n"
        f"Barcos aliados sobrevivientes: {len(game.layout.ships) - sinkings(game.enemy_shots)}\n"
    )
