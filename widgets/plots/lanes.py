"""The two lanes from the model to the panes. `widgets/plots/lanes.js` fills it."""

from bokeh.models import Plot

from widgets.plots.canvas import Layers


def figure() -> Plot:
    layers = Layers()
    layers.lines("wires", width=2)
    layers.lines("idle", width=1.5, dashed=True)
    layers.boxes("piles", moving=True)
    layers.boxes("packets", radius=5, moving=True)
    layers.labels("counts", size=11, style="bold", moving=True)
    return layers.plot
