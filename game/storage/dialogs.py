"""The system's Open and Save dialogs, each shown by a program of the system's own.

No library does this well enough. pygame has no file dialog, and Tk's crashes SDL on macOS.
crossfiledialog takes a failure for Cancel, suggests no name, and cannot be closed by its caller.
"""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Final

from ..bridge import CancelToken
from .log import log_line
from .programs import Program

_POWERSHELL: Final = (
    "$ErrorActionPreference = 'Stop';"
    "Add-Type -AssemblyName System.Windows.Forms;"
    "[Console]::OutputEncoding = [Text.Encoding]::UTF8;"
    "$d = New-Object System.Windows.Forms.{kind}FileDialog; $d.FileName = '{name}';"
    "$above = New-Object System.Windows.Forms.Form -Property @{{TopMost = $true}};"
    "if ($d.ShowDialog($above) -eq 'OK') {{ $d.FileName }}"
)
# Error -128 is Cancel. osascript ends with status 1 for any error that is not caught.
_APPLESCRIPT: Final = "activate\ntry\nPOSIX path of ({chooser})\non error number -128\nend try"
# By default zenity ends with status 1 both for Cancel and when it cannot open its window.
_ZENITY_STATUSES: Final = {"ZENITY_CANCEL": "0", "ZENITY_ESC": "0"}
_KDIALOG_CANCELLED: Final = 1


class NoDialogError(Exception):
    """This system has no dialog to show."""


class DialogFailedError(NoDialogError):
    """The dialog's program failed. The log has what it said."""


def dialog_command(name: str | None) -> list[str]:
    """Return the command for a Save dialog that suggests `name`, or with None for an Open dialog.

    The name goes into a script, so it must be plain letters and digits.
    """
    if sys.platform == "win32":
        script = _POWERSHELL.format(kind="Save" if name else "Open", name=name or "")
        return ["powershell", "-NoProfile", "-STA", "-Command", script]
    if sys.platform == "darwin":
        chooser = f'choose file name default name "{name}"' if name else "choose file"
        return ["osascript", "-e", _APPLESCRIPT.format(chooser=chooser)]
    start = str(Path.home() / (name or ""))
    on_kde = "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "")
    if shutil.which("kdialog") and (on_kde or not shutil.which("zenity")):
        return ["kdialog", "--getsavefilename" if name else "--getopenfilename", start]
    saving = ["--save", "--confirm-overwrite", f"--filename={start}"] if name else []
    return ["zenity", "--file-selection", "--title=Cubeline", *saving]


def choose_file(name: str | None, token: CancelToken) -> Path | None:
    """Wait for the person's choice, so run it in the background. Return None if they cancel."""
    words = dialog_command(name)
    try:
        program = Program(words, _ZENITY_STATUSES)
    except OSError:
        raise NoDialogError from None
    with program.process as process:
        try:
            while not token.cancelled:
                with suppress(subprocess.TimeoutExpired):
                    output, errors = process.communicate(timeout=0.1)
                    return _chosen(words[0], process.returncode, output, errors)
        finally:
            program.stop()
    return None


def _chosen(program: str, status: int, output: bytes, errors: bytes) -> Path | None:
    if program == "kdialog" and status == _KDIALOG_CANCELLED:
        return None
    if status:
        log_line(f"{program} ended with status {status}: {errors.decode(errors='replace').strip()}")
        raise DialogFailedError
    answer = os.fsdecode(output).lstrip("\ufeff").rstrip("\r\n")
    return Path(answer) if answer else None
