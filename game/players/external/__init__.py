"""Other programs as players: starting them, their limits, and stopping them."""
