"""The grid of token chips. `grid.js` fills it."""

from bokeh.models import Plot

from widgets.plots.canvas import Canvas
from widgets.theme import MONO


def plot() -> Plot:
    canvas = Canvas("grid")
    # A window of chips is painted once, and a curtain hides those not yet written.
    canvas.boxes("chips", radius=4)
    canvas.labels("pieces", size=12, font=MONO)
    canvas.boxes("curtain", moving=True)
    canvas.boxes("states", radius=4, moving=True)
    canvas.labels("lit", size=12, font=MONO, moving=True)
    return canvas.plot
