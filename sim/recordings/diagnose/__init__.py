"""Measures a `Capture`, and says what is wrong with it."""
