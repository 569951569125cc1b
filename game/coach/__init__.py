"""Hints, reviews, puzzles and the course."""
