"""The window of `--show`, in which each click is a play."""

from typing import TYPE_CHECKING, Any

from magnet.engine.outline import Polygon
from magnet.game import Play, play
from magnet.views.plots import INCHES, draw_play

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def open_window(polygon: Polygon, first: Play, lang: str) -> bool:
    """Shows the play until the window is closed. False if there is no display."""
    from matplotlib import pyplot

    try:
        figure = pyplot.figure("doble o nada", figsize=INCHES, layout="constrained")
    except Exception:  # each toolkit has an error of its own for a display that is not there
        return False
    if not figure.canvas.required_interactive_framework:
        return False
    make_playable(figure, polygon, first, lang)
    pyplot.show()
    return True


def make_playable(figure: "Figure", polygon: Polygon, first: Play, lang: str) -> None:
    """Draws the first play, and then the play of each click on the figure."""
    view = draw_play(figure, polygon, first, lang)

    def click(event: Any) -> None:
        nonlocal view
        zooming_or_panning = figure.canvas.widgetlock.locked()
        if not event.inaxes or zooming_or_panning:
            return
        clicked = view.world(event.xdata, event.ydata)
        ((x, y),) = polygon.frame.local([clicked])
        move = play(polygon, polygon.frame.rounded(x, y, digits=5))
        view = draw_play(figure, polygon, move, lang)
        figure.canvas.draw_idle()

    figure.canvas.mpl_connect("button_press_event", click)
