from fleet import VADER, X_WING, plot_heat_map, weak
from tests.fleet.support import FOUR


def test_the_heat_map_has_each_attackers_change_in_per_cent():
    figure = plot_heat_map([VADER, X_WING], [weak], iter(FOUR))
    assert figure.axes[0].images[0].get_array().tolist() == [[-12.5], [2.5]]
