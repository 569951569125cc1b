"""Agents on disk, wherever they are."""

from functools import lru_cache
from pathlib import Path

from ai import policy_file
from ai.agent import Agent
from ai.errors import InputError, quoted
from game.rules import GAMES, trainable
from game.rules.grid import GridGame
from game.store.atomic import replacing
from game.store.folders import POLICIES


def shipped_path(game: GridGame, kind: str) -> Path:
    return POLICIES / f"{game.name}-{kind}.npz"


def save_agent(agent: Agent, path: Path) -> None:
    with replacing(path) as stream:
        policy_file.write(agent, stream)


def load_agent(path: Path, game: GridGame | None = None) -> Agent:
    """With `game`, an agent for another game is refused."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        agent = policy_file.read(path, trainable)  # for its message
    else:
        agent = _load(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    if game and agent.card.game != game.name:
        raise InputError(f"{quoted(path, 300)} plays {GAMES[agent.card.game].title}, not {game.title}")
    return agent


@lru_cache(maxsize=4)
def _load(path: Path, stamp: tuple[int, ...]) -> Agent:
    return policy_file.read(path, trainable)
