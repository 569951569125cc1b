"""The log, which takes unexpected errors and what bots print.

Several processes share it, which logging's RotatingFileHandler does not support.
"""

import time
import traceback
from pathlib import Path
from typing import Final

from .. import VERSION
from ..bridge import Message
from .folders import log_folder
from .problems import StorageProblem

_MOST_BYTES: Final = 2_000_000


def log_line(text: str) -> Path | None:
    """Log a line, and return the log's path, or None if it cannot be written."""
    path = log_folder() / "cubeline.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _MOST_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {text}\n")
    except OSError:
        return None
    return path


def log_error(error: BaseException) -> Message:
    """Log the error, and return a message for the user."""
    path = log_line(f"Cubeline {VERSION}\n{''.join(traceback.format_exception(error))}")
    return Message(
        StorageProblem.LOGGED if path else StorageProblem.UNEXPECTED,
        kind=type(error).__name__,
        path=path,
    )
