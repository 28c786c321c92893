"""The Bokeh plots. Each is built here, and filled on the page by the script beside it."""
