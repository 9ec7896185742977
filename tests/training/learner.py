"""Policy gradient (PPO) with a critic. Every advantage is an exact mean over the three answers."""

from collections import deque
from typing import NamedTuple

import numpy as np

from naval.board import LENGTHS
from naval.players.master.features import (
    BOARD_FEATURES,
    CHANCE,
    LEAST_DETOUR,
    SHOT_FEATURES,
    SUMMARIES,
    TOTAL,
)
from naval.solver.kernel.numbering import MISS
from tests.training.games import play
from tests.training.network import Network

WHOLE_GAMES = 250  # in a round
LATE_GAMES = 1250  # these skip the opening, which is dear
CLIP = 0.25
CELLS_AFLOAT = CHANCE * SUMMARIES + TOTAL  # the feature that counts the ship cells not yet hit


class Stage(NamedTuple):
    rounds: int
    batch: int
    memory: float  # how much of a later move's surprise is laid on this one
    critic_rate: tuple  # each of these three: its last value, and how much higher it starts
    policy_rate: tuple
    heat: tuple  # the price of a nat of entropy, in shots


class Scale(NamedTuple):
    mean: np.ndarray
    spread: np.ndarray

    @classmethod
    def of(cls, sample):
        return cls(sample.mean(0), sample.std(0) + 1e-3)

    def applied(self, rows):
        return (rows - self.mean) / self.spread


class Learner:
    def __init__(self, rng):
        self.rng = rng
        self.policy = Network(SHOT_FEATURES, BOARD_FEATURES, (64, 32), rng)
        self.critic = Network(BOARD_FEATURES, 0, (128, 64), rng)
        sample, openings = play([()] * WHOLE_GAMES, lambda now: [0] * len(now), rng)
        self.openings = deque(openings, 4 * LATE_GAMES)
        self.own = Scale.of(sample.features)
        self.shared = Scale.of(sample.boards)
        # It starts as the likeliest cell, with some regard for the plan.
        guides = [CHANCE, LEAST_DETOUR]
        self.policy.weights["direct"][guides] = (60, -12) * self.own.spread[guides]

    def scaled(self, features, boards):
        return self.own.applied(features), self.shared.applied(boards)

    def log_odds(self, features, boards, sizes):
        scores = self.policy.forward(features, boards, sizes)
        starts = np.cumsum(sizes) - sizes
        scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
        return scores - np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), sizes)

    def choose(self, positions, noise=1):
        sizes = np.array([len(now.lanes) for now in positions])
        features = np.concatenate([now.features for now in positions])
        boards = np.array([now.board for now in positions])
        scores = self.log_odds(*self.scaled(features, boards), sizes)
        scores += noise * self.rng.gumbel(size=len(scores))
        return [part.argmax() for part in np.split(scores, np.cumsum(sizes)[:-1])]

    def misses_left(self, boards):
        ones = np.ones(len(boards), int)
        guess = self.critic.forward(self.shared.applied(boards), boards[:, :0], ones)
        return np.where(boards[:, CELLS_AFLOAT] > 0, 15 + 8 * guess, 0)

    def surprises(self, moves):
        """The critic's value of each position, and how much more the move chosen then costs."""
        value = self.misses_left(moves.boards)
        after = np.zeros(moves.odds.shape)
        after[moves.odds > 0] = self.misses_left(moves.next_boards[moves.odds > 0])
        return value, moves.odds[:, MISS] + (moves.odds * after).sum(1) - value

    def costs(self, moves):
        value, surprise = self.surprises(moves)
        cost = surprise
        for _ in range(25):
            cost = surprise + self.stage.memory * np.roll(cost, -1) * ~moves.last
        return value, cost

    def batches(self, moves):
        return np.array_split(
            self.rng.permutation(len(moves.sizes)), len(moves.sizes) // self.stage.batch
        )

    def fit_critic(self, moves, rate):
        target = sum(self.costs(moves))
        for rows in self.batches(moves):
            self.critic.descend(self.misses_left(moves.boards[rows]) - target[rows], rate)

    def fit_policy(self, moves, rate, heat):
        features, boards = self.scaled(moves.features, moves.boards)
        starts = np.cumsum(moves.sizes) - moves.sizes
        before = self.log_odds(features, boards, moves.sizes)[starts + moves.chosen]
        _, costs = self.costs(moves)
        gains = -np.clip(costs, -1, 1)
        for rows in self.batches(moves) + self.batches(moves):
            sizes = moves.sizes[rows]
            gain = gains[rows]
            firsts = np.cumsum(sizes) - sizes
            offered = np.repeat(starts[rows] - firsts, sizes) + np.arange(sizes.sum())
            logs = self.log_odds(features[offered], boards[rows], sizes)
            odds = np.exp(logs)
            chosen = firsts + moves.chosen[rows]
            ratio = np.exp(logs[chosen] - before[rows])
            push = gain * ratio * np.where(gain > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
            entropy = -np.add.reduceat(odds * logs, firsts)
            slope = odds * (np.repeat(push + heat * entropy, sizes) + heat * logs)
            slope[chosen] -= push
            self.policy.descend(slope, rate)

    def mean_shots(self, games):
        """Unbiased whatever the critic is worth; a good one takes nearly all the luck out."""
        moves, _ = play([()] * games, lambda now: self.choose(now, noise=0), self.rng)
        value, surprise = self.surprises(moves)
        totals = sum(LENGTHS) + value[0] + np.diff(surprise.cumsum()[moves.last], prepend=0)
        return f"{totals.mean():.3f} +- {totals.std() / games**0.5:.3f}"

    def train(self, stage, left):
        """One round. `left` goes from 1 to 0 over the stage."""
        self.stage = stage
        picks = self.rng.integers(len(self.openings), size=LATE_GAMES)
        starts = [()] * WHOLE_GAMES + [self.openings[k] for k in picks]
        moves, openings = play(starts, self.choose, self.rng)
        self.openings += openings
        schedules = stage.critic_rate, stage.policy_rate, stage.heat
        critic_rate, policy_rate, heat = (end + span * left for end, span in schedules)
        fresh = self.critic.steps < 3000
        for _ in range(12 if fresh else 3):
            self.fit_critic(moves, critic_rate)
        if not fresh:
            self.fit_policy(moves, policy_rate, heat)

    def arrays(self):
        """The policy as `naval.players.master.policy` reads it."""
        found = dict(self.policy.weights)
        for name, (mean, spread) in ("own", self.own), ("shared", self.shared):
            found |= {f"{name}_mean": mean, f"{name}_spread": spread}
        return {name: array.astype(float) for name, array in found.items()}
