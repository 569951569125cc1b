"""The program's icon. `python -m game.ui.icon` draws the files in `assets/` again."""

import io
import struct
from typing import Final

import pygame

from game.store.folders import ASSETS
from game.ui.board import art

_SIZES: Final = (16, 24, 32, 48, 64, 128, 256)


def png(size: int) -> bytes:
    stream = io.BytesIO()
    pygame.image.save(art.cube(size, 0), stream, "png")
    return stream.getvalue()


def ico() -> bytes:
    """A directory, then a PNG of each size."""
    pictures = [png(size) for size in _SIZES]
    directory, offset = struct.pack("<3H", 0, 1, len(_SIZES)), 6 + 16 * len(_SIZES)
    for size, picture in zip(_SIZES, pictures, strict=True):
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return directory + b"".join(pictures)


if __name__ == "__main__":
    (ASSETS / "icon.png").write_bytes(png(256))
    (ASSETS / "icon.ico").write_bytes(ico())
