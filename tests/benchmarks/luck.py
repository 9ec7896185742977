"""Mean shots with most of the luck taken out, by control variates.

Given where four ships lie and the shots so far, the chance that the next shot finds the fifth is
known exactly. "Found, less that chance" is the shot's luck. Its mean is zero for any shooter, and
stays zero when multiplied by anything known before the shot. Taking away the multiples of it that
best explain the games' lengths leaves the same mean, with a quarter of the standard error.
"""

from math import ceil

import numpy as np

from naval.board import CELLS, LENGTHS
from naval.players.admiral.placements import CONTACT, LENGTH, SHIPS, placement_of
from naval.players.scores import estimate
from naval.solver.deduction import INDEX

CELLS_OF = np.array([np.resize([INDEX[cell] for cell in ship], max(LENGTHS)) for ship in SHIPS])


def less_luck(games, style, size=1):
    """The turns of so many shots, from some hundreds of (layout, shots) hidden in this style."""
    lucks = np.array([luck(layout, shots, style) for layout, shots in games])
    lengths = np.array([ceil(len(shots) / size) for _, shots in games], float)
    # Each half is corrected by what fits the other, so that no game explains itself.
    odd = np.arange(len(games)) % 2 == 1
    corrected = lengths.copy()
    for half in odd, ~odd:
        known = lucks[~half] - lucks[~half].mean(axis=0)
        worth = np.linalg.solve(known.T @ known + np.eye(known.shape[1]), known.T @ lengths[~half])
        corrected[half] -= lucks[half] @ worth
    return estimate(corrected.tolist())


def luck(layout, shots, style):
    """A game's luck, by the ship's length, by which others were unhit, and by the room it had."""
    turn_at = np.full(len(CELLS), len(shots))
    turn_at[[INDEX[shot.cell] for shot in shots]] = range(len(shots))
    met_at = turn_at[CELLS_OF].min(axis=1)
    fleet = sorted(map(placement_of, layout.ships), key=LENGTH.__getitem__)
    sums = np.zeros((len(set(LENGTHS)), 3, 2, 3))
    for k, placement in enumerate(fleet):
        others = np.delete(fleet, k)
        weights = style.biases * np.array(style.manner)[CONTACT[others]].prod(axis=0)
        met = np.bincount(met_at, weights * (LENGTH[placement] == LENGTH))
        turns = np.arange(met_at[placement] + 1)
        room = met[::-1].cumsum()[::-1][turns]
        lucky = (turns == met_at[placement]) - met[turns] / room
        unhit = met_at[others, None] >= turns
        case = LENGTH[placement] - min(LENGTHS), unhit.sum(axis=0).clip(max=2), unhit[0].astype(int)
        np.add.at(sums, case, lucky[:, None] * (room[:, None] / room[0]) ** [0, 0.5, 1])
    return sums.ravel()
