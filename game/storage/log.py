"""Where unexpected errors go, so that no traceback reaches a player."""

import time
import traceback

from .. import VERSION
from ..bridge import Message
from .folders import log_folder
from .problems import StorageProblem


def log_error(error: BaseException) -> Message:
    """Log the error, and return a message for the user."""
    path = log_folder() / "cubeline.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} Cubeline {VERSION}\n")
            traceback.print_exception(error, file=log)
    except OSError:
        return Message(StorageProblem.UNEXPECTED, kind=type(error).__name__)
    return Message(StorageProblem.LOGGED, kind=type(error).__name__, path=path)
