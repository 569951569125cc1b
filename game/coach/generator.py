"""`python -m game.coach.generator` makes a new set of puzzles, from games between the middle characters."""

import json
import sys
from itertools import count
from typing import Final

import numpy as np

from ..bridge import WIN, Budget, Folding, Position, Turn, marked, play
from ..players.factory import player_named
from ..players.tournament import play_game
from ..rules import position_text
from .facts import coach_analysis
from .puzzles import FILE, KINDS, PLIES, RULES, VERSION, scores_of

_EACH: Final = 40


def _win(position: Position) -> str | None:
    scores = scores_of(Turn(position), 5, Budget())
    answers = {play(RULES, position, move) for move in np.flatnonzero(scores == scores.max()).tolist()}
    kinds = (kind for kind in KINDS if kind != "defend" and PLIES[kind] == WIN - scores.max())
    return next(kinds, None) if len(answers) <= 2 else None


def _has_one_defence(position: Position) -> bool:
    turn = Turn(position)
    scores = scores_of(turn, PLIES["defend"], Budget())
    if scores.max() != 0 or np.count_nonzero(scores == 0) != 1:
        return False
    return not coach_analysis(
        RULES, turn, Budget()
    ).best.proven  # one that only puts the loss off is no answer


def generate() -> dict[str, list[str]]:
    rng, seen = np.random.default_rng(0), set[int]()
    found: dict[str, list[Position]] = {kind: [] for kind in KINDS}
    for number in count():
        if all(len(positions) == _EACH for positions in found.values()):
            break
        first, second = (player_named(rng.choice(["cherry", "birch", "oak"]), RULES, rng) for _ in range(2))
        game = play_game(RULES, (first, second), [], None)
        # One from a game at most, or a puzzle would give another's answer away.
        defences = list(filter(_has_one_defence, game.positions[10:-1]))
        kinds = {"defend": defences[-1]} if defences else {}
        if any(len(found[kind]) < _EACH for kind in KINDS if kind != "defend"):
            kinds |= {_win(one) or "": one for one in game.positions[-8:-1:2]}
        counts = (f"{kind} {len(found[kind])}" for kind in KINDS)
        print(*counts, f"from {number} games", end="\r", file=sys.stderr)
        for kind in sorted(KINDS, key=lambda kind: len(found[kind])):
            if (
                kind in kinds
                and len(found[kind]) < _EACH
                and (key := int(Folding(RULES).keys(kinds[kind].batch())[0])) not in seen
            ):
                seen.add(key)
                found[kind].append(kinds[kind])
                break
    # The emptier boards are the easier to read, so they come first.
    for positions in found.values():
        positions.sort(key=lambda one: marked(one.mine, one.theirs))
    return {kind: [position_text(RULES, one) for one in positions] for kind, positions in found.items()}


if __name__ == "__main__":
    FILE.write_text(json.dumps({"version": VERSION, **generate()}, indent=1) + "\n")
