"""Starting other programs, which must not pick up the packaged program's own libraries.

subprocess does the starting. PyInstaller has no call that undoes its changes for a child.
"""

import ctypes
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..installation import BUNDLE
from .process_groups import ProcessGroup


class Program:
    """Another program, on pipes. Neither it nor anything that it starts outlives this process."""

    def __init__(self, words: Sequence[str], variables: Mapping[str, str] | None = None) -> None:
        """Start it, with `variables` added to its environment, or raise OSError."""
        self._group = ProcessGroup()
        try:
            with _system_libraries():
                self.process = self._group.start(
                    words,
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    env={**outside_environment(), **(variables or {})},
                )
        except BaseException:
            self._group.close()
            raise

    def stop(self) -> None:
        """End it and its children. Call this once, even if it has ended by itself."""
        self._group.close()
        self.process.kill()
        self.process.wait()


def show_folder(folder: Path) -> None:
    """Open it in the system's file manager, or raise OSError. This may take a few seconds."""
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        with _system_libraries():
            os.startfile(folder)
    else:
        # `webbrowser` would show it in a browser, and hand that the packaged program's libraries.
        opener = subprocess.Popen(
            ["open" if sys.platform == "darwin" else "xdg-open", str(folder)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=outside_environment(),
            start_new_session=True,
        )
        with suppress(subprocess.TimeoutExpired):  # xdg-open may last as long as the file manager
            if status := opener.wait(2):
                raise ChildProcessError(status)


def outside_environment() -> dict[str, str]:
    """Return the variables for a child. PyInstaller leaves it to us to undo its changes."""
    # A Python program that forgets to flush is then heard all the same.
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    if BUNDLE:
        environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
    return environment


@contextmanager
def _system_libraries() -> Iterator[None]:
    """Keep a Windows child from inheriting the folder where the frozen program finds its DLLs."""
    windows = getattr(ctypes, "windll", None)
    if not (BUNDLE and windows):
        yield
        return
    windows.kernel32.SetDllDirectoryW(None)
    try:
        yield
    finally:
        windows.kernel32.SetDllDirectoryW(BUNDLE)
