"""The named players, their past games, stars and ratings."""
