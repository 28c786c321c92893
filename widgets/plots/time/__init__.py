"""The arrival curves and the waterfall, which share a time axis."""
