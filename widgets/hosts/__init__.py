"""The ways in which the page reaches a reader: live, as a file, in a classroom, as a picture."""
