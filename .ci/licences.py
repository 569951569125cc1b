"""The licences of all that a build bundles. Something with no known licence stops the build.

Python and its packages bring their own texts. Most native libraries do not: theirs are in notices/.
"""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path, PurePath
from typing import Final

NOTICES: Final = Path(__file__).with_name("notices")
_OURS: Final = {"ai", "game"}
# How a library's file name starts, less any "lib", and its notices. The first match counts.
_LIBRARIES: Final = {
    r"python": ["python"],
    r"scipy_openblas|gfortran|quadmath|gcc_s\.1": ["numpy"],
    r"sdl2_image": ["sdl2_image"],
    r"sdl2_mixer": ["sdl2_mixer"],
    r"sdl2_ttf": ["sdl2_ttf", "freetype", "harfbuzz"],  # on Windows it has the other two inside
    r"sdl2": ["sdl2"],
    r"asound|fluidsynth|mpg123|sndfile": ["lgpl-2.1"],
    r"brotli": ["brotli"],
    r"bz2|bzip2": ["bzip2"],
    r"expat": ["expat"],
    r"ffi": ["libffi"],
    r"flac": ["flac"],
    r"freetype": ["freetype"],
    r"harfbuzz": ["harfbuzz"],
    r"jpeg": ["jpeg"],
    r"lzma": ["xz"],
    r"ogg|vorbis": ["ogg-vorbis"],
    r"opusfile": ["opusfile"],
    r"opus": ["opus"],
    r"png": ["png"],
    r"portmidi": ["portmidi"],
    r"tiff": ["tiff"],
    r"vcruntime|msvcp": ["microsoft"],
    r"wavpack": ["wavpack"],
    r"webp|sharpyuv": ["webp"],
    r"xmp": ["xmp"],
    r"z(lib1?)?\b": ["zlib"],
}
# What a package's own files leave out.
_ALSO: Final = {"pygame-ce": ["lgpl-2.1", "sdl_gfx", "sse2neon", "zlib"], "tqdm": ["mpl-2.0"]}
_PREFACE: Final = """\
Cubeline bundles the software below. Beside each part are the files or folders with its licences.
Libraries under the LGPL are separate files, which you may replace with your own.
They and the parts under the MPL are unchanged. Their source can be had from their authors:

  pygame-ce (LGPL)       https://github.com/pygame-community/pygame-ce
  ALSA, libasound (LGPL) https://www.alsa-project.org
  FluidSynth (LGPL)      https://github.com/FluidSynth/fluidsynth
  mpg123 (LGPL)          https://www.mpg123.de
  libsndfile (LGPL)      https://github.com/libsndfile/libsndfile
  libquadmath (LGPL)     https://gcc.gnu.org
  tqdm (MPL)             https://github.com/tqdm/tqdm

This software is based in part on the work of the Independent JPEG Group and of the FreeType Team.

"""


def notices_of(library: str) -> list[str]:
    name = library.lower().removeprefix("lib")
    for start, notices in _LIBRARIES.items():
        if re.match(start, name):
            return notices
    raise SystemExit(
        f"{library} has no known licence: add it to {__file__}, or leave it out in build.spec"
    )


def _python_licence() -> Path:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in sorted(Path(folder).glob("LICENSE*.txt")):
            return path
    raise SystemExit(f"the Python in {sys.base_prefix} has no LICENSE.txt")


def _packages(modules: Iterable[str]) -> set[str]:
    owners = metadata.packages_distributions()
    tops = {module.partition(".")[0] for module in modules} - _OURS - sys.stdlib_module_names
    # PyInstaller's loader is in every program that it makes.
    return {"pyinstaller", *(owner for top in tops for owner in owners.get(top, []))}


def _copy_package(name: str, folder: Path) -> list[str]:
    notices = list(_ALSO.get(name, []))
    for file in metadata.files(name) or []:
        top, *rest = file.parts
        if top.endswith(".dist-info") and re.search("(?i)licen[cs]e|copying", "/".join(rest)):
            # Flattened, as NumPy's nest deep enough to pass the longest path that Windows unpacks.
            target = folder / name / "-".join(part for part in rest[-3:] if part != "licenses")
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(file.locate(), target)
    if (folder / name).is_dir():
        notices.insert(0, name)
    if not notices:
        raise SystemExit(f"the package {name} has no licence file")
    return notices


def write(folder: Path, modules: Iterable[str], libraries: Iterable[str]) -> None:
    folder.mkdir(parents=True)
    shutil.copyfile(_python_licence(), folder / "python.txt")
    parts = {f"Python {sys.version.split()[0]}": ["python"]}
    for name in sorted(_packages(modules)):
        parts[f"{name} {metadata.version(name)}"] = _copy_package(name, folder)
    for name in sorted({PurePath(library).name for library in libraries}, key=str.lower):
        parts[name] = notices_of(name)
    for notice in {notice for notices in parts.values() for notice in notices} - {"python"}:
        if not (folder / notice).is_dir():
            shutil.copyfile(NOTICES / f"{notice}.txt", folder / f"{notice}.txt")
    lines = (f"{part:<44} {', '.join(notices)}\n" for part, notices in parts.items())
    (folder / "README.txt").write_text(_PREFACE + "".join(lines), encoding="utf-8")
