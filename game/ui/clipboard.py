"""The clipboard, which a system may not have."""

import pygame

from ai.errors import InputError


def paste() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def copy(text: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except (pygame.error, ValueError):
        raise InputError("the clipboard cannot be reached") from None
