"""The real program in a real X window, played with a real pointer."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest

from game.installation import ROOT
from game.rules.notation import move_name
from tests.examples import MINI, game_of
from tests.window import Window

pytestmark = pytest.mark.skipif(
    not (os.environ.get("CI") or (shutil.which("Xvfb") and shutil.which("xdotool"))),
    reason="it needs Xvfb and xdotool",
)


@contextmanager
def running(*command, **settings):
    with subprocess.Popen(command, **settings) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def display():
    with running(
        "Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24", stdout=subprocess.PIPE
    ) as server:
        number = server.stdout.readline().decode().strip()
        yield os.environ | {
            "DISPLAY": f":{number}",
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "nonexistent",
        }


def test_a_whole_game_is_played_with_the_mouse(display, folder):
    with closing(Window(folder)) as rehearsal:
        rehearsal.resize(1000, 660)
        rehearsal.switch("quixo3")
        rehearsal.preferences.warning = "off"
        rehearsal.click("tab:settings", "animation:fast", "tab:play")
        names = [move_name(MINI, move) for move in MINI.moves]
        spots = {name: rehearsal.spot(name) for name in (*names, *(name[:2] for name in names))}

    def xdotool(*words):
        done = subprocess.run(
            ["xdotool", *map(str, words)], env=display, check=True, capture_output=True, timeout=60
        )
        return done.stdout.decode().strip()

    def saved_game_after(plies):
        deadline, path = time.monotonic() + 60, folder / "games/quixo3.json"
        while True:
            game = game_of(
                MINI, moves=json.loads(path.read_bytes())["moves"] if path.exists() else []
            )
            if game.ply >= plies or game.outcome:
                return game
            assert time.monotonic() < deadline, "the move never came"
            time.sleep(0.05)

    with running(sys.executable, ROOT / "main.py", env=display) as program:
        window = xdotool("search", "--sync", "--onlyvisible", "--class", "cubeline")
        game = game_of(MINI)
        while not game.outcome:
            move = names[game.legal_moves[0]]
            for target in (move[:2], move):
                xdotool("mousemove", "--window", window, *spots[target], "click", 1)
            game = saved_game_after(game.ply + 2)
            assert move in [names[played] for played in game.moves[-2:]]
        program.terminate()  # SDL turns this into the event for closing the window
        assert program.wait(60) == 0
    assert not (folder / "logs").exists()
