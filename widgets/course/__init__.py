"""Lessons and languages: those that are built in, and the files that teachers bring."""
