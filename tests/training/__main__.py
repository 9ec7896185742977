"""Policy gradient (PPO) with a critic. Every advantage is an exact mean over the three answers."""

import pickle
from collections import deque
from pathlib import Path

import click
import numpy as np

from naval.solver.survey import BOARD_FEATURES, CHANCE, MAPS, SHOT_FEATURES
from tests.training.games import play
from tests.training.network import Network

WHOLE_GAMES, LATE_GAMES = 250, 1250  # in a round; late ones skip the opening, which is dear
BATCH, CLIP, MEMORY = 512, 0.25, 0.7


class Learner:
    def __init__(self, rng):
        self.rng = rng
        self.policy = Network(SHOT_FEATURES, BOARD_FEATURES, (64, 32), rng)
        self.critic = Network(BOARD_FEATURES, 0, (128, 64), rng)
        sample, openings = play([()] * WHOLE_GAMES, lambda now: [0] * len(now), rng)
        self.openings = deque(openings, 4 * LATE_GAMES)
        self.scales = [(x.mean(0), x.std(0) + 1e-3) for x in (sample.features, sample.boards)]
        # It starts as the likeliest cell, with some regard for the plan.
        spread = self.scales[0][1]
        self.policy.weights["direct"][[CHANCE, MAPS + 1]] = (60, -12) * spread[[CHANCE, MAPS + 1]]

    def scaled(self, features, boards):
        pairs = zip((features, boards), self.scales, strict=True)
        return [(x - mean) / spread for x, (mean, spread) in pairs]

    def log_odds(self, features, boards, sizes):
        scores, starts = self.policy.forward(features, boards, sizes), np.cumsum(sizes) - sizes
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
        mean, spread = self.scales[1]
        ones = np.ones(len(boards), int)
        guess = self.critic.forward((boards - mean) / spread, boards[:, :0], ones)
        return (15 + 8 * guess) * (boards[:, CHANCE] > 0)

    def surprises(self, moves):
        """The critic's value of each position, and how much more the move chosen then costs."""
        value, after = self.misses_left(moves.boards), np.zeros(moves.odds.shape)
        after[moves.odds > 0] = self.misses_left(moves.next_boards[moves.odds > 0])
        return value, moves.odds[:, 0] + (moves.odds * after).sum(1) - value

    def costs(self, moves):
        value, surprise = self.surprises(moves)
        cost = surprise
        for _ in range(12):
            cost = surprise + MEMORY * np.roll(cost, -1) * ~moves.last
        return value, cost

    def batches(self, moves):
        return np.array_split(self.rng.permutation(len(moves.sizes)), len(moves.sizes) // BATCH)

    def fit_critic(self, moves, rate):
        target = sum(self.costs(moves))
        for rows in self.batches(moves):
            self.critic.descend(self.misses_left(moves.boards[rows]) - target[rows], rate)

    def fit_policy(self, moves, rate, heat):
        features, boards = self.scaled(moves.features, moves.boards)
        starts = np.cumsum(moves.sizes) - moves.sizes
        before = self.log_odds(features, boards, moves.sizes)[starts + moves.chosen]
        gains = -np.clip(self.costs(moves)[1], -1, 1)
        for rows in self.batches(moves) + self.batches(moves):
            sizes, gain = moves.sizes[rows], gains[rows]
            firsts = np.cumsum(sizes) - sizes
            offered = np.repeat(starts[rows] - firsts, sizes) + np.arange(sizes.sum())
            logs = self.log_odds(features[offered], boards[rows], sizes)
            odds, chosen = np.exp(logs), firsts + moves.chosen[rows]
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
        totals = 17 + value[0] + np.diff(surprise.cumsum()[moves.last], prepend=0)
        return f"{totals.mean():.3f} +- {totals.std() / games**0.5:.3f}"


@click.command()
@click.argument("state", type=Path)
@click.option("--rounds", default=200)
def main(state, rounds):
    learner = (
        pickle.loads(state.read_bytes()) if state.exists() else Learner(np.random.default_rng(0))
    )
    for number in range(rounds):
        left = 1 - number / rounds
        late = [
            learner.openings[k]
            for k in learner.rng.integers(len(learner.openings), size=LATE_GAMES)
        ]
        moves, openings = play([()] * WHOLE_GAMES + late, learner.choose, learner.rng)
        learner.openings += openings
        fresh = learner.critic.steps < 3000
        for _ in range(12 if fresh else 3):
            learner.fit_critic(moves, 1e-4 + 7e-4 * left)
        if not fresh:
            learner.fit_policy(moves, 1e-4 + 2e-3 * left, 0.001 + 0.007 * left)
        if number % 10 == 9:
            print(number + 1, learner.mean_shots(600), flush=True)
            learner.policy.seen = learner.critic.seen = None
            state.write_bytes(pickle.dumps(learner))


if __name__ == "__main__":
    main()
