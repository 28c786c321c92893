"""Prompts and replies, and how they are cut into tokens."""
