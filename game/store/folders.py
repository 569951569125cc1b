"""Where the program's own data is, and where the user's goes."""

import os
from pathlib import Path
from typing import Final

import platformdirs

# The same in a checkout and in the executable, which keeps its data beside its packages.
ROOT: Final = Path(__file__).resolve().parents[2]
ASSETS: Final = ROOT / "assets"
POLICIES: Final = ROOT / "policies"
HOME_VARIABLE: Final = "CUBELINE_HOME"


def user_folder() -> Path:
    chosen = os.environ.get(HOME_VARIABLE)
    return Path(chosen).absolute() if chosen else platformdirs.user_data_path("Cubeline", appauthor=False)


def log_folder() -> Path:
    if os.environ.get(HOME_VARIABLE):
        return user_folder() / "logs"
    return platformdirs.user_log_path("Cubeline", appauthor=False)
