"""The game's sounds, as samples from -1 to 1. Each starts and ends in silence, so none clicks."""

from collections.abc import Callable
from functools import partial
from typing import Final

import numpy as np

from ..bridge import Array

RATE: Final = 44_100
_SCALE: Final = (523, 587, 659, 784, 880)


def _time(seconds: float) -> Array:
    return np.arange(int(seconds * RATE)) / RATE


def _knock(pitch: float, delay: float = 0, seconds: float = 0.3) -> Array:
    """Return a knock on wood, which rings briefly at overtones that are out of tune."""
    t = np.maximum(_time(seconds) - delay, 0)
    modes = ((1, 1.0, 45), (2.4, 0.45, 80), (4.3, 0.2, 150))
    ringing = sum(
        loudness * np.sin(2 * np.pi * pitch * ratio * t) * np.exp(-fade * t)
        for ratio, loudness, fade in modes
    )
    wave: Array = ringing * np.minimum(t / 0.002, 1)
    return wave


def _land(pushed: int) -> Array:
    """Return a row landing. A heavier row is lower, and each cube knocks against the next."""
    rattle = sum(0.4 * _knock(470 - 35 * cube, 0.024 * (cube + 1)) for cube in range(pushed))
    return 0.24 * (_knock(360 - 32 * pushed) + rattle)


def _slide(pushed: int) -> Array:
    """Return a row sliding. More cubes rub louder, longer and lower."""
    t = _time(0.18 + 0.03 * pushed)
    smoothing = np.hanning(28 + 12 * pushed)
    noise = np.convolve(
        np.random.default_rng(pushed).standard_normal(len(t)),
        smoothing / np.linalg.norm(smoothing),
        "same",
    )
    swell = np.sin(np.pi * t / t[-1]) ** 2
    wave: Array = (0.016 + 0.007 * pushed) * (noise - np.average(noise, weights=swell)) * swell
    return wave


def _bars(*pitches: float, step: float = 0.11) -> Array:
    """Return notes on a marimba, one after another."""
    t = _time(0.9 + step * len(pitches))
    wave = np.zeros_like(t)
    for index, pitch in enumerate(pitches):
        since = np.maximum(t - step * index, 0)
        tone = np.sin(2 * np.pi * pitch * since) * np.exp(-7 * since)
        overtone = 0.25 * np.sin(8 * np.pi * pitch * since) * np.exp(-30 * since)
        wave += (tone + overtone) * np.minimum(since / 0.004, 1)
    return wave


RECIPES: Final[dict[str, Callable[[], Array]]] = {
    "lift": lambda: 0.1 * _knock(620),
    "refuse": lambda: 0.18 * _knock(170),
    **{f"land{pushed}": partial(_land, pushed) for pushed in range(5)},
    **{f"slide{pushed}": partial(_slide, pushed) for pushed in range(1, 5)},
    **{
        f"note{index}": partial(lambda pitch: 0.11 * _bars(pitch), pitch)
        for index, pitch in enumerate(_SCALE)
    },
    "win": lambda: 0.15 * _bars(523, 659, 784, 1047, 784, 1047, 1319),
    "lose": lambda: 0.12 * _bars(392, 330, 262, step=0.2),
    "draw": lambda: 0.12 * _bars(440, 440, step=0.16),
}


def samples(name: str) -> Array:
    wave = RECIPES[name]()
    faded: Array = wave * np.minimum(np.arange(len(wave))[::-1] / (0.02 * RATE), 1)
    return faded
