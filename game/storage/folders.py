"""Where the user's files go."""

import os
from pathlib import Path
from typing import Final

HOME_VARIABLE: Final = "CUBELINE_HOME"


def user_folder() -> Path:
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).absolute()
    import platformdirs  # here, because most commands never look for these folders

    return platformdirs.user_data_path("Cubeline", appauthor=False)


def log_folder() -> Path:
    if os.environ.get(HOME_VARIABLE):
        return user_folder() / "logs"
    import platformdirs

    return platformdirs.user_log_path("Cubeline", appauthor=False)


def user_path(text: str) -> Path:
    """Return a typed path with its tilde expanded, which Windows and --out=~/file leave to us."""
    # Path.expanduser would raise for an unknown user.
    return Path(os.path.expanduser(text))  # noqa: PTH111
