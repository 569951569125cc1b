"""Telling whether an entrant is the one that played before, without storing its path or command."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Final

from .. import VERSION
from ..players.external.names import command_words, file_and_call
from ..players.spec import Kind, parse_player
from ..storage.folders import user_path
from .entrants import imported_by

_DIGITS: Final = 16


def digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:_DIGITS]


def identity(player: str) -> str:
    """Return what stays the same when a player's file or its arguments are edited."""
    spec = parse_player(player)
    if spec.kind is Kind.PYTHON:
        return digest(os.path.realpath(file_and_call(spec.text)[0]))
    if spec.kind is Kind.POLICY:
        return digest(os.path.realpath(user_path(spec.text)), spec.positions)
    return digest(str(spec))


def fingerprint(player: str) -> str:
    """Return what changes with a player's arguments, its files, or the version of Cubeline."""
    spec = parse_player(player)
    call = ""
    files: list[Path] = []
    if spec.kind is Kind.PYTHON:
        path, call = file_and_call(spec.text)
        files = _sources(path.resolve())
    elif spec.kind is Kind.POLICY:
        files = [user_path(spec.text)]
    elif spec.kind is Kind.COMMAND:
        files = [Path(word) for word in command_words(spec.text)]
    return digest(VERSION, call, *map(_content, files))


def _sources(path: Path) -> list[Path]:
    """Return a file, `game.py`, and what they import from their folder, directly or not."""
    found = [path, path.with_name("game.py")]
    for source in found:  # it grows on the way
        for name in sorted(imported_by([source])):
            package = sorted((path.parent / name).glob("**/*.py"))
            modules = (path.with_name(f"{name}.py"), *package)
            found += [module for module in modules if module not in found and module.is_file()]
    return found


def _content(path: Path) -> str:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()
    return ""
