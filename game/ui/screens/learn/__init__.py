"""The pages of the Learn screen."""
