import itertools
import os
from contextlib import closing
from types import SimpleNamespace

import pytest
from hypothesis import settings

# Before NumPy is imported: the workers already fill every core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Without bytecode, every program that a test starts would compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

# English, and no session bus: a real window would offer itself to the user's own screen reader.
os.environ.update(LANG="C.UTF-8", LANGUAGE="en", DBUS_SESSION_BUS_ADDRESS="disabled:")
os.environ.pop("AT_SPI_BUS_ADDRESS", None)
settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Set the user's folder, for this test and for any program that it starts."""
    monkeypatch.setenv("CUBELINE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def fixed_seeds(monkeypatch):
    """Keep tests from passing or failing by the luck of an opponent or of a training run."""
    from numpy.random import default_rng

    seeds = itertools.count()
    runs = itertools.count(1)
    monkeypatch.setattr(
        "game.training.plan.secrets", SimpleNamespace(randbelow=lambda _: next(runs))
    )
    monkeypatch.setattr("game.app.play.computers.default_rng", lambda: default_rng(next(seeds)))


@pytest.fixture(autouse=True)
def no_speakers(monkeypatch):
    """Importing PettingZoo, as an earlier test may have done, chooses a real audio driver."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture(autouse=True)
def no_message_boxes(monkeypatch):
    """A real one would wait for a click."""
    monkeypatch.setattr("pygame.display.message_box", lambda *_, **__: None)
    monkeypatch.setattr("game.storage.dialogs.dialog_command", lambda _: [os.devnull])


@pytest.fixture
def window(folder):
    from tests.window import Window  # here, so that pygame sees the drivers chosen above

    with closing(Window(folder)) as window:
        yield window
        problems = [notice.text for notice in window.notices if "went wrong" in notice.text]
    assert not problems
