"""The grid of tokens."""
