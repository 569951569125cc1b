"""Players by name: `random`, `minimax:4`, `level:3`, `policy:FILE` and the rest."""

from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple

from numpy.random import Generator

from ai.errors import InputError, quoted
from ai.learning.settings import SELF, Option
from ai.models.network import NetworkPolicy
from ai.players.base import Player
from ai.players.level import LADDER, make_level
from ai.players.master import Master
from ai.players.minimax import DEFAULT_DEPTH, Minimax
from ai.players.minimuddled import DEFAULT_RATE, Minimuddled
from ai.players.policy import PolicyPlayer
from ai.players.random import RandomPlayer
from ai.rules import is_small
from game.bot import Bot, program_name
from game.rules.grid import GridGame
from game.store.folders import user_path
from game.store.policies import load_agent, shipped_path

NAMES: Final = (
    "random, minimax[:DEPTH], minimax-fixed, minimuddled[:RATE], q, neural, policy:FILE, master, "
    "level:1 to level:7, cmd:COMMAND"
)
# Training plays thousands of games at once, which only a shallow search keeps up with.
BATCH_DEPTH: Final = 1
MOST_BATCH_DEPTH: Final = 2

SHIPPED: Final = {"q": "Q-table", "neural": "Neural"}
PLAIN_PLAYERS: Final = ("random", "minimuddled", "minimax", "minimax-fixed", *SHIPPED)
_ARGUMENTS: Final = {
    "minimax": Option("DEPTH", "its depth", "", int, 1, 12),
    "minimuddled": Option("RATE", "its share of random moves", ""),
    "level": Option("N", "the level", "", int, 1, len(LADDER)),
}


class Spec(NamedTuple):
    kind: str
    number: float | None = None
    path: Path | None = None
    command: str = ""


def parse_player(name: str) -> Spec:
    kind, colon, argument = name.partition(":")
    kind = kind.strip().lower()
    if kind == "policy" and argument:
        return Spec(kind, path=user_path(argument))
    if kind == "cmd" and argument.strip():
        return Spec(kind, command=argument)
    if kind in (*PLAIN_PLAYERS, "master") and not colon:
        return Spec(kind)
    if kind not in _ARGUMENTS:
        raise InputError(f"unknown player {quoted(name)}: choose {NAMES}")
    try:
        return Spec(kind, _ARGUMENTS[kind].parse(argument))
    except InputError as error:
        raise InputError(f"unknown player {quoted(name)}: {error}") from None


def _depth(spec: Spec, game: GridGame, batched: bool) -> int | None:
    """How deep a minimax of that name looks; None if it solves the game."""
    if spec.kind == "minimax" and spec.number:
        return int(spec.number)
    if is_small(game):
        return None
    return BATCH_DEPTH if batched else DEFAULT_DEPTH


def master_policy(game: GridGame) -> NetworkPolicy | None:
    if is_small(game):
        return None
    path = shipped_path(game, "master")
    policy = load_agent(path, game).policy
    if not isinstance(policy, NetworkPolicy):
        raise InputError(f"{quoted(path, 300)} holds no network")
    return policy


def make_player(name: str, game: GridGame, rng: Generator, batched: bool = False) -> Player:
    spec = parse_player(name)
    depth = _depth(spec, game, batched)
    player: Player
    if spec.kind == "random":
        player = RandomPlayer(game, rng)
    elif spec.kind == "level":
        player = make_level(game, rng, master_policy(game), int(spec.number or 0))
    elif spec.kind == "master":
        player = Master(game, rng, master_policy(game))
    elif spec.kind == "cmd":
        player = Bot(game, rng, spec.command)
    elif spec.kind == "minimuddled":
        player = Minimuddled(game, rng, DEFAULT_RATE if spec.number is None else spec.number, depth)
    elif spec.kind.startswith("minimax"):
        player = Minimax(game, rng, depth, fixed=spec.kind == "minimax-fixed")
    else:
        player = PolicyPlayer(load_agent(spec.path or shipped_path(game, spec.kind), game).policy, rng)
    if batched and player.search_depth > MOST_BATCH_DEPTH:
        raise InputError(
            f"{quoted(name)} is too slow for training, where the greatest depth is {MOST_BATCH_DEPTH}"
        )
    return player


def sparring_partners(game: GridGame) -> Callable[[str, Generator], Player]:
    return lambda name, rng: make_player(name, game, rng, batched=True)


def describe(name: str, game: GridGame, batched: bool = False) -> tuple[str, str]:
    """A title, and a few words on how it plays."""
    if name == SELF:
        return "Itself", "plays both seats"
    spec = parse_player(name)
    depth = _depth(spec, game, batched)
    reach = f"depth {depth}" if depth else "perfect"
    match spec.kind:
        case "random":
            return "Random", "any legal move"
        case "level":
            number = int(spec.number or 0)
            return LADDER[number - 1].name, f"level {number} of {len(LADDER)}"
        case "master":
            return "Master", "perfect" if is_small(game) else "a second a move"
        case "cmd":
            return program_name(spec.command), "your own bot"
        case "minimax":
            return "Minimax", reach
        case "minimax-fixed":
            return "Fixed minimax", f"{reach}, never varies"
        case "minimuddled":
            rate = f"{DEFAULT_RATE if spec.number is None else spec.number:.0%} random"
            return "Minimuddled", f"{reach}, {rate}" if depth else rate
    return (spec.path.stem, "policy file") if spec.path else (SHIPPED[spec.kind], "trained for Cubeline")


def sparring_label(name: str, game: GridGame) -> str:
    """A practice or graph opponent's name, with its depth where that is limited."""
    try:
        title, detail = describe(name, game, batched=True)
    except InputError:
        return name  # from a file: it only has to be shown
    return f"{title} ({detail})" if name.lower().startswith(("mini", "level")) else title
