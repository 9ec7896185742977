import pytest
from matplotlib.figure import Figure

from naval import plot_odds
from tests.naval.support import late_position


def test_one_history_is_drawn_on_the_callers_axes():
    figure = Figure()
    other, ours = figure.subplots(1, 2)
    assert plot_odds(late_position(1), ax=ours) is figure
    assert (len(other.images), len(ours.images), len(figure.axes)) == (0, 1, 2)
    with pytest.raises(ValueError, match="one history"):
        plot_odds((), (), ax=ours)
