"""The board: where things are, how they look, how they move, and how a person moves them."""
