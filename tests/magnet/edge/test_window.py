from matplotlib.backend_bases import MouseEvent

from escuadra_io.figures import new_figure
from magnet import play
from magnet.edge.window import make_playable
from tests.magnet.support import TRIANGLE


def test_each_click_is_a_play():
    figure = new_figure(6, 6)
    make_playable(figure, TRIANGLE, play(TRIANGLE, (1, 1)), "es")
    for spot, title in ((0.4, 0.4), "Has perdido"), ((1.5, 1), "Has ganado"):
        figure.draw_without_rendering()
        click = MouseEvent(
            "button_press_event", figure.canvas, *figure.axes[0].transData.transform(spot), 1
        )
        figure.canvas.callbacks.process(click.name, click)
        assert figure.axes[0].get_title() == title
