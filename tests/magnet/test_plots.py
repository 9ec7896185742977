import numpy as np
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
    assert (middle.has_data(), right.get_title()) == (False, "T: 25% wins (green)")
    with pytest.raises(ValueError, match="one polygon, not 2"):
        plot_regions({"T": TRIANGLE, "L": ELL}, ax=middle)


def test_a_picture_speaks_the_language_asked_for_and_the_library_stays_english():
    figure = plot_play(TRIANGLE, play(TRIANGLE, (1, 1)), lang="es")
    assert figure.axes[0].get_title() == "Has ganado"
    assert figure.legends[0].get_texts()[0].get_text() == "inicio\n(1, 1)"
    assert plot_regions(TRIANGLE).axes[0].get_title() == "25% wins (green)"


def test_a_point_is_drawn_as_the_play_from_it():
    assert plot_play(TRIANGLE, (1, 1)).axes[0].lines[-1].get_xydata().tolist() == [[2, 2]]
    with pytest.raises(ValueError, match="a point is a pair"):
        plot_play(TRIANGLE, 1)


def test_the_region_is_green_where_it_wins_and_shows_each_cell_and_half():
    figure = plot_regions(TRIANGLE, lang="es")
    (axes,) = figure.axes

    def drawn(label):
        paths = (patch.get_path() for patch in axes.patches if label in patch.get_label())
        return [set(map(tuple, path.vertices)) for path in paths]

    (green,) = (each for each in axes.patches if to_hex(each.get_facecolor()) == "#32cd32")
    assert (green.get_label(), axes.get_title()) == ("gana", "Gana el 25% (verde)")
    assert drawn("gana") == [{(2, 0), (2, 1.5), (0, 1.5)}]
    assert drawn("celda")[0] == {(0, 0), (2, 0), (2, 1.5), (0, 1.5)}
    assert drawn("mitad")[0] == {(0, 0), (2, 0), (0, 1.5)}
    assert len(figure.legends[0].get_texts()) == len(drawn("celda")) == 3


def test_many_cells_are_left_out():
    assert len(plot_regions([(x, x * x) for x in range(13)]).axes[0].patches) == 2


def test_a_very_long_outline_is_painted_as_pixels():
    teeth = [(k, 2000 + 2000 * (k % 2)) for k in range(5000)]
    (image,) = plot_play([*teeth, (5000, 0), (0, 0)], (1, 1)).axes[0].images
    filled = image.get_array()[..., 3]
    assert image.get_extent() == [0, 5000, 0, 4000]
    assert np.allclose(filled[[100, 375], :-1], [[1], [0.5]], atol=0.01)
