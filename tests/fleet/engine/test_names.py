from functools import partial

import pytest
from toolz import compose

from fleet import X_WING, attack, no_power, super_turbo, turbo


class Callable:
    def __call__(self, ship):
        return ship


@pytest.mark.parametrize(
    ("power", "name"),
    [
        (super_turbo, "super_turbo"),
        (compose(turbo, turbo), "turbo + turbo"),
        (compose(no_power, lambda ship: ship), "<lambda> + no_power"),
        (partial(attack, X_WING), f"attack({X_WING!r})"),
        (Callable(), "Callable"),
    ],
)
def test_a_power_prints_by_name(power, name):
    assert repr(X_WING._replace(power=power)).endswith(f"power={name})")
