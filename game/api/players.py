"""Players as functions from a Game to a move, and such functions as players."""

import weakref
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from .. import bridge as ai
from ..players.blas import one_blas_thread
from ..players.external.bot import Bot
from ..players.factory import make_player
from ..players.spec import PlayerSpec, parse_player
from ..rules.grid import GridRules
from ..rules.notation import move_name
from .agents import Agent, plain_number
from .game import Game, ask, unfinished
from .problems import ApiProblem

AnyPlayer: TypeAlias = str | Callable[[Game], str]


class _Named:
    """One of Cubeline's players, on whichever board it is handed."""

    def __init__(self, name: str, seed: int | None) -> None:
        self.spec = parse_player(name)
        self._rng = seeded(seed)
        self._players: dict[GridRules, ai.Player] = {}

    def __call__(self, game: Game) -> str:
        inner = unfinished(game)
        rules = inner.rules
        if rules not in self._players:
            self._players[rules] = _unlogged(self.spec, rules, self._rng)
            weakref.finalize(self, self._players[rules].close)
        with one_blas_thread():
            return move_name(rules, self._players[rules].choose(inner.turn, ai.Budget()))

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_players": {}}  # they hold locks, tables or a process

    def __repr__(self) -> str:
        return f"player({str(self.spec)!r})"


class _Function(ai.Player):
    """A user's function as a player."""

    def __init__(self, rules: GridRules, rng: Generator, function: Callable[[Game], str]) -> None:
        super().__init__(rules, rng)
        self._rules = rules
        self._function = function

    def choose_many(self, turns: ai.Turns) -> ai.Array:
        return self.choose_each(turns)

    def choose(self, turn: ai.Turn, budget: ai.Budget) -> int:
        return ask(self._function, self._rules, turn)


def _unlogged(spec: PlayerSpec, rules: GridRules, rng: Generator) -> ai.Player:
    """Make a player that writes no log, since a library must leave the user's folders alone."""
    made = make_player(spec, rules, rng)
    if isinstance(made, Bot):
        made.logs = False
    return made


def seeded(seed: int | None) -> Generator:
    """Return a generator for a user's seed, or refuse the seed."""
    if seed is not None:
        ai.OPTIONS["seed"].check(plain_number(seed))
    return np.random.default_rng(seed)


def as_player(given: AnyPlayer, rules: GridRules, rng: Generator) -> ai.Player:
    """Return a player for a name or a function. Ours draw on `rng`, so that a seed repeats them."""
    if isinstance(given, str):
        return _unlogged(parse_player(given), rules, rng)
    if isinstance(given, _Named):
        return _unlogged(given.spec, rules, rng)
    if isinstance(given, Agent):
        policy = given._agent.policy
        if policy.rules.name != rules.name:
            raise ai.InputError(ApiProblem.OTHER_GAME, plays=policy.rules.name, wanted=rules.name)
        return ai.PolicyPlayer(policy, rng)
    if not callable(given):
        raise ai.InputError(ApiProblem.NOT_A_PLAYER, value=given)
    return _Function(rules, rng, given)


def player(name: str, seed: int | None = None) -> Callable[[Game], str]:
    """Return a player by any name that the commands take, such as "oak" or "minimax:2"."""
    return _Named(str(name), seed)
