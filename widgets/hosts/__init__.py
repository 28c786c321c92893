"""The ways in which the page reaches a reader."""
