"""The page as one file, with no server."""
