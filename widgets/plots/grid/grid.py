"""The grid of token chips. `grid.js` fills it."""

from bokeh.models import Plot

from widgets.plots.canvas import Canvas
from widgets.theme import MONO


def plot() -> Plot:
    canvas = Canvas("grid")
    canvas.boxes("chips", radius=5)
    canvas.labels("pieces", size=13, font=MONO)
    canvas.boxes("lit_chip", radius=5, changing=True)
    canvas.labels("lit_piece", size=13, font=MONO, changing=True)
    return canvas.plot
