"""What is written into a folder: the page, the essay and pictures."""
