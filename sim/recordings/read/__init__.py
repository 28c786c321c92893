"""Reads a recording, a saved body or a HAR file into a `Capture`."""
