"""The system's Open and Save dialogs, each shown by a program of the system's own."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Final

from .programs import start_program, stop_program

_POWERSHELL: Final = (
    "Add-Type -AssemblyName System.Windows.Forms; [Console]::OutputEncoding = [Text.Encoding]::UTF8;"
    "$d = New-Object System.Windows.Forms.{kind}FileDialog; $d.FileName = '{name}';"
    "$above = New-Object System.Windows.Forms.Form -Property @{{TopMost = $true}};"
    "if ($d.ShowDialog($above) -eq 'OK') {{ $d.FileName }}"
)
_CANCELLED: Final = 1  # the exit status of zenity, kdialog and osascript


class NoDialogError(Exception):
    """This system has no dialog to show."""


def dialog_command(name: str | None) -> list[str]:
    """To save under a suggested name, which must be plain letters and digits; with none, to open."""
    if sys.platform == "win32":
        script = _POWERSHELL.format(kind="Save" if name else "Open", name=name or "")
        return ["powershell", "-NoProfile", "-STA", "-Command", script]
    if sys.platform == "darwin":
        chooser = f'choose file name default name "{name}"' if name else "choose file"
        return ["osascript", "-e", "activate", "-e", f"POSIX path of ({chooser})"]
    start = str(Path.home() / (name or ""))
    if shutil.which("kdialog") and (
        "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "") or not shutil.which("zenity")
    ):
        return ["kdialog", "--getsavefilename" if name else "--getopenfilename", start]
    saving = ["--save", "--confirm-overwrite", f"--filename={start}"] if name else []
    return ["zenity", "--file-selection", "--title=Cubeline", *saving]


def choose_file(name: str | None, given_up: Callable[[], bool]) -> Path | None:
    """Waits for the person, so it is for a background job. None if they cancel."""
    try:
        process = start_program(dialog_command(name), subprocess.PIPE)
    except OSError:
        raise NoDialogError from None
    while not given_up():
        with suppress(subprocess.TimeoutExpired):
            answer = os.fsdecode(process.communicate(timeout=0.1)[0]).lstrip("\ufeff").rstrip("\r\n")
            if process.returncode not in (0, _CANCELLED):
                raise NoDialogError
            return Path(answer) if answer and not process.returncode else None
    stop_program(process)
    process.communicate()
    return None
