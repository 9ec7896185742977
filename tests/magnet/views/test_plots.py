from matplotlib.colors import to_hex

from magnet import play, plot_play
from tests.magnet.support import TRIANGLE


def test_the_picture_has_the_texts_marks_with_the_landing_in_view():
    figure = plot_play(TRIANGLE, play(TRIANGLE, (9, 9)))
    figure._repr_png_()
    (axes,) = figure.axes
    marks = [(m.get_marker(), to_hex(m.get_color()), *m.get_xydata()[0]) for m in axes.lines[1:]]
    assert marks == [("x", "#0000ff", 9, 9), ("o", "#ff0000", 4, 0), ("o", "#9400d3", 14, 18)]
    assert axes.viewLim.contains(14, 18)
    assert axes.viewLim.contains(0, 0)
    assert axes.get_aspect() == 1
