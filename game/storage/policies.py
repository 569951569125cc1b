"""Agents on disk, wherever they are."""

import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Final

from ..bridge import Agent, FileProblem, InputError, policy_file, printable
from ..formats.json_policy.importing import is_json_policy
from ..installation import POLICIES
from ..rules import GridRules, trainable
from ..rules.catalogue import GAMES
from .atomic import replacing
from .problems import StorageProblem

MOST_NAME_LENGTH: Final = policy_file.MOST_NAME_LENGTH


def shipped_path(rules: GridRules, kind: str) -> Path:
    return POLICIES / f"{rules.name}-{kind}.npz"


def clean_name(text: str) -> str:
    """Return the name without control characters or outer spaces, or "" if nothing shows."""
    name = printable(text, len(text)).strip()
    # Joiners and direction marks belong in some names, but alone they show as nothing.
    return name if any(unicodedata.category(letter) not in ("Cf", "Zs") for letter in name) else ""


def checked_name(text: str) -> str:
    """Return the clean form of a name that someone gave, or refuse it if it is too long."""
    name = clean_name(text)
    if len(name) > MOST_NAME_LENGTH:
        raise InputError(FileProblem.TOO_LONG, text=name, count=len(name), most=MOST_NAME_LENGTH)
    return name


def name_from_file(path: Path) -> str:
    """Return a name for an agent that has only its file's."""
    return policy_file.short_name(clean_name(path.stem))


def agent_name(given: str, start: Agent | None, file: Path | None) -> str:
    """Return a new agent's name: the one given, or that of the one it goes on from or its file."""
    name = checked_name(given or (start.info.name if start else ""))
    return name or (name_from_file(file) if file else "")


def save_agent(agent: Agent, path: Path) -> None:
    with replacing(path) as stream:
        policy_file.write(agent, stream)


def load_agent(path: Path, rules: GridRules | None = None) -> Agent:
    """Return the agent in a file. Given `rules`, refuse an agent for another game."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        agent = policy_file.read(path, trainable)  # for its message
    else:
        agent = _load(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    if rules and agent.info.game != rules.name:
        raise InputError(
            StorageProblem.OTHER_GAME,
            path=path,
            plays=GAMES[agent.info.game].title,
            wanted=rules.title,
        )
    return agent


@lru_cache(maxsize=4)
def _load(path: Path, stamp: tuple[int, ...]) -> Agent:
    """Read an agent. `stamp` is part of the cache's key, so that a changed file is read again."""
    if is_json_policy(path):
        raise InputError(StorageProblem.NEEDS_IMPORT, path=path)
    return policy_file.read(path, trainable)
