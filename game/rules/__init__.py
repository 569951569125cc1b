"""The games: their rules, their notation, and a game as a tree of moves."""
