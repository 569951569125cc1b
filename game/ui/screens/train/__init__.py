"""The AI lab."""
