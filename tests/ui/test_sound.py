"""The sounds, and how loud they are played."""

import numpy as np
import pytest

from game.ui.sound import _sound
from game.ui.waves import RECIPES, samples


@pytest.mark.parametrize("name", RECIPES)
def test_no_sound_clicks_or_clips(name):
    wave = samples(name)
    assert abs(wave[[0, -1]]).max() < 1e-4 and abs(wave.mean()) < 0.002
    assert abs(np.diff(wave)).max() < 0.08  # a jump between samples is heard as a click
    assert 0.03 < abs(wave).max() < 0.45  # so that two at once do not clip


def test_more_cubes_sound_heavier():
    energies = [float((samples(f"slide{pushed}") ** 2).sum()) for pushed in range(1, 5)]
    pitches = [int(abs(np.fft.rfft(samples(f"land{pushed}"))).argmax()) for pushed in range(5)]
    assert (energies == sorted(set(energies)), pitches[0] > pitches[2] > pitches[4]) == (True, True)


def test_the_volume_sets_how_loud_a_sound_is_played(window):
    window.click("tab:settings")
    window.tab_to("volume")
    window.press("left", "left")
    assert _sound("land2").get_volume() == pytest.approx(0.25, abs=0.01)
