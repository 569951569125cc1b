"""`pyinstaller build.spec` makes dist/Cubeline: a folder that runs with no Python installed."""

import sys
from pathlib import Path

import fontpkg_fira_sans
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

ROOT = Path(SPECPATH)  # noqa: F821 (PyInstaller defines it)
sys.path.insert(0, str(ROOT))

from game.ui.paint.text import font_path  # noqa: E402
from game.ui.theme import WEIGHTS  # noqa: E402

analysis = Analysis(
    [str(ROOT / "main.py")],
    datas=[
        (str(ROOT / "assets"), "assets"),
        (str(ROOT / "policies"), "policies"),
        (str(Path(fontpkg_fira_sans.ROOT) / "LICENSE"), "fontpkg_fira_sans"),
        *((str(font_path(weight)), "fontpkg_fira_sans/files") for weight in WEIGHTS),
    ],
    # Tk crashes SDL on macOS. The others are only ever optional imports of our dependencies.
    excludes=["tkinter", "setuptools", "pkg_resources", "pytest", "hypothesis", "mypy", "ssl", "numpy.f2py"],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="Cubeline",
    console=False,
    upx=False,
    icon=str(ROOT / "assets" / "icon.ico") if sys.platform == "win32" else None,
)
# A folder, because a single file unpacks itself at every start and upsets virus scanners.
COLLECT(program, analysis.binaries, analysis.datas, name="Cubeline", upx=False)
