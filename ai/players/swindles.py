"""In a drawn ending, the moves that give a strong opponent the most ways to go wrong.

The opponent is taken to see every short loss, and to choose among the rest as our network would.
"""

from collections import Counter
from typing import Final, NamedTuple

import numpy as np

from ..cancellation import CancelToken
from ..models.network import NetworkPolicy
from ..rules import Array, unpack
from ..search.scores import WIN
from ..search.solver import Solution
from ..search.tree import distinct_children
from ..turn import Turn

_SEEN: Final = 8  # plies within which any good opponent sees a loss
_UNSEEN: Final = 18  # from this many, only its judgement keeps it from one
_TEMPERATURE: Final = 0.2  # a move that looks this much worse is about a third as likely
_PLIES: Final = 12
_WIDTH: Final = 250  # positions that are followed at each ply
_PATIENCE: Final = 0.93  # a chance counts for this much less each move later
_REPEATED: Final = (1, 0.3, 0)  # what is left of a chance, by how often its position has come up


class _Layer(NamedTuple):
    """The positions at one ply, and the moves from them that keep the draw."""

    packed: Array
    rows: Array  # the position that each move starts from
    leads_to: Array  # its place in the next layer, or the place after the last if it is dropped
    shares: Array  # how likely it is, if the opponent is to move
    lost: Array | None  # if the opponent is to move, its chance of going wrong in each position


def swindle_chances(
    policy: NetworkPolicy, solution: Solution, turn: Turn, packed: Array, token: CancelToken
) -> Array:
    """Return the chance that the opponent loses each drawn position that the turn can lead to."""
    history = Counter((*turn.earlier, turn.position))
    layers = _likely_play(policy, solution, packed, token)
    chances: Array = np.zeros(0)
    for number, layer in reversed(list(enumerate(layers))):
        # A move that was not followed leads past the end, where the chance is 0.
        later = np.append(chances, 0).take(layer.leads_to, mode="clip")
        chances = np.zeros(len(layer.packed))
        if layer.lost is None:
            np.maximum.at(chances, layer.rows, _PATIENCE * later)
        else:
            chances = layer.lost + np.bincount(layer.rows, layer.shares * later, len(chances))
        to_move = (turn.position.side + number + 1) % 2
        for position, times in history.items():
            if position.side == to_move:
                key = position.theirs << policy.rules.cells | position.mine
                chances[layer.packed == key] *= _REPEATED[min(times, 2)]
    return chances


def _likely_play(
    policy: NetworkPolicy, solution: Solution, packed: Array, token: CancelToken
) -> list[_Layer]:
    """Follow the likeliest drawn lines from the positions, in which the opponent is to move."""
    rules = policy.rules
    layers: list[_Layer] = []
    reach = np.ones(len(packed))  # the chance of coming to each position
    for number in range(_PLIES):
        at, keys = distinct_children(rules, packed)
        rows = at // len(rules.moves)
        scores = -solution.scores(unpack(rules, keys))
        holding = scores == 0
        shares = np.ones(len(rows))
        lost = None
        if number % 2 == 0:
            shares = _likelihoods(policy, rows, keys, scores)
            lost = np.bincount(rows, shares * ~holding, len(reach))
        distinct, which = np.unique(keys[holding], return_inverse=True)
        likely = np.zeros(len(distinct))
        np.maximum.at(likely, which, reach[rows[holding]] * shares[holding])
        kept = np.argsort(-likely, kind="stable")[:_WIDTH]
        places = np.full(len(distinct), len(kept))
        places[kept] = np.arange(len(kept))
        layers.append(_Layer(packed, rows[holding], places[which], shares[holding], lost))
        packed = distinct[kept]
        reach = likely[kept]
        if not packed.size or token.cancelled:
            break
    return layers


def _likelihoods(policy: NetworkPolicy, rows: Array, keys: Array, scores: Array) -> Array:
    """Return the chance of each of the opponent's moves, among those from the same position."""
    overlooked = np.interp(WIN + scores, (_SEEN, _UNSEEN), (0, 1))
    # A move that wins in the solution is left out: a draw by rule spoils that win.
    weights = np.select([scores == 0, scores < 0], [1, overlooked])
    weights[weights > 0] *= np.exp(-policy.network.values(keys[weights > 0]) / _TEMPERATURE)
    shares: Array = weights / np.bincount(rows, weights)[rows].clip(min=1e-9)
    return shares
