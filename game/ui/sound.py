"""Soft wooden sounds, made on first use. Without speakers there is simply silence."""

import sys
from collections.abc import Callable
from typing import Final

import numpy as np
import pygame
from pygame._sdl2 import audio, sdl2

from ..bridge import Array
from ..formats.schemas import Preferences

_RATE: Final = 44_100


def _time(seconds: float) -> Array:
    return np.arange(int(seconds * _RATE)) / _RATE


def _knock(pitch: float) -> Array:
    """A struck block rings briefly, at overtones that are out of tune."""
    t = _time(0.16)
    modes = ((1, 1.0, 45), (2.4, 0.45, 80), (4.3, 0.2, 150))
    wave = np.zeros_like(t)
    for ratio, loudness, fade in modes:
        wave += loudness * np.sin(2 * np.pi * pitch * ratio * t) * np.exp(-fade * t)
    wave *= np.minimum(t / 0.002, 1)
    return wave


def _rub() -> Array:
    t = _time(0.24)
    noise = np.convolve(np.random.default_rng(0).standard_normal(len(t)), np.hanning(48) / 6, "same")
    wave: Array = noise * np.sin(np.pi * t / t[-1]) ** 2
    return wave


def _chime(*pitches: float) -> Array:
    t = _time(1.1)
    wave = np.zeros_like(t)
    for index, pitch in enumerate(pitches):
        since = np.maximum(t - 0.11 * index, 0)
        wave += np.sin(2 * np.pi * pitch * since) * np.exp(-7 * since) * np.minimum(since / 0.008, 1)
    return wave


_RECIPES: Final[dict[str, Callable[[], Array]]] = {
    "lift": lambda: 0.07 * _knock(620),
    "slide": lambda: 0.035 * _rub(),
    "land": lambda: 0.2 * _knock(310),
    "refuse": lambda: 0.13 * _knock(170),
    "win": lambda: 0.11 * _chime(523, 659, 784, 1047),
    "lose": lambda: 0.1 * _chime(392, 330, 262),
    "draw": lambda: 0.1 * _chime(440, 440),
}


def _open_mixer() -> None:
    if sys.platform == "win32":
        # With no speakers, SDL would wait eight seconds for some, and no thread could run meanwhile.
        sdl2.init_subsystem(sdl2.INIT_AUDIO)
        speakers = audio.get_audio_device_names(False)
        pygame.mixer.quit()  # or it would take itself to be open already
        if not speakers:
            raise pygame.error("no speakers")
    pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)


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
                    buffer=(_RECIPES[name]() * 32767).astype(np.int16).tobytes()
                )
            self._made[name].play()
        except RuntimeError:  # pygame and its SDL bindings each have their own kind
            self.available = False
