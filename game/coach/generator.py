"""`python -m game.coach.generator` makes the puzzles again, from games between the middle levels."""

import json
from itertools import count
from typing import Final

import numpy as np

from ai.models.folding import Folding
from ai.players.base import Budget, Turn
from ai.rules import Position, play
from ai.search.tree import NO_MOVE, PROVEN, WIN
from game.arena import play_game
from game.coach.advisor import analyse
from game.coach.puzzles import FILE, GAME, KINDS, PLIES, VERSION, scores_of
from game.roster import make_player
from game.rules.notation import position_text

_EACH: Final = 40


def _kind(position: Position) -> str | None:
    turn = Turn(position)
    scores = scores_of(turn, 5, Budget())
    answers = np.flatnonzero(scores == scores.max()).tolist()
    if scores.max() > PROVEN:
        few = len({play(GAME, position, move) for move in answers}) <= 2
        return next(
            (kind for kind in KINDS if kind != "defend" and few and PLIES[kind] == WIN - scores.max()), None
        )
    lost = (scores > NO_MOVE) & (scores <= PLIES["defend"] - WIN)
    only = np.count_nonzero(scores > NO_MOVE) == np.count_nonzero(lost) + 1
    # A defence that only puts the loss off is no answer.
    return "defend" if only and analyse(GAME, turn, Budget()).best.worth > -0.45 else None


def generate() -> dict[str, list[str]]:
    rng, seen = np.random.default_rng(0), set[int]()
    found: dict[str, list[Position]] = {kind: [] for kind in KINDS}
    for number in count():
        if all(len(positions) == _EACH for positions in found.values()):
            break
        first, second = (make_player(f"level:{rng.integers(3, 6)}", GAME, rng) for _ in range(2))
        match = play_game(GAME, (first, second), [], None)
        # One from a game at most, or a puzzle would give another's answer away.
        kinds = {_kind(position): position for position in match.positions[-9 - number % 2 : -1]}
        for kind in sorted(KINDS, key=lambda kind: len(found[kind])):
            if (
                kind in kinds
                and len(found[kind]) < _EACH
                and (key := int(Folding(GAME).keys(kinds[kind].batch())[0])) not in seen
            ):
                seen.add(key)
                found[kind].append(kinds[kind])
                break
    # The emptier boards are the easier to read, so they come first.
    return {
        kind: [
            position_text(GAME, one)
            for one in sorted(positions, key=lambda one: (one.mine | one.theirs).bit_count())
        ]
        for kind, positions in found.items()
    }


if __name__ == "__main__":
    FILE.write_text(json.dumps({"version": VERSION, **generate()}, indent=1) + "\n")
