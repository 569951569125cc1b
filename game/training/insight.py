"""An agent's value for each move of a position."""

from typing import NamedTuple

import numpy as np

from ..bridge import Player, Policy, PolicyPlayer, Position, legal_moves


class Values(NamedTuple):
    """An agent's value for each legal move of a position."""

    position: Position
    moves: dict[int, float | None]  # every legal one; None if it was never seen
    best: tuple[int, ...]

    @property
    def favourites(self) -> tuple[int, ...]:
        """The best moves, unless all are equal."""
        return self.best if len(self.best) < len(self.moves) else ()


def policy_of(player: Player) -> Policy:
    assert isinstance(player, PolicyPlayer)
    return player.policy


def values_of(policy: Policy, position: Position) -> Values:
    values, legal = policy.values(position.batch())[0], legal_moves(policy.rules, position)
    ranked = policy.ranked(values[legal], np.ones(len(legal), np.bool_))
    moves = {move: None if np.isnan(values[move]) else float(values[move]) for move in legal}
    best = tuple(move for move, score in zip(legal, ranked, strict=True) if score == ranked.max())
    return Values(position, moves, best)
