"""Training as the window and the commands offer it."""
