from hypothesis import given
from hypothesis import strategies as st

from fleet.engine.positions import Positions

numbers = st.none() | st.integers(0, 30)
slices = st.builds(slice, numbers, numbers, st.none() | st.integers(1, 5))
VALUES = list(range(40))


def picked(window, values):
    return list(window.pick(iter(values)))


@given(slices, slices)
def test_a_narrowed_window_picks_what_two_slices_do(first, second):
    window = Positions.of_slice(first).narrowed(Positions.of_slice(second))
    assert picked(window, VALUES) == VALUES[first][second]
    assert window.count_below(len(VALUES)) == len(VALUES[first][second])


@given(slices, st.integers(0, 40))
def test_a_window_goes_on_past_a_seam(key, seam):
    window = Positions.of_slice(key)
    assert picked(window, VALUES[:seam]) + picked(window.past(seam), VALUES[seam:]) == VALUES[key]
