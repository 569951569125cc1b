"""Cubeline: the games, their storage, the commands and the window."""

VERSION = "1.0.0"
