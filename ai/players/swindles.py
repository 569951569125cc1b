"""In a drawn ending, the moves that give a strong opponent the most ways to go wrong.

The opponent is taken to see every short loss, and to choose among its other moves as our network would.
"""

from collections import Counter
from typing import Final, NamedTuple

import numpy as np

from ..cancellation import CancelToken
from ..models.folding import unpack
from ..models.network import NetworkPolicy
from ..rules import Array
from ..search.lookahead import WIN
from ..search.solver import solve
from ..search.tree import distinct_children
from .base import Turn

_SEEN: Final = 8  # plies within which any good opponent sees a loss
_UNSEEN: Final = 18  # from this many, only its judgement keeps it from one
_TEMPERATURE: Final = 0.2  # a move that looks this much worse is about a third as likely
_PLIES: Final = 12
_WIDTH: Final = 250  # positions that are followed at each ply
_PATIENCE: Final = 0.93  # a chance counts for this much less each move later
_REPEATED: Final = (
    1,
    0.3,
    0,
)  # what is left of a chance in a position that has come up so many times


class _Ply(NamedTuple):
    """The drawing moves from a layer of positions."""

    rows: Array  # where each starts
    leads_to: (
        Array  # its place in the next layer, or the place after the last if it is not followed
    )
    shares: Array  # how likely it is, for the opponent's
    lost: (
        Array | None
    )  # for each of the opponent's positions, the chance that it goes wrong at once


def swindle_chances(policy: NetworkPolicy, turn: Turn, packed: Array, token: CancelToken) -> Array:
    """For each drawn position that a move of that turn leads to, the chance that the opponent loses it."""
    rules = policy.rules
    history = Counter((*turn.earlier, turn.position))
    layers = [packed]
    plies = list[_Ply]()
    reach = np.ones(len(packed))
    while len(plies) < _PLIES and layers[-1].size and not (plies and token.cancelled):
        at, keys = distinct_children(rules, layers[-1])
        rows = at // len(rules.moves)
        scores = -solve(rules).scores(unpack(rules, keys))
        shares = np.ones(len(rows))
        lost = None
        if len(plies) % 2 == 0:
            shares = _likelihoods(policy, rows, keys, scores)
            lost = np.bincount(rows, shares * (scores != 0), len(reach))
        rows, keys, shares = (part[scores == 0] for part in (rows, keys, shares))
        distinct, which = np.unique(keys, return_inverse=True)
        likely = np.zeros(len(distinct))
        np.maximum.at(likely, which, reach[rows] * shares)
        kept = np.argsort(-likely, kind="stable")[:_WIDTH]
        places = np.full(len(distinct), len(kept))
        places[kept] = np.arange(len(kept))
        plies.append(_Ply(rows, places[which], shares, lost))
        layers.append(distinct[kept])
        reach = likely[kept]

    chances: Array = np.zeros(len(layers[-1]))
    for number, ply in reversed(list(enumerate(plies))):
        later = np.append(chances, 0)[ply.leads_to]
        chances = np.zeros(len(layers[number]))
        if ply.lost is None:
            np.maximum.at(chances, ply.rows, _PATIENCE * later)
        else:
            chances = ply.lost + np.bincount(ply.rows, ply.shares * later, len(chances))
        for position, times in history.items():
            if (position.side + turn.position.side + number) % 2:
                chances[layers[number] == position.theirs << rules.cells | position.mine] *= (
                    _REPEATED[min(times, 2)]
                )
    return chances


def _likelihoods(policy: NetworkPolicy, rows: Array, keys: Array, scores: Array) -> Array:
    weights = np.where(scores == 0, 1, np.interp(WIN + scores, (_SEEN, _UNSEEN), (0, 1)))
    weights[weights > 0] *= np.exp(-policy.network.values(keys[weights > 0]) / _TEMPERATURE)
    shares: Array = weights / np.bincount(rows, weights)[rows].clip(min=1e-9)
    return shares
