"""Controls. Each call draws one, and registers what it does until the next frame."""
