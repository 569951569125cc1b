"""Where the program's own data is, and where the user's goes."""

import os
import subprocess
import sys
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
    return Path(chosen).absolute() if chosen else platformdirs.user_data_path("Cubeline", appauthor=False)


def log_folder() -> Path:
    if os.environ.get(HOME_VARIABLE):
        return user_folder() / "logs"
    return platformdirs.user_log_path("Cubeline", appauthor=False)


def show_folder(folder: Path) -> None:
    """In the system's file manager."""
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        os.startfile(folder)
        return
    command = ["open" if sys.platform == "darwin" else "xdg-open", str(folder)]
    quiet = subprocess.DEVNULL
    subprocess.Popen(command, env=outside_environment(), stdout=quiet, stderr=quiet, start_new_session=True)


def outside_environment() -> dict[str, str]:
    """For starting another program, which must not pick up the executable's own libraries."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    return environment


def user_path(text: str) -> Path:
    """Neither Windows nor --out=~/file has the tilde expanded for us."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
