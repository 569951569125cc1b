"""Making the player that a spec names."""

from typing import Final

from numpy.random import Generator

from .. import bridge as ai
from ..rules import CATALOGUE, GridRules
from ..storage.folders import user_path
from ..storage.policies import load_agent, shipped_path
from ..storage.solutions import solution_of
from .external.bot import Bot
from .external.names import command_words, program_name
from .external.python import PythonBot
from .problems import PlayerProblem
from .spec import SEARCHERS, SHIPPED, Kind, PlayerSpec, parse_player, recognised
from .team_search import team_player

# In a batch Minimax holds every line at once, so each further ply takes dozens of times the memory.
_MOST_PRACTICE_DEPTH: Final = ai.DEFAULT_DEPTH


def minimax_depth(spec: PlayerSpec, rules: GridRules) -> int | None:
    """Return how deep a minimax of that name looks, or None if it solves the game."""
    stated = spec.depth if spec.kind is Kind.MINIMUDDLED else spec.number
    if stated:
        return int(stated)
    return None if CATALOGUE[rules.name].solved else ai.DEFAULT_DEPTH


def _reach(spec: PlayerSpec, rules: GridRules) -> int | ai.Solution:
    return minimax_depth(spec, rules) or solution_of(rules)


def master_policy(rules: GridRules) -> ai.NetworkPolicy | None:
    """Return the network that Master searches with, or None where it has a solution."""
    if CATALOGUE[rules.name].solved:
        return None
    path = shipped_path(rules, Kind.MASTER)
    policy = load_agent(path, rules).policy
    if not isinstance(policy, ai.NetworkPolicy):
        raise ai.InputError(PlayerProblem.NO_NETWORK, path=path)
    return policy


def make_player(spec: PlayerSpec, rules: GridRules, rng: Generator) -> ai.Player:
    """Return the player, which the caller closes. Raise InputError if it cannot play this game."""
    if not spec.knows(rules):
        raise ai.InputError(PlayerProblem.NOT_FOR_VARIANT, name=spec)
    if not rules.searchable and spec.kind is not Kind.COMMAND:
        return team_player(spec, rules, rng, master_policy(rules.plain))
    if spec.kind in SHIPPED and spec.kind not in CATALOGUE[rules.name].shipped:
        raise ai.InputError(PlayerProblem.NOT_SHIPPED, name=spec)
    match spec.kind:
        case Kind.RANDOM:
            return ai.RandomPlayer(rules, rng)
        case Kind.CHARACTER:
            return ai.make_character(spec.text, rules, rng, master_policy(rules), solution_of)
        case Kind.MASTER:
            return ai.Master(rules, rng, master_policy(rules), solution_of(rules))
        case Kind.COMMAND:
            return Bot(rules, rng, command_words(spec.text), program_name(spec.text))
        case Kind.PYTHON:
            return PythonBot(rules, rng, spec.text)
        case Kind.MINIMUDDLED:
            rate = ai.DEFAULT_RATE if spec.number is None else spec.number
            return ai.Minimuddled(rules, rng, rate, _reach(spec, rules))
        case Kind.MINIMAX | Kind.FIXED_MINIMAX:
            return ai.Minimax(rules, rng, _reach(spec, rules), spec.kind is Kind.FIXED_MINIMAX)
    path = user_path(spec.text) if spec.kind is Kind.POLICY else shipped_path(rules, spec.kind)
    return agent_player(spec, load_agent(path, rules).policy, rng)


def agent_player(spec: PlayerSpec, policy: ai.Policy, rng: Generator) -> ai.Player:
    """Return the player of an agent's policy, which thinks ahead if the spec says so."""
    if not spec.positions:
        return ai.PolicyPlayer(policy, rng)
    if not isinstance(policy, ai.NetworkPolicy):
        raise ai.InputError(PlayerProblem.CANNOT_THINK, name=spec.text)
    return ai.Thinker(policy, rng, spec.positions)


def player_named(name: str, rules: GridRules, rng: Generator) -> ai.Player:
    return make_player(parse_player(name), rules, rng)


def checked_player(name: str, rules: GridRules, rng: Generator) -> ai.Player:
    """Return the named player. A Python player's file is run, so that a fault shows at once."""
    player = player_named(name, rules, rng)
    if isinstance(player, Bot):
        player.check()
    return player


def practice_opponents(rules: GridRules, token: ai.CancelToken = ai.NEVER) -> ai.MakePlayer:
    """Return a maker of training opponents, which the caller closes. It runs and times a bot."""

    def make(name: str, rng: Generator) -> ai.Player:
        spec = parse_player(name)
        player = make_player(spec, rules, rng)
        if spec.runs_code:
            return ai.Guest(player, name).timed(token)
        if spec.kind in SEARCHERS and player.search_depth > _MOST_PRACTICE_DEPTH:
            raise ai.InputError(PlayerProblem.TOO_SLOW, name=name, depth=_MOST_PRACTICE_DEPTH)
        return player

    return make


def practice_depth(name: str, rules: GridRules) -> int | None:
    """Return how deep a minimax of that name looks, or None for another player or a perfect one."""
    spec = recognised(name)
    return minimax_depth(spec, rules) if spec and spec.kind in SEARCHERS else None
