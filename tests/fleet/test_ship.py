import pickle

import pytest
from toolz import compose

from fleet import SHIPS, VADER, X_WING, Ship, add_attack, dangerous, turbo, weak


@pytest.mark.parametrize(
    ("value", "error"), [(-1, ValueError), (1.0, TypeError), (True, TypeError)]
)
def test_a_bad_stat_is_refused(value, error):
    with pytest.raises(error, match="shield"):
        Ship("S", 1, value, 1, turbo)
    with pytest.raises(error, match="shield"):
        X_WING._replace(shield=value)


def test_ships_are_immutable_and_compare_hash_and_pickle():
    with pytest.raises(AttributeError):
        VADER.shield = 0
    fleet = [*SHIPS, Ship("S", 1, 1, 1, compose(turbo, add_attack(2)))]
    assert set(pickle.loads(pickle.dumps(fleet))) == set(fleet)
    assert pickle.loads(pickle.dumps(weak & ~dangerous(3))) == weak & ~dangerous(3)
