"""The Bokeh plots. Each is built here, and filled on the page by the script beside it.

A change to a layer repaints a whole plot. So Bokeh paints what stands still, and what moves, such
as the cursor and the packets, lies over it as elements.
"""
