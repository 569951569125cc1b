"""The command line."""

from .startup import quick_imports

with quick_imports():
    from .commands import main as main
