"""What the page shows: its link keys, and the one way in which they change."""
