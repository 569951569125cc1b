"""Brings what an earlier release stored up to the present format, as it is read."""
