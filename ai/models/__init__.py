"""What an agent knows, and how that becomes a value for each move."""
