"""What the page shows: its link keys, its lessons and the state that it opens on."""
