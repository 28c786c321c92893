"""Times a real reply, from an API's URL or from any command."""
