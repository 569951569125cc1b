"""Hints, reviews, puzzles and the tutorial."""
