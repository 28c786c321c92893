"""The `tokenlanes` command."""
