"""`python -m tests.training FILE.npz` learns weights for `master`, in about an hour on one core."""

import sys

import numpy as np

from tests.training.learner import Learner, Stage

STAGES = (
    Stage(90, 512, 0.70, critic_rate=(1e-4, 7e-4), policy_rate=(1e-4, 2e-3), heat=(1e-3, 7e-3)),
    Stage(90, 1024, 0.88, critic_rate=(5e-5, 4e-4), policy_rate=(2e-5, 6e-4), heat=(1e-3, 3e-3)),
)

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    learner = Learner(np.random.default_rng(0))
    for stage in STAGES:
        for done in range(stage.rounds):
            learner.train(stage, left=1 - done / stage.rounds)
            if done % 10 == 9:
                print(f"round {done + 1}: {learner.mean_shots(1000)} shots", flush=True)
                np.savez_compressed(sys.argv[1], **learner.arrays())
