"""The two lanes from the model to the panes. `lanes.js` fills it."""

from bokeh.models import Plot

from widgets.plots.canvas import Canvas


def plot() -> Plot:
    canvas = Canvas("lanes")
    canvas.lines("wires", width=11)
    canvas.boxes("fixtures", radius=3, changing=True)
    return canvas.plot
