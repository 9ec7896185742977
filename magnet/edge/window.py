"""The window of `--show`, in which each click is a play."""

from typing import TYPE_CHECKING, Any

from magnet.engine.outline import Polygon
from magnet.game import Play, play
from magnet.views.plots import draw_play

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def make_playable(figure: "Figure", polygon: Polygon, first: Play, lang: str) -> None:
    view = draw_play(figure, polygon, first, lang)

    def click(event: Any) -> None:
        nonlocal view
        if event.inaxes and not figure.canvas.widgetlock.locked():  # not while zooming or panning
            ((x, y),) = polygon.frame.local([view.world(event.xdata, event.ydata)])
            move = play(polygon, polygon.frame.rounded(x, y, digits=5))
            view = draw_play(figure, polygon, move, lang)
            figure.canvas.draw_idle()

    figure.canvas.mpl_connect("button_press_event", click)


def open_window(polygon: Polygon, first: Play, lang: str) -> bool:
    """Until it is closed. False if there is no display."""
    from matplotlib import pyplot

    try:
        figure = pyplot.figure("doble o nada", figsize=(6.4, 5.6), layout="constrained")
    except Exception:  # each toolkit has an error of its own for a display that is not there
        return False
    if not figure.canvas.required_interactive_framework:
        return False
    make_playable(figure, polygon, first, lang)
    pyplot.show()
    return True
