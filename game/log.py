"""Where unexpected errors go, so that no traceback reaches a player."""

import time
import traceback

from game import VERSION
from game.store.folders import log_folder


def report(error: BaseException) -> str:
    """Log the error, and return a line for the user."""
    path = log_folder() / "cubeline.log"
    summary = f"something went wrong ({type(error).__name__})"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} Cubeline {VERSION}\n")
            traceback.print_exception(error, file=log)
    except OSError:
        return summary
    return f"{summary}; the details are in {path}"
