"""Build the program for this system, and leave its archive and checksum in dist/."""

import argparse
import hashlib
import platform
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from typing import Final

ROOT: Final = Path(__file__).resolve().parents[1]
DIST: Final = ROOT / "dist"
FOLDER: Final = DIST / "Cubeline"
MOST_BYTES: Final = 45_000_000


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """Drop the builder's account and umask, which mean nothing on another machine."""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def _tar(path: Path, members: list[Path]) -> Path:
    """Write a tar archive, since a zip would lose the links between libraries."""
    with tarfile.open(path, "w:xz", preset=3) as archive:
        for member in members:
            archive.add(member, f"{FOLDER.name}/{member.name}", filter=_anonymous)
    return path


def _zip(path: Path) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for member in sorted(FOLDER.rglob("*")):
            archive.write(member, member.relative_to(DIST))
    return path


def pack() -> Path:
    sys.path.insert(0, str(ROOT))
    from game import VERSION

    system = platform.system().lower().replace("darwin", "macos")
    name = f"Cubeline-{VERSION}-{system}-{platform.machine().lower().replace('amd64', 'x86_64')}"
    if system == "windows":
        return _zip(DIST / f"{name}.zip")
    if system == "macos":
        return _tar(DIST / f"{name}.tar.xz", [DIST / "Cubeline.app", FOLDER / "licences"])
    return _tar(DIST / f"{name}.tar.xz", sorted(FOLDER.iterdir()))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", "build.spec"]
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit("the build failed")
    archive = pack()
    content = archive.read_bytes()
    line = f"{hashlib.sha256(content).hexdigest()}  {archive.name}\n"
    archive.with_name(f"{archive.name}.sha256").write_bytes(line.encode())  # sha256sum wants no CR
    size = f"{len(content) / 1e6:.1f} MB"
    if len(content) > MOST_BYTES:
        sys.exit(f"{archive.name} is {size}, and may be {MOST_BYTES / 1e6:.0f} MB at most")
    print(f"{archive.relative_to(ROOT)}: {size}")


if __name__ == "__main__":
    main()
