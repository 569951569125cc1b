"""Starting other programs, which must not pick up the packaged program's own libraries."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from .folders import PACKAGE, ROOT


def own_command(*words: str) -> list[str]:
    """What starts this program again."""
    script = ["-P", "-m", "cubeline"] if ROOT == PACKAGE else [str(ROOT / "main.py")]
    program = [] if getattr(sys, "frozen", False) else script
    return [sys.executable, *program, *words]


def start_program(words: Sequence[str], pipes: int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
    """In a process group of its own, so that whatever it starts can be stopped with it."""
    with _system_libraries():
        return subprocess.Popen(
            words,
            bufsize=0,
            stdin=pipes,
            stdout=pipes,
            stderr=pipes,
            env=outside_environment(),
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )


def stop_program(process: "subprocess.Popen[bytes]") -> None:
    """With its children."""
    with suppress(OSError):
        if sys.platform == "win32":
            start_program(["taskkill", "/F", "/T", "/PID", str(process.pid)]).wait()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def show_folder(folder: Path) -> None:
    """In the system's file manager."""
    folder.mkdir(parents=True, exist_ok=True)
    start_program([{"win32": "explorer", "darwin": "open"}.get(sys.platform, "xdg-open"), str(folder)])


def outside_environment() -> dict[str, str]:
    # A Python program that forgets to flush is then heard all the same.
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    if getattr(sys, "frozen", False):
        environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
    return environment


@contextmanager
def _system_libraries() -> Iterator[None]:
    """On Windows a child inherits the folder in which the packaged program looks for its DLLs."""
    bundle, windows = getattr(sys, "_MEIPASS", None), getattr(ctypes, "windll", None)
    if bundle and windows:
        windows.kernel32.SetDllDirectoryW(None)
    try:
        yield
    finally:
        if bundle and windows:
            windows.kernel32.SetDllDirectoryW(bundle)
