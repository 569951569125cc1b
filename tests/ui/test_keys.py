"""Reading key presses."""

from types import SimpleNamespace

import pygame
import pytest

from game.ui.keys import read_key


@pytest.mark.parametrize(
    ("system", "command"), [("darwin", pygame.KMOD_LGUI), ("win32", pygame.KMOD_LCTRL)]
)
@pytest.mark.parametrize("held", [pygame.KMOD_LGUI, pygame.KMOD_LCTRL])
def test_the_command_key_is_the_systems_own(monkeypatch, system, command, held):
    monkeypatch.setattr("game.ui.keys.sys", SimpleNamespace(platform=system))
    assert read_key(pygame.Event(pygame.KEYDOWN, key=pygame.K_z, mod=held)).command == (
        held == command
    )
