"""Matches, round robins, ratings and intervals, for the commands, the window and Python alike."""
