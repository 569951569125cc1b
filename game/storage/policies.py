"""Agents on disk, wherever they are."""

import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Final

from ..bridge import Agent, InputError, policy_file, printable
from ..formats.json_policy.importing import is_json_policy
from ..rules import GridRules, trainable
from ..rules.catalogue import GAMES
from .atomic import replacing
from .folders import POLICIES
from .problems import StorageProblem

MOST_NAME_LENGTH: Final = 60


def shipped_path(rules: GridRules, kind: str) -> Path:
    return POLICIES / f"{rules.name}-{kind}.npz"


def clean_name(text: str) -> str:
    """A name that is fit to store and to draw."""
    name = " ".join(printable(text, 1000).split())[:MOST_NAME_LENGTH].rstrip()
    # Joiners and direction marks belong in some names, but alone they show as nothing.
    return name if any(unicodedata.category(letter) not in ("Cf", "Zs") for letter in name) else ""


def save_agent(agent: Agent, path: Path) -> None:
    with replacing(path) as stream:
        policy_file.write(agent, stream)


def load_agent(path: Path, rules: GridRules | None = None) -> Agent:
    """With `game`, an agent for another game is refused."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        agent = policy_file.read(path, trainable)  # for its message
    else:
        agent = _load(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    if rules and agent.info.game != rules.name:
        raise InputError(
            StorageProblem.OTHER_GAME, path=path, plays=GAMES[agent.info.game].title, wanted=rules.title
        )
    return agent


@lru_cache(maxsize=4)
def _load(path: Path, stamp: tuple[int, ...]) -> Agent:
    if is_json_policy(path):
        raise InputError(StorageProblem.NEEDS_IMPORT, path=path)
    return policy_file.read(path, trainable)
