import numpy as np
import pytest

from naval.players.master import policy
from tests.training import learner
from tests.training.games import position


def test_master_scores_with_saved_weights_as_the_learner_did(monkeypatch):
    monkeypatch.setattr(learner, "WHOLE_GAMES", 5)
    trained = learner.Learner(np.random.default_rng(0))
    monkeypatch.setattr(policy, "_WEIGHTS", trained.arrays())
    opening = position(())
    features, boards = trained.scaled(opening.features, opening.board[None])
    expected = trained.policy.forward(features, boards, [len(features)])
    assert policy.scores(opening.features, opening.board) == pytest.approx(expected, abs=1e-3)
