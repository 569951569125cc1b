"""The one door to `ai`, which lies beside this package in a checkout and inside it when installed."""

if __package__ != "game":
    from .ai import *  # type: ignore[import-not-found, unused-ignore]
else:
    from ai import *
