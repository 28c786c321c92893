"""The static page, served to a class with its votes."""
