"""Sound, on machines with and without speakers."""

from types import SimpleNamespace

import pygame
import pytest

from game.formats.schemas import Preferences
from game.ui.sound import Sounds, close_mixer


def test_a_game_is_played_without_speakers(window, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "nonexistent")
    window.play("e3-a3")
    window.click("tab:settings")
    assert len(window.moves) == 2
    assert "No speakers were found" in window.text


@pytest.mark.parametrize("speakers", [[], ["Speakers"]])
def test_on_windows_the_mixer_is_only_opened_if_there_are_speakers(monkeypatch, speakers):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("game.ui.sound.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("game.ui.sound.audio.get_audio_device_names", lambda _: speakers)
    sounds = Sounds(Preferences())
    sounds.play("land0")
    opened = pygame.mixer.get_init()
    available = sounds.available
    close_mixer()
    assert available == bool(opened) == bool(speakers)
