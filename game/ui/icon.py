"""The program's icon. `python -m game.ui.icon` draws the files in `assets/` again."""

import io
import struct
from typing import Final

import pygame

from ..installation import ASSETS
from .board import art

_SIZES: Final = (16, 24, 32, 48, 64, 128, 256)
_MAC_SIZES: Final = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512}


def png(size: int) -> bytes:
    stream = io.BytesIO()
    pygame.image.save(art.cube(size, 0), stream, "png")
    return stream.getvalue()


def ico() -> bytes:
    """Return Windows' icon file: a directory, then a PNG of each size."""
    pictures = [png(size) for size in _SIZES]
    directory = struct.pack("<3H", 0, 1, len(_SIZES))
    offset = 6 + 16 * len(_SIZES)
    for size, picture in zip(_SIZES, pictures, strict=True):
        directory += struct.pack(
            "<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset
        )
        offset += len(picture)
    return directory + b"".join(pictures)


def icns() -> bytes:
    """Return macOS's icon file: a block that holds a named block, a PNG, for each size."""

    def block(name: bytes, content: bytes) -> bytes:
        return name + struct.pack(">I", 8 + len(content)) + content

    return block(b"icns", b"".join(block(name, png(size)) for name, size in _MAC_SIZES.items()))


if __name__ == "__main__":
    (ASSETS / "icon.png").write_bytes(png(256))
    (ASSETS / "icon.ico").write_bytes(ico())
    (ASSETS / "icon.icns").write_bytes(icns())
