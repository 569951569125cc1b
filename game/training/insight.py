"""An agent's value for each move of a position."""

from functools import cache
from itertools import takewhile
from typing import Final, NamedTuple

import numpy as np

from ..arena.match import play_game
from ..bridge import (
    Array,
    Minimuddled,
    Player,
    Policy,
    PolicyPlayer,
    Position,
    Positions,
    Thinker,
    legal_moves,
)
from ..rules.grid import GridRules

_EXAMPLES: Final = 8


class Values(NamedTuple):
    """An agent's value for each legal move of a position."""

    position: Position
    moves: dict[int, float | None]  # every legal one, the best first; None if it was never seen
    best: tuple[int, ...]
    ruled: tuple[int, ...] = ()  # the rules supplied their values, which were not learned

    @property
    def valued(self) -> list[int]:
        """Return the moves, the best first, up to the first that the agent has never seen."""
        return list(takewhile(lambda move: self.moves[move] is not None, self.moves))

    @property
    def favourites(self) -> tuple[int, ...]:
        """Return the best moves, or none if all are equal."""
        return self.best if len(self.best) < len(self.moves) else ()


class Opinions(NamedTuple):
    """What an agent made of the example positions, at one point of its run."""

    games: int
    values: Array  # [example, move]


def policy_of(player: Player) -> Policy:
    """Return the policy that an agent's player plays from."""
    assert isinstance(player, PolicyPlayer | Thinker)
    return player.policy


def values_of(policy: Policy, position: Position, recorded: Array | None = None) -> Values:
    """Return a position's values as the policy has them, or as they were `recorded`."""
    legal = legal_moves(policy.rules, position)
    batch = position.batch()
    values = policy.values(batch)[0] if recorded is None else recorded
    scores = policy.ranked(values[legal], np.ones(len(legal), np.bool_))
    ranks = dict(zip(legal, scores.tolist(), strict=True))
    order = sorted(legal, key=lambda move: -ranks[move])
    moves = {move: None if np.isnan(values[move]) else float(values[move]) for move in order}
    best = tuple(move for move in legal if ranks[move] == ranks[order[0]])
    return Values(position, moves, best, tuple(np.flatnonzero(policy.ruled(batch)).tolist()))


@cache
def example_positions(rules: GridRules) -> tuple[Position, ...]:
    """Return positions of one fixed game: its start, its last two, and some between."""
    player = Minimuddled(rules, np.random.default_rng(0), 0.3, 1)
    games = iter(lambda: play_game(rules, (player, player)), None)
    game = next(
        game
        for game in games
        if game.ply >= 0.7 * rules.cells and game.outcome and game.outcome.lines
    )
    plies = {0, 1, *np.linspace(2, game.ply - 2, _EXAMPLES - 3, dtype=int).tolist(), game.ply - 1}
    return tuple(game.positions[ply] for ply in sorted(plies))


def opinions_of(policy: Policy, rules: GridRules, games: int) -> Opinions:
    """Return the policy's values in the example positions, after that many games."""
    examples = [(one.mine, one.theirs, one.side) for one in example_positions(rules)]
    mine, theirs, sides = np.array(examples, np.uint32).T
    first, second = (policy.values(Positions(mine, theirs, side)) for side in (0, 1))
    return Opinions(games, np.where(sides[:, None], second, first))
