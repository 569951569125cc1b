"""Writing a table as a JSON policy, with every turn, mirror image and colour spelled out."""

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
    """Return why that agent cannot be exported, or None if it can."""
    if info.game != RULES.name:
        return FormatProblem.EXPORT_GAME
    if info.spec.has_move_values:
        return None
    return FormatProblem.EXPORT_VALUES if info.spec.has_table else FormatProblem.EXPORT_NETWORK


class Export:
    """One table, to be written as a JSON policy."""

    def __init__(self, agent: ai.Agent) -> None:
        if why := export_refusal(agent.info):
            raise ai.InputError(why)
        self._policy = ai.table_of(agent.policy)
        self._entries = self._policy.entries

    def size(self) -> tuple[int, int]:
        """Return the numbers of positions and of bytes, judged from an even sample of the table."""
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
                stream.write((f", {text}" if stream.tell() > 1 else text).encode())
            progress(start / len(keys))
        stream.write(b"}")

    def _lines(self, keys: ai.Array) -> Iterator[str]:
        folding = self._policy.folding
        digits = _DIGITS[self._entries.values.itemsize]
        for side in (0, 1):
            packed = keys
            if folding.seats:
                packed = keys[keys // folding.side_bit == side] % folding.side_bit
            if folding.symmetry:
                packed = np.unique(ai.images(RULES, packed))
            positions = ai.unpack(RULES, packed, side)
            counts, moves, values = self._listed(positions)
            pairs = (
                f'"{MOVE_NAMES[move]}": {value:{digits}}'
                for move, value in zip(moves.tolist(), values.tolist(), strict=True)
            )
            for name, count in zip(position_names(positions), counts.tolist(), strict=True):
                yield f'"{name}": {{{", ".join(islice(pairs, count))}}}'

    def _listed(self, positions: ai.Positions) -> tuple[ai.Array, ai.Array, ai.Array]:
        """Return how many moves each position lists, and all those moves and their values."""
        policy = self._policy
        entries = self._entries
        if policy.ordered:
            part = entries.take(entries.find(policy.folding.keys(positions)))
            return part.counts, part.columns, part.values
        values = policy.values(positions)
        legal = ai.legal_mask(RULES, positions)
        listed = legal & ~np.isnan(values)
        # Their program never plays an unlisted move, so an untried one that ours prefers is listed.
        scores = policy.ranked(values, legal)
        poor = np.flatnonzero(ai.row_max(scores) > ai.row_max(np.where(listed, values, -np.inf)))
        listed[poor, scores[poor].argmax(axis=1)] = True
        return listed.sum(axis=1), listed.nonzero()[1], scores[listed]
