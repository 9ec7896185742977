"""Games for training. They have no layout: each answer is drawn from the exact odds."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from naval.board import CELLS, Shot
from naval.players.master.features import BOARD_FEATURES, CHANCE, SINKS
from naval.players.master.survey import MOST_SHOTS, survey
from naval.solver.kernel.numbering import ANSWERS, HIT, MISS, SUNK, answer_to, lane_of, shot_number
from naval.solver.kernel.positions import standard_views, weigh

SHOT_OF = {
    shot_number(lane_of(cell), answer): Shot(cell, outcome)
    for cell in CELLS
    for outcome, answer in ANSWERS.items()
}
NEGLIGIBLE = 1e-6  # odds this small are rounding


class Position(NamedTuple):
    shots: tuple
    board: np.ndarray
    lanes: np.ndarray
    features: np.ndarray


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
    logs = [[] for _ in starts]
    openings = []
    live = list(zip(logs, map(position, starts), strict=True))
    while live:
        picks = choose([now for _, now in live])
        going = []
        for (log, now), pick, luck in zip(live, picks, rng.random(len(live)), strict=True):
            odds = odds_of(now.features[pick])
            heard = drawn(odds, luck)
            boards = np.zeros((len(ANSWERS), BOARD_FEATURES), "f4")
            for answer in np.flatnonzero(odds).tolist():
                shots = (*now.shots, shot_number(int(now.lanes[pick]), answer))
                then = position(shots, MOST_SHOTS if answer == heard else 0)
                boards[answer] = then.board
                if answer == heard and len(then.lanes):
                    going.append((log, then))
                    if answer == SUNK and is_opening(now.shots):
                        openings.append(shots)
            log.append((now.board, now.features, len(now.lanes), pick, odds, boards))
        live = going
    return gathered(logs), openings


def odds_of(features):
    """Of a miss, a hit and a sinking, for the shot with these features."""
    hit = features[CHANCE].item()
    sinks = features[SINKS].item()
    return [chance if chance > NEGLIGIBLE else 0.0 for chance in (1 - hit, hit - sinks, sinks)]


def drawn(odds, luck):
    """The answer on which a number between 0 and 1 falls."""
    point = luck * sum(odds)
    if point < odds[MISS]:
        return MISS
    return HIT if point < odds[MISS] + odds[HIT] else SUNK


def gathered(logs):
    boards, features, *rest = zip(*(move for log in logs for move in log), strict=True)
    last = np.zeros(len(boards), bool)
    last[np.cumsum([len(log) for log in logs]) - 1] = True
    return Moves(np.array(boards), np.concatenate(features), *map(np.array, rest), last)


def position(shots, most=MOST_SHOTS):
    if is_opening(shots):
        standard, _ = standard_views([SHOT_OF[shot] for shot in shots])
        return remembered(standard)
    return surveyed(shots, most)


def is_opening(shots):
    return all(answer_to(shot) != SUNK for shot in shots)


def surveyed(shots, most=MOST_SHOTS):
    numbers = np.array(shots, np.int64)
    layouts, weights = weigh(numbers)
    board, lanes, features, *_ = survey(numbers, weights, layouts, most)
    return Position(shots, board.astype("f4"), lanes, features.astype("f4"))


remembered = lru_cache(400_000)(surveyed)
