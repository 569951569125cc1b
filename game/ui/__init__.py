"""The window. Nothing outside this package imports pygame."""

import pygame

from ai.errors import InputError


def require_community_edition() -> None:
    if not getattr(pygame, "IS_CE", False):
        raise InputError(
            "pygame is installed where pygame-ce is needed: "
            "run pip uninstall pygame, then pip install --force-reinstall pygame-ce"
        )
