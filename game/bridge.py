"""The only importer of `ai`, which is inside this package when installed and else beside it."""

from importlib import import_module
from typing import TYPE_CHECKING

from .installation import INSTALLED

if INSTALLED:
    from .ai import *  # type: ignore[import-not-found, unused-ignore]
else:
    from ai import *

if not TYPE_CHECKING:

    def __getattr__(name):
        """Pass on the names that `ai` imports only when they are first used."""
        if name.startswith("_"):  # `__path__` would make this module pass for the package
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(".ai" if INSTALLED else "ai", __package__), name)
        return globals()[name]
