"""`admiral`: it tries the player's earlier layouts while one fits, and then plays as `master`."""

from random import Random

from naval.board import Cell, Shots, unfired
from naval.layout import Layout
from naval.players.master.policy import master
from naval.referee import answer


def admiral(seen: tuple[Layout, ...], shots: Shots, rng: Random) -> Cell:
    for layout in reversed(seen):
        if all(answer(layout, shots[:k], shot.cell) == shot for k, shot in enumerate(shots)):
            intact = set(unfired(shots)).intersection(
                cell for ship in layout.ships for cell in ship
            )
            if intact:
                return min(intact)
    return master(shots, rng)
