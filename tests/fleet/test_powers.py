import pytest
from toolz import compose

from fleet import (
    MILLENNIUM_FALCON,
    TIE_FIGHTER,
    TIE_INTERCEPTOR,
    VADER,
    X_WING,
    Ship,
    activate,
    emergency_repair,
    super_turbo,
    turbo,
)


@pytest.mark.parametrize(
    ("ship", "after"),
    [
        (TIE_FIGHTER, (200, 100, 75)),
        (X_WING, (350, 150, 70)),
        (VADER, (455, 300, 275)),
        (MILLENNIUM_FALCON, (1050, 600, 20)),
        (TIE_INTERCEPTOR, (180, 75, 225)),
    ],
)
def test_each_power_does_what_the_text_says(ship, after):
    assert activate(ship)[1:4] == after


def test_stats_stop_at_zero_after_every_single_change():
    ship = Ship("S", 10, 0, 10, compose(turbo, emergency_repair))
    assert activate(ship).attack == 25
    assert super_turbo(ship).durability == 0
