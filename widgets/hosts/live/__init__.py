"""The live app, in which Python answers the page."""
