"""The navigation, and what holds for every screen."""

import subprocess
import sys

import pygame
import pytest

from game.installation import ROOT
from game.ui.routes import Route
from game.ui.screens.catalogue import SCREENS


@pytest.mark.parametrize("size", [(800, 600), (1280, 800), (720, 1200), (3840, 2160)])
def test_every_control_of_every_screen_lies_in_the_window_and_tab_reaches_it(window, size):
    window.resize(*size)
    for screen in ("play", "learn", "train", "agents", "player", "settings"):
        window.click(f"tab:{screen}")
        controls = list(window.ui.controls.all.values())
        for control in controls:
            assert control.seen is not None or window.ui.area.inset(-1).contains(control.area), (
                control.id
            )
        if size == (800, 600):
            for control in controls:
                if control.tabbed:
                    window.tab_to(control.id)


@pytest.mark.parametrize("screen", ["play", "learn", "train", "agents", "player", "settings"])
def test_nothing_is_drawn_while_nothing_happens(window, screen):
    window.click(f"tab:{screen}")
    window.settle()
    window.until(lambda: not window.busy)
    assert not any(window.frame(1) for _ in range(5))
    assert pygame.display.get_allow_screensaver()


def test_the_help_names_the_house_rules_and_holds_the_keys_until_closed(window):
    window.press("f1", "page up")
    window.click("help:more")
    assert "House rules" in window.text
    window.press("esc")
    assert "House rules" not in window.text
    assert window.opponent == "balsa"


def test_every_route_leads_to_a_screen():
    assert {route.screen for route in Route} - {Route.BACK} == SCREENS.keys()


def test_the_start_imports_only_the_screen_that_it_shows():
    script = "import sys, game.cli; game.cli.main(['--first-frame']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    screens = {f"game.ui.screens{module}" for module, _ in SCREENS.values()}
    assert screens.intersection(loaded) == {"game.ui.screens.welcome"}
    later = {"game.app.lab.lab", "game.app.transfers", "game.training.loop", "multiprocessing"}
    assert not later.intersection(loaded)
