"""The game on the board: sessions, seats, computer players and autosave."""
