"""What the window works on. Nothing here draws."""
