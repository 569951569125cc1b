"""Analyses of games, and those that are kept."""
