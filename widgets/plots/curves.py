"""Small panels of curves, for sweeps and conversations. `widgets/plots/curves.js` fills it."""

from bokeh.models import Plot

from widgets.plots.canvas import Layers


def figure() -> Plot:
    layers = Layers()
    layers.boxes("rules")
    layers.lines("wide", width=5)
    layers.lines("thin", width=2)
    layers.labels("names", size=12, style="bold")
    layers.labels("notes", size=11)
    layers.boxes("marks", radius=5)
    return layers.plot
