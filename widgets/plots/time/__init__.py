"""The arrival curves and the waterfall, which share a time axis.

They are in seconds and tokens, with Bokeh's own axes and tools. Their sources have names, so that
`tl.plot` fills them from Python and the page from either host.
"""
