"""The whole run along a time axis. `widgets/plots/waterfall.js` fills it."""

from bokeh.models import Plot

from widgets.plots.canvas import Layers


def figure() -> Plot:
    layers = Layers()
    layers.seconds_axis()
    layers.boxes("bars")
    layers.hatched_boxes("hatched")
    layers.labels("names", size=12, style="bold")
    layers.labels("notes", size=11)
    layers.boxes("cursor", moving=True)
    return layers.plot
