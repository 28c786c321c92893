"""The page: its Bokeh figures, its markup and the hosts that serve it."""
