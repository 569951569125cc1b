"""No player outlives the program that started it, however that ends."""

import os
import select
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.storage.programs import Program as BotProgram
from game.storage.programs import show_folder
from tests.driver import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="they need signals and named pipes")

MAIN = Path(__file__).parents[2] / "main.py"
# It and its child hold a named pipe open while they live. Its loop never frees the interpreter.
LOOPS = """
import itertools, os, subprocess

def play(game):
    alive = os.open("alive", os.O_WRONLY)
    subprocess.Popen(["sleep", "60"], pass_fds=[alive])
    os.write(alive, b"%d " % os.getpid())
    sum(itertools.repeat(0))

if __name__ == "__main__":
    play(None)
"""


def read_from(pipe):
    assert select.select([pipe], [], [], PATIENCE)[0], "nothing happened"
    return pipe.read(100)


@pytest.mark.parametrize(
    ("players", "ending"),
    [
        (["py:loops.py", "random"], "SIGKILL"),
        (["py:loops.py", "random"], "SIGHUP"),
        ([f"cmd:'{sys.executable}' loops.py", "random"], "SIGKILL"),
        (["py:loops.py", "random", "balsa"], "SIGKILL"),
    ],
    ids=["killed", "hung up", "a command", "in a worker process"],
)
def test_a_looping_player_and_its_child_end_with_the_match(tmp_path, players, ending):
    (tmp_path / "loops.py").write_text(LOOPS)
    os.mkfifo(tmp_path / "alive")
    command = [sys.executable, MAIN, "match", *players, "--games", "2", "--ms", "60000"]
    with (
        os.fdopen(
            os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0
        ) as alive,
        subprocess.Popen(command, cwd=tmp_path) as match,
    ):
        running = []
        try:
            running += read_from(alive).split()
            assert running
            match.send_signal(signal.Signals[ending])
            while more := read_from(alive):
                running += more.split()
            running.clear()
        finally:
            match.kill()
            for player in running:
                with suppress(OSError):
                    os.killpg(int(player), signal.SIGKILL)


def test_a_file_manager_that_fails_is_an_error(tmp_path, monkeypatch):
    for name in ("open", "xdg-open"):
        (tmp_path / name).write_text("#!/bin/sh\nexit 3\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ChildProcessError):
        show_folder(tmp_path)


def test_a_child_of_the_packaged_program_gets_none_of_its_libraries(monkeypatch):
    folders = []
    monkeypatch.setattr("game.storage.programs.BUNDLE", "bundle")
    monkeypatch.setenv("LD_LIBRARY_PATH", "bundle")
    monkeypatch.setattr(
        "ctypes.windll",
        SimpleNamespace(kernel32=SimpleNamespace(SetDllDirectoryW=folders.append)),
        raising=False,
    )
    program = BotProgram(["env"])
    seen = program.process.communicate()[0].decode().splitlines()
    program.stop()
    assert "PYINSTALLER_RESET_ENVIRONMENT=1" in seen and "LD_LIBRARY_PATH=bundle" not in seen
    assert folders == [None, "bundle"]
