import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from magnet import play, plot_play, plot_regions
from tests.magnet.support import ELL, TRIANGLE


def test_the_picture_has_the_texts_marks_with_the_landing_in_view():
    figure = plot_play(TRIANGLE, play(TRIANGLE, (9, 9)))
    figure._repr_png_()
    (axes,) = figure.axes
    marks = [(m.get_marker(), to_hex(m.get_color()), *m.get_xydata()[0]) for m in axes.lines[1:]]
    assert marks == [("x", "#0000ff", 9, 9), ("o", "#ff0000", 4, 0), ("o", "#9400d3", 14, 18)]
    assert axes.viewLim.contains(14, 18)
    assert axes.viewLim.contains(0, 0)
    assert axes.get_aspect() == 1


def test_each_plot_goes_on_the_axes_given_and_leaves_the_others_alone():
    figure = Figure()
    left, middle, right = figure.subplots(1, 3)
    assert plot_play(ELL, play(ELL, (0.9, 0.9)), ax=left) is figure
    assert plot_regions({"T": TRIANGLE}, ax=right) is figure
    assert figure.axes == [left, middle, right]
    assert left.get_title().startswith("You lose")
    assert (middle.has_data(), right.get_title()) == (False, "T: 25% wins (violet)")
    with pytest.raises(ValueError, match="one polygon, not 2"):
        plot_regions({"T": TRIANGLE, "L": ELL}, ax=middle)


def test_a_picture_speaks_the_language_asked_for_and_the_library_stays_english():
    figure = plot_play(TRIANGLE, play(TRIANGLE, (1, 1)), lang="es")
    assert figure.axes[0].get_title() == "Has ganado"
    assert figure.legends[0].get_texts()[0].get_text() == "inicio\n(1, 1)"
    assert plot_regions(TRIANGLE).axes[0].get_title() == "25% wins (violet)"


def test_a_point_is_drawn_as_the_play_from_it():
    assert plot_play(TRIANGLE, (1, 1)).axes[0].lines[-1].get_xydata().tolist() == [[2, 2]]
    with pytest.raises(ValueError, match="a point is a pair"):
        plot_play(TRIANGLE, 1)
