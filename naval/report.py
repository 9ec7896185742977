"""The report of a game, in the exercise's exact words."""

from naval.board import LENGTHS, hit_cells, sinkings
from naval.game import Game


def report_text(game: Game) -> str:
    ours, theirs = len(hit_cells(game.player_shots)), len(hit_cells(game.enemy_shots))
    return (
        f"Balas aliadas acertadas: {ours}\n"
        f"Balas aliadas erradas: {len(game.player_shots) - ours}\n"
        f"Balas enemigas acertadas: {theirs}\n"
        f"Balas enemigas erradas: {len(game.enemy_shots) - theirs}\n"
        f"Barcos enemigos hundidos: {sinkings(game.player_shots)}\n"
        f"Barcos aliados sobrevivientes: {len(LENGTHS) - sinkings(game.enemy_shots)}\n"
    )
