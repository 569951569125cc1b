"""The clipboard, which a system may not have."""

import pygame

from ..app.notices import Notices
from ..bridge import InputError
from ..text.translation import tr
from .problems import WindowProblem


def paste() -> str:
    """Return the text on the clipboard, or an empty string if there is none."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def copy(text: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except (pygame.error, ValueError):
        raise InputError(WindowProblem.NO_CLIPBOARD) from None


def copy_and_say(notices: Notices, text: str) -> None:
    try:
        copy(text)
        notices.say(lambda: tr("Copied."))
    except InputError as error:
        notices.refuse(error)
