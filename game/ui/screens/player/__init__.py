"""The screen of the named players."""
