"""`pyinstaller build.spec` makes dist/Cubeline: a folder that runs with no Python installed.

On macOS it also makes dist/Cubeline.app. `python .ci/package.py` builds and then makes the archive.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

ROOT = Path(SPECPATH)  # noqa: F821 (PyInstaller defines it)
FOLDER = Path(DISTPATH) / "Cubeline"  # noqa: F821 (and this)
sys.path[:0] = [str(ROOT), str(ROOT / ".ci")]

import licences  # noqa: E402
from game import VERSION  # noqa: E402
from game.players.external.modules import PLAYERS_MODULES  # noqa: E402
from game.ui.paint.text import font_path  # noqa: E402
from game.ui.theme import WEIGHTS  # noqa: E402

OWN_MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("ai", "game")
    for path in (ROOT / package).rglob("*.py")
    if path.stem != "__main__"
]
UNUSED_MODULES = [
    "tkinter",  # it crashes SDL on macOS
    *("sqlite3", "_sqlite3"),  # for a kind of file lock that is not used
    "_decimal",  # decimal has a twin in pure Python
    *("_zstd", "compression.zstd"),  # no file of ours uses Zstandard
    *("gymnasium", "pettingzoo", "babel"),  # for the Python interface, and for development
    *("dbm.gnu", "dbm.ndbm", "dbm.sqlite3", "_gdbm", "_dbm"),  # shelve makes do with dbm.dumb
    "readline",  # its library is under the GPL
    *("ssl", "_ssl", "_hashlib"),  # OpenSSL: hashlib has its own code to fall back on
    # Only ever optional imports of our dependencies.
    *("setuptools", "pkg_resources", "pytest", "hypothesis", "mypy"),
    "fsrs.optimizer",  # it would bring in torch and pandas, where they are installed
    *("numpy.f2py", "_uuid", "curses"),
]
# Every Linux desktop has the first three, and an older copy would break its graphics drivers.
# The others are part of Windows 10.
SYSTEM_LIBRARIES = re.compile(
    r"(libstdc\+\+|libgcc_s|libz)\.so|api-ms-win-|ucrtbase", re.IGNORECASE
)


def windows_resources(name):
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    strings = {
        "FileDescription": "Cubeline",
        "FileVersion": VERSION,
        "InternalName": name,
        "OriginalFilename": f"{name}.exe",
        "ProductName": "Cubeline",
        "ProductVersion": VERSION,
    }
    english = 0x0409
    unicode = 1200
    table = info.StringTable(
        f"{english:04X}{unicode:04X}", [info.StringStruct(*s) for s in strings.items()]
    )
    return {
        "icon": str(ROOT / "assets" / "icon.ico"),
        "manifest": (ROOT / ".ci" / "windows.manifest").read_text(encoding="utf-8"),
        "version": info.VSVersionInfo(
            info.FixedFileInfo(filevers=numbers, prodvers=numbers),
            [
                info.StringFileInfo([table]),
                info.VarFileInfo([info.VarStruct("Translation", [english, unicode])]),
            ],
        ),
    }


def program(name, console):
    resources = windows_resources(name) if sys.platform == "win32" else {}
    return EXE(
        code,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        upx=False,
        **resources,
    )


analysis = Analysis(
    [str(ROOT / "main.py")],
    datas=[
        (str(ROOT / "assets"), "assets"),
        (str(ROOT / "policies"), "policies"),
        *((str(font_path(weight)), "fontpkg_fira_sans/files") for weight in WEIGHTS),
    ],
    excludes=UNUSED_MODULES,
    # Commands and screens are imported by name when they are used, so Analysis cannot see them.
    hiddenimports=[*OWN_MODULES, *PLAYERS_MODULES],
    # Without this, each of the two programs on Windows would hold a copy of every module.
    noarchive=sys.platform == "win32",
)
binaries = [entry for entry in analysis.binaries if not SYSTEM_LIBRARIES.match(entry[0])]
# pygame's default font is under the GPL, and is never drawn.
datas = [entry for entry in analysis.datas if Path(entry[0]).name != "freesansbold.ttf"]
code = PYZ(analysis.pure)
programs = [program("Cubeline", console=False)]
if sys.platform == "win32":
    # There a windowed program cannot print. Names ignore case, so this one cannot be "cubeline".
    programs.append(program("cubeline-cli", console=True))

# A folder, because a single file unpacks itself at every start and upsets virus scanners.
collected = COLLECT(*programs, binaries, datas, name=FOLDER.name, upx=False)
licences.write(
    FOLDER / "licences",
    modules=[
        *(name for name, _, _ in analysis.pure),
        *(Path(name).parts[0] for name, _, _ in datas if name.endswith(".pyc")),
    ],
    libraries=[name for name, _, kind in binaries if kind == "BINARY"],
)

if sys.platform == "darwin":
    from PyInstaller.building.osx import BUNDLE

    BUNDLE(
        collected,
        name="Cubeline.app",
        icon=str(ROOT / "assets" / "icon.icns"),
        bundle_identifier="app.cubeline.Cubeline",
        version=VERSION,
        info_plist={
            "CFBundleVersion": VERSION,
            "LSApplicationCategoryType": "public.app-category.board-games",
            "NSHighResolutionCapable": True,
            # NumPy's wheels for the system that builds this need it.
            "LSMinimumSystemVersion": "14.0",
            # "Alternate" lets these be dropped on the icon, but leaves them to their own programs.
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": name,
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                    "CFBundleTypeExtensions": extensions,
                }
                for name, extensions in (
                    ("Game record", ["txt"]),
                    ("Agent", ["npz", "json", "zip"]),
                )
            ],
        },
    )
elif sys.platform == "linux":
    # Some Pythons are mostly debugging symbols. The wheels' libraries are spared, because strip can
    # break them.
    inside = FOLDER / "_internal"
    pythons = [*inside.glob("libpython*"), *inside.glob("**/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-debug", *pythons], check=True)
    shutil.copy(ROOT / "assets" / "icon.png", FOLDER / "cubeline.png")
    shutil.copytree(ROOT / ".ci" / "linux", FOLDER, dirs_exist_ok=True)
