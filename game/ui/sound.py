"""Plays the sounds, each made on first use. Without speakers there is simply silence."""

import sys
from functools import cache
from typing import ClassVar

import numpy as np
import pygame
from pygame._sdl2 import audio, sdl2

from ..formats.schemas import Preferences
from .waves import RATE, samples


def _open_mixer() -> None:
    if sys.platform == "win32":
        # With no speakers SDL would wait eight seconds for some, and hold up every thread.
        sdl2.init_subsystem(sdl2.INIT_AUDIO)
        speakers = audio.get_audio_device_names(False)
        pygame.mixer.quit()  # or the mixer would take itself to be open already
        if not speakers:
            raise pygame.error("no speakers")
    pygame.mixer.init(RATE, size=-16, channels=1, buffer=512, allowedchanges=0)


@cache
def _sound(name: str) -> pygame.mixer.Sound:
    loudest = np.iinfo(np.int16).max
    return pygame.mixer.Sound(buffer=(samples(name) * loudest).astype(np.int16).tobytes())


class Sounds:
    """Plays sounds by name, through the one mixer that a process has."""

    available: ClassVar = True  # until the mixer fails to open

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def play(self, name: str) -> None:
        if not (self._preferences.sound and self.available):
            return
        try:
            if not pygame.mixer.get_init():
                _open_mixer()
            sound = _sound(name)
            sound.set_volume((self._preferences.volume / 100) ** 2)  # squared, as the ear hears it
            sound.play()
        except RuntimeError:  # pygame and its SDL bindings each have their own kind
            Sounds.available = False


def close_mixer() -> None:
    """Close the mixer and forget its sounds. The next sound to be played opens it again."""
    _sound.cache_clear()
    pygame.mixer.quit()
    Sounds.available = True
