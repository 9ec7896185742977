import pytest

from fleet import VADER, Fleet, dangerous, mission, turbo
from tests.fleet.support import FOUR


@pytest.mark.parametrize(
    ("strategy", "hint"),
    [
        (dangerous, r"dangerous\(100\)"),
        (turbo, "turbo is a power"),
        (lambda: True, "takes neither"),
        (FOUR, "such as weak"),
    ],
)
def test_a_wrong_strategy_fails_at_the_call_with_a_hint(strategy, hint):
    with pytest.raises(TypeError, match=hint):
        mission(VADER, strategy, [])


@pytest.mark.parametrize("wrong", [VADER, "ships", [1], 7])
def test_what_is_not_ships_is_refused(wrong):
    with pytest.raises(TypeError, match=r"[Ss]hip"):
        Fleet(wrong)
