"""The only importer of `ai`, which is inside this package when installed and else beside it."""

from .installation import INSTALLED

if INSTALLED:
    from .ai import *  # type: ignore[import-not-found, unused-ignore]
else:
    from ai import *
