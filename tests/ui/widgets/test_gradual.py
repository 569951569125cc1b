"""A picture that is drawn over several frames."""

import pygame
import pytest

from game.app.notices import Notices
from game.ui.context import Ui
from game.ui.layout import Area
from game.ui.widgets import gradual

RED = (255, 0, 0)
GREEN = (0, 255, 0)
BLUE = (0, 0, 255)


@pytest.fixture
def frame(monkeypatch):
    """Return a function that draws a frame, and gives the picture's halves and `ui.moving`."""
    monkeypatch.setattr(gradual, "_SECONDS_PER_FRAME", 0)  # one step in each frame
    ui = Ui(Notices())
    surface = pygame.Surface((1280, 800))

    def draw_frame(colour, height=20, other=None):
        def draw(canvas):
            for half in canvas.area.columns(2):
                canvas.box(half, colour, 0)
                yield

        ui.begin(surface, 0, 1)
        if other:
            gradual.gradual_picture(ui, "other", Area(50, 0, 20, 20), other, draw)
        gradual.gradual_picture(ui, "picture", Area(0, 0, 20, height), colour, draw)
        return surface.get_at((5, 5))[:3], surface.get_at((15, 5))[:3], ui.moving

    return draw_frame


def test_the_first_picture_and_a_resized_one_are_whole_at_once(frame):
    assert frame(RED) == (RED, RED, False)
    assert frame(GREEN, height=30) == (GREEN, GREEN, False)


def test_the_old_picture_stays_until_the_new_one_is_whole_and_then_the_window_rests(frame):
    frame(RED)
    assert [frame(GREEN) for _ in range(6)] == [
        *[(RED, RED, True)] * 4,
        (GREEN, GREEN, True),
        (GREEN, GREEN, False),
    ]


def test_a_subject_that_changes_in_mid_drawing_is_shown_after_the_one_that_was_begun(frame):
    frame(RED)
    frame(GREEN)
    shown = [frame(BLUE)[0] for _ in range(10)]
    assert list(dict.fromkeys(shown)) == [RED, GREEN, BLUE]


def test_a_picture_waits_its_turn_behind_one_that_never_stops_changing(frame):
    frame(RED, other=1)
    shown = [frame(GREEN, other=subject)[0] for subject in range(2, 12)]
    assert shown == [RED] * 7 + [GREEN] * 3


def test_a_picture_that_leaves_the_screen_gives_up_its_turn(frame):
    frame(RED, other=1)
    frame(GREEN, other=2)
    assert [frame(GREEN) for _ in range(7)][-1] == (GREEN, GREEN, False)
