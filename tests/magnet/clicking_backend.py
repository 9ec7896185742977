"""A matplotlib backend whose window is clicked twice, and prints its title after each click."""

from matplotlib.backend_bases import FigureManagerBase, MouseEvent
from matplotlib.backends.backend_agg import FigureCanvasAgg


class FigureManager(FigureManagerBase):
    def show(self):
        canvas = self.canvas
        for spot in (0.4, 0.4), (1.5, 1):
            canvas.draw()
            pixel = canvas.figure.axes[0].transData.transform(spot)
            click = MouseEvent("button_press_event", canvas, *pixel, 1)
            canvas.callbacks.process(click.name, click)
            print(canvas.figure.axes[0].get_title())


class FigureCanvas(FigureCanvasAgg):
    required_interactive_framework = "headless"
    manager_class = FigureManager
