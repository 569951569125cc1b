"""Makes the player that a spec names."""

from collections.abc import Callable
from typing import Final

from numpy.random import Generator

from ..bridge import (
    DEFAULT_DEPTH,
    DEFAULT_RATE,
    InputError,
    Master,
    Minimax,
    Minimuddled,
    NetworkPolicy,
    Player,
    PolicyPlayer,
    RandomPlayer,
    make_level,
)
from ..rules.catalogue import CATALOGUE
from ..rules.grid import GridRules
from ..storage.folders import user_path
from ..storage.policies import load_agent, shipped_path
from .bot import Bot
from .problems import PlayerProblem
from .spec import Kind, PlayerSpec, parse_player

# Training plays thousands of games at once, which only a shallow search keeps up with.
_BATCH_DEPTH: Final = 1
_MOST_BATCH_DEPTH: Final = 2


def minimax_depth(spec: PlayerSpec, rules: GridRules, batched: bool) -> int | None:
    """How deep a minimax of that name looks; None if it solves the game."""
    if spec.kind is Kind.MINIMAX and spec.number:
        return int(spec.number)
    if CATALOGUE[rules.name].solved:
        return None
    return _BATCH_DEPTH if batched else DEFAULT_DEPTH


def master_policy(rules: GridRules) -> NetworkPolicy | None:
    if CATALOGUE[rules.name].solved:
        return None
    path = shipped_path(rules, Kind.MASTER)
    policy = load_agent(path, rules).policy
    if not isinstance(policy, NetworkPolicy):
        raise InputError(PlayerProblem.NO_NETWORK, path=path)
    return policy


def make_player(spec: PlayerSpec, rules: GridRules, rng: Generator, batched: bool = False) -> Player:
    depth = minimax_depth(spec, rules, batched)
    match spec.kind:
        case Kind.RANDOM:
            return RandomPlayer(rules, rng)
        case Kind.LEVEL:
            return make_level(rules, rng, master_policy(rules), spec.level or 0)
        case Kind.MASTER:
            return Master(rules, rng, master_policy(rules))
        case Kind.COMMAND:
            return Bot(rules, rng, spec.text)
        case Kind.MINIMUDDLED:
            return Minimuddled(rules, rng, DEFAULT_RATE if spec.number is None else spec.number, depth)
        case Kind.MINIMAX | Kind.FIXED_MINIMAX:
            return Minimax(rules, rng, depth, fixed=spec.kind is Kind.FIXED_MINIMAX)
    path = user_path(spec.text) if spec.kind is Kind.POLICY else shipped_path(rules, spec.kind)
    return PolicyPlayer(load_agent(path, rules).policy, rng)


def player_named(name: str, rules: GridRules, rng: Generator) -> Player:
    return make_player(parse_player(name), rules, rng)


def practice_opponents(rules: GridRules) -> Callable[[str, Generator], Player]:
    """Makes a training run's opponents, which play many games at once."""

    def make(name: str, rng: Generator) -> Player:
        player = make_player(parse_player(name), rules, rng, batched=True)
        if player.search_depth > _MOST_BATCH_DEPTH:
            raise InputError(PlayerProblem.TOO_SLOW, name=name, depth=_MOST_BATCH_DEPTH)
        return player

    return make
