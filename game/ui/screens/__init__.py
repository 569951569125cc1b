"""What the top bar leads to."""
