"""The two lanes, with their packets."""
