"""Writing a table so that such a program plays it: every turn, mirror image and colour spelled out."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO, Final

import numpy as np

from ... import bridge as ai
from ..problems import FormatProblem
from .spelling import MOVE_NAMES, RULES, position_names

_KEYS_PER_PASS: Final = 500
_DIGITS: Final = {2: ".5g", 4: ".9g", 8: ""}  # by a value's bytes: enough to keep their order


def export_refusal(info: ai.AgentInfo) -> FormatProblem | None:
    if info.game != RULES.name:
        return FormatProblem.EXPORT_GAME
    return {"values": FormatProblem.EXPORT_VALUES, "neural": FormatProblem.EXPORT_NETWORK}.get(
        info.learner
    )


class Export:
    """Writes one table as a JSON policy."""

    def __init__(self, agent: ai.Agent) -> None:
        if why := export_refusal(agent.info):
            raise ai.InputError(why)
        assert isinstance(agent.policy, ai.MoveTable)
        self._policy = agent.policy
        self._entries = agent.policy.entries

    def size(self) -> tuple[int, int]:
        """Positions and bytes, judged from an even sample of the table."""
        keys = self._entries.keys
        sample = keys[:: len(keys) // 4000 + 1]
        lines = list(self._lines(sample))
        factor = len(keys) / max(len(sample), 1)
        return round(len(lines) * factor), round(sum(len(line) + 2 for line in lines) * factor)

    def write(
        self, stream: IO[bytes], progress: Callable[[float], object] = lambda _: None
    ) -> None:
        keys = self._entries.keys
        stream.write(b"{")
        for start in range(0, len(keys), _KEYS_PER_PASS):
            if text := ", ".join(self._lines(keys[start : start + _KEYS_PER_PASS])):
                stream.write(b", " * (stream.tell() > 1) + text.encode())
            progress(start / len(keys))
        stream.write(b"}")

    def _lines(self, keys: ai.Array) -> Iterator[str]:
        folding = self._policy.folding
        digits = _DIGITS[self._entries.values.itemsize]
        for side in (0, 1):
            packed = (
                keys[(keys >= folding.side_bit) == side] % folding.side_bit
                if folding.seats
                else keys
            )
            positions = ai.unpack(
                RULES, np.unique(ai.images(RULES, packed)) if folding.symmetry else packed, side
            )
            counts, moves, values = self._listed(positions)
            pairs = (
                f'"{MOVE_NAMES[move]}": {value:{digits}}'
                for move, value in zip(moves.tolist(), values.tolist(), strict=True)
            )
            for name, count in zip(position_names(positions), counts.tolist(), strict=True):
                yield f'"{name}": {{{", ".join(islice(pairs, count))}}}'

    def _listed(self, positions: ai.Positions) -> tuple[ai.Array, ai.Array, ai.Array]:
        """How many moves each position lists, and all those moves and their values."""
        policy = self._policy
        entries = self._entries
        if policy.ordered:
            part = entries.take(entries.find(policy.folding.keys(positions)))
            return part.counts, part.columns, part.values
        values = policy.values(positions)
        legal = ai.legal_mask(RULES, positions)
        listed = legal & ~np.isnan(values)
        # Their program never prefers an unlisted move, so an untried one that ours would prefer is listed.
        scores = policy.ranked(values, legal)
        gloomy = np.flatnonzero(ai.row_max(scores) > ai.row_max(np.where(listed, values, -np.inf)))
        listed[gloomy, scores[gloomy].argmax(axis=1)] = True
        return listed.sum(axis=1), listed.nonzero()[1], scores[listed]
