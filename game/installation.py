"""How this copy runs: from a checkout, from a wheel or as a frozen program.

No other module looks into that.
"""

import sys
from pathlib import Path
from typing import Final

# PyInstaller's folder of libraries and data, or None unless this is the frozen program.
BUNDLE: Final[str | None] = getattr(sys, "_MEIPASS", None)
# pip installs this package as `cubeline`, with `ai` inside it. Otherwise `ai` lies beside it.
INSTALLED: Final = __package__ != "game"

_PACKAGE: Final = Path(__file__).resolve().parent
# An editable installation has the new name, but leaves the data where the checkout has it.
_FROM_WHEEL: Final = (_PACKAGE / "policies").is_dir()
ROOT: Final = _PACKAGE if _FROM_WHEEL else _PACKAGE.parent
ASSETS: Final = ROOT / "assets"
POLICIES: Final = ROOT / "policies"


def own_command(*words: str) -> list[str]:
    """Return the command line that starts this program again, with those arguments."""
    if BUNDLE:
        return [sys.executable, *words]
    if _FROM_WHEEL:
        return [sys.executable, "-P", "-m", "cubeline", *words]
    return [sys.executable, str(ROOT / "main.py"), *words]
