"""What a player's searches found on its earlier moves of a game."""

from typing import Final, NamedTuple

import numpy as np

from ..rules import Array, Rules, pack
from ..turn import Turns
from .draws import labelled
from .tree import LookUp, Tree

_TREES: Final = 4  # a game keeps as many positions as this many of its latest tree would hold
_MOST_OF_A_GAME: Final = 40_000  # so that sorting them takes a few milliseconds
_MOST_POSITIONS: Final = 4_000_000  # over all games: about 50 MB


class _Found(NamedTuple):
    """One game's values, the latest first, and the turn at which the latest were found."""

    side: int
    line: Array  # the turn's packed position, and then its earlier ones from the latest back
    keys: Array  # labelled with whose move it is
    values: Array


class Memory:
    """The values that searches backed up, which stand in for the network's. None is a proof.

    They depend on the draw rules, so each game has its own, and loses them when a turn comes that
    cannot follow from the last.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._games: dict[int, _Found] = {}

    def recall(self, turns: Turns) -> LookUp | None:
        """Return a look-up for a tree that has those turns as its roots, or None if it is empty."""
        rules = self._rules
        kept = self._kept(turns)
        keys = np.concatenate([labelled(rules, one.keys, 0, at) for at, one in enumerate(kept)])
        keys, latest = np.unique(keys, return_index=True)
        values = np.concatenate([one.values for one in kept]).take(latest)

        def look_up(packed: Array, plies: Array, roots: Array) -> tuple[Array, Array]:
            wanted = labelled(rules, packed, plies, roots)
            places = keys.searchsorted(wanted)
            return keys.take(places, mode="clip") == wanted, values.take(places, mode="clip")

        return look_up if keys.size else None

    def keep(self, turns: Turns, tree: Tree) -> None:
        """Add the values of a tree that has those turns as its roots."""
        for root, old in enumerate(self._kept(turns)):
            rows = tree.rows_below(root)[:_MOST_OF_A_GAME]
            keys = labelled(self._rules, tree.keys.take(rows), tree.plies.take(rows), 0)
            values = tree.best.take(rows).clip(-1, 1)
            room = min(_TREES * tree.share, _MOST_OF_A_GAME)
            game = int(turns.games[root])
            if game * room < _MOST_POSITIONS:
                self._games[game] = old._replace(
                    keys=np.concatenate([keys, old.keys[: room - len(rows)]]),
                    values=np.concatenate([values, old.values[: room - len(rows)]]),
                )

    def _kept(self, turns: Turns) -> list[_Found]:
        """Return what still holds at each turn."""
        lines = np.column_stack([pack(self._rules, turns.positions), turns.earlier()])
        kept = []
        for game, line, quiet in zip(turns.games.tolist(), lines, turns.quiet, strict=True):
            now = _Found(turns.positions.side, line[: quiet + 1], line[:0], np.zeros(0, np.float32))
            old = self._games.get(game)
            if old and _follows(now, old):
                now = now._replace(keys=old.keys, values=old.values)
            kept.append(now)
        return kept


def _follows(now: _Found, old: _Found) -> bool:
    if now.side != old.side:
        return False
    # Once a blank is turned, the history before it has no bearing on any value.
    if np.bitwise_count(now.line[0]) > np.bitwise_count(old.line[0]):
        return True
    return len(now.line) > len(old.line) and np.array_equal(now.line[-len(old.line) :], old.line)
