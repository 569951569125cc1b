"""The Python interface, and the process in which a `py:` player runs."""
