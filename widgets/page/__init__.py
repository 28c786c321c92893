"""The one page that every host serves: its markup, its data and its bundled scripts."""
