"""Any player in batches of games: as an opponent in training, or as the one who is measured."""

from functools import partial
from typing import Final

from numpy.random import Generator

from .. import bridge as ai
from ..players.factory import practice_opponents
from ..players.spec import PlayerSpec, parse_player
from ..rules.grid import GridRules
from ..storage.policies import clean_name
from ..training.request import opponent_name
from .agents import Agent
from .players import AnyPlayer, as_player
from .problems import ApiProblem

_FUNCTION_COST: Final = 250.0  # in the place of `Guest.cost`, which allows for a program's pipes


def _own_name(given: AnyPlayer) -> str | None:
    """Return the name of a player that has one, or None for an agent or a function."""
    if isinstance(given, str):
        return opponent_name(given)
    spec = getattr(given, "spec", None)
    return str(spec) if isinstance(spec, PlayerSpec) else None


def label_of(given: AnyPlayer) -> str:
    """Return what a player is called in messages and files."""
    if name := _own_name(given):
        return name
    if isinstance(given, Agent):
        return f"{given._agent.info.name or 'Unnamed'} (agent)"
    ai.require(callable(given), ApiProblem.NOT_A_PLAYER, value=given)
    name = clean_name(str(getattr(given, "__name__", type(given).__name__)))
    return f"{name[: ai.MOST_NAME_LENGTH]} (function)"


def batched(
    given: AnyPlayer, rules: GridRules, rng: Generator, faults: type[Exception] = ai.ForfeitError
) -> ai.Player:
    """Return a player for batches, which the caller closes. `faults` are as for a `Guest`."""
    name = _own_name(given)
    if name and not parse_player(name).runs_code:
        return practice_opponents(rules)(name, rng)
    player = as_player(given, rules, rng)
    if isinstance(given, Agent):
        return player
    guest = ai.Guest(player, label_of(given), faults)
    if not name:
        guest.cost = _FUNCTION_COST
    return guest


def timed(player: ai.Player) -> ai.Player:
    return player.timed() if isinstance(player, ai.Guest) else player


class Opponents:
    """The opponents of one run. Its settings hold only their labels."""

    def __init__(self) -> None:
        self._given: dict[str, AnyPlayer] = {}

    def add(self, given: AnyPlayer) -> str:
        """Return the label of a player, which differs from that of every other."""
        label = first = label_of(given)
        if _own_name(given):
            return label
        number = 1
        while self._given.setdefault(label, given) is not given:
            number += 1
            label = f"{first} {number}"
        return label

    def maker(self, rules: GridRules) -> ai.MakePlayer:
        return partial(self._make, rules)

    def _make(self, rules: GridRules, label: str, rng: Generator) -> ai.Player:
        return timed(batched(self._given.get(label, label), rules, rng, Exception))
