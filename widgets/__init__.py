"""The page: its state, its views, its Bokeh plots and the hosts that serve it."""
