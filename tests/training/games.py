"""Games for training. They have no layout: each answer is drawn from the exact odds."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from naval.board import CELLS, Outcome, Shot
from naval.players.master.survey import (
    BOARD_FEATURES,
    CHANCE,
    MOST_SHOTS,
    SHOT_FEATURES,
    SINKS,
    survey,
)
from naval.solver.kernel.counting import SUNK, lane_of
from naval.solver.kernel.positions import standard_views, weigh

SHOT_OF = {4 * lane_of(c) + k: Shot(c, said) for c in CELLS for k, said in enumerate(Outcome)}


class Position(NamedTuple):
    shots: tuple
    board: np.ndarray
    lanes: np.ndarray
    features: np.ndarray


def is_opening(shots):
    return all(shot % 4 != SUNK for shot in shots)


def surveyed(shots, most=MOST_SHOTS):
    board, lanes = np.zeros(BOARD_FEATURES), np.zeros(most, np.int64)
    features, numbers = np.zeros((most, SHOT_FEATURES)), np.array(shots, np.int64)
    layouts, weights = weigh(numbers)
    found = survey(numbers, weights, layouts, board, lanes, features)
    return Position(shots, board.astype("f4"), lanes[:found], features[:found].astype("f4"))


remembered = lru_cache(400_000)(surveyed)


def position(shots, most=MOST_SHOTS):
    if is_opening(shots):
        return remembered(standard_views([SHOT_OF[shot] for shot in shots])[0])
    return surveyed(shots, most)


class Moves(NamedTuple):
    """A row for each move, game after game, except `features`: one for each shot on offer."""

    boards: np.ndarray
    features: np.ndarray
    sizes: np.ndarray
    chosen: np.ndarray
    odds: np.ndarray  # of a miss, a hit and a sinking
    next_boards: np.ndarray  # after each of the three
    last: np.ndarray


def play(starts, choose, rng):
    """Plays from each position, all in step. Also returns where each game's first ship sank."""
    logs, openings = [[] for _ in starts], []
    live = list(zip(logs, map(position, starts), strict=True))
    while live:
        picks, going = choose([now for _, now in live]), []
        for (log, now), pick, luck in zip(live, picks, rng.random(len(live)), strict=True):
            hit, sinks = now.features[pick, CHANCE].item(), now.features[pick, SINKS].item()
            odds = [chance * (chance > 1e-6) for chance in (1 - hit, hit - sinks, sinks)]
            luck *= sum(odds)
            heard = int(luck >= odds[0]) + int(luck >= odds[0] + odds[1])
            boards = np.zeros((3, BOARD_FEATURES), "f4")
            for answer in range(3):
                if odds[answer]:
                    shots = (*now.shots, 4 * int(now.lanes[pick]) + answer)
                    then = position(shots, MOST_SHOTS * (answer == heard))
                    boards[answer] = then.board
                    if answer == heard and len(then.lanes):
                        going.append((log, then))
                        openings += [shots] * (answer == SUNK and is_opening(now.shots))
            log.append((now.board, now.features, len(now.lanes), pick, odds, boards))
        live = going
    boards, features, *rest = zip(*(move for log in logs for move in log), strict=True)
    last = np.zeros(len(boards), bool)
    last[np.cumsum([len(log) for log in logs]) - 1] = True
    return Moves(np.array(boards), np.concatenate(features), *map(np.array, rest), last), openings
