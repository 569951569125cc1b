"""Plays the sounds, each made on first use. Without speakers there is simply silence."""

import sys

import numpy as np
import pygame
from pygame._sdl2 import audio, sdl2

from ..formats.schemas import Preferences
from .waves import RATE, samples


def _open_mixer() -> None:
    if sys.platform == "win32":
        # With no speakers, SDL would wait eight seconds for some, and no thread could run meanwhile.
        sdl2.init_subsystem(sdl2.INIT_AUDIO)
        speakers = audio.get_audio_device_names(False)
        pygame.mixer.quit()  # or it would take itself to be open already
        if not speakers:
            raise pygame.error("no speakers")
    pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)


class Sounds:
    """Plays sounds by name."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._made: dict[str, pygame.mixer.Sound] = {}
        self.available = True

    def play(self, name: str) -> None:
        if not (self._preferences.sound and self.available):
            return
        try:
            if not pygame.mixer.get_init():
                _open_mixer()
            if name not in self._made:
                self._made[name] = pygame.mixer.Sound(
                    buffer=(samples(name) * 32767).astype(np.int16).tobytes()
                )
            self._made[name].set_volume(
                (self._preferences.volume / 100) ** 2
            )  # as the ear hears it
            self._made[name].play()
        except RuntimeError:  # pygame and its SDL bindings each have their own kind
            self.available = False
