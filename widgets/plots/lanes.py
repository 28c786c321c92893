"""The two lanes from the model to the panes. `lanes.js` fills it."""

from bokeh.models import Plot

from widgets.plots.canvas import Canvas


def plot() -> Plot:
    canvas = Canvas("lanes")
    canvas.lines("wires", width=2)
    canvas.lines("idle", width=1.5, dashed=True)
    canvas.boxes("piles", moving=True)
    canvas.boxes("flights", radius=5, moving=True)
    canvas.labels("counts", size=11, style="bold", moving=True)
    return canvas.plot
