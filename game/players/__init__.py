"""Players by name, and other programs as players."""
