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
        """Import `policy_file` when it is first used, since its libraries are slow to load."""
        if name != "policy_file":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(".ai.policy_file" if INSTALLED else "ai.policy_file", __package__)
