"""Players by name, other programs as players, and matches between them."""
