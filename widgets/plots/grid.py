"""The grid of token chips. `widgets/plots/grid.js` fills it."""

from bokeh.models import Plot

from widgets.plots.canvas import Layers
from widgets.theme import MONO


def figure() -> Plot:
    layers = Layers()
    # A window of chips is painted once, and a curtain hides those not yet written.
    layers.boxes("chips", radius=4)
    layers.labels("pieces", size=12, font=MONO)
    layers.boxes("curtain", moving=True)
    layers.boxes("states", radius=4, moving=True)
    layers.labels("lit", size=12, font=MONO, moving=True)
    return layers.plot
