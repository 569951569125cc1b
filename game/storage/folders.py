"""Where the program's own data is, and where the user's goes."""

import os
from pathlib import Path
from typing import Final

import platformdirs

PACKAGE: Final = Path(__file__).resolve().parents[1]
# The data is inside an installed package, and beside it in a checkout or the executable.
ROOT: Final = PACKAGE if (PACKAGE / "policies").is_dir() else PACKAGE.parent
ASSETS: Final = ROOT / "assets"
POLICIES: Final = ROOT / "policies"
HOME_VARIABLE: Final = "CUBELINE_HOME"


def user_folder() -> Path:
    chosen = os.environ.get(HOME_VARIABLE)
    return (
        Path(chosen).absolute()
        if chosen
        else platformdirs.user_data_path("Cubeline", appauthor=False)
    )


def log_folder() -> Path:
    if os.environ.get(HOME_VARIABLE):
        return user_folder() / "logs"
    return platformdirs.user_log_path("Cubeline", appauthor=False)


def user_path(text: str) -> Path:
    """Neither Windows nor --out=~/file has the tilde expanded for us."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
