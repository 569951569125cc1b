"""The opponents, each written once for all games."""
