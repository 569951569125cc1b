"""`python -m game.coach.generator GAME` makes a new set of puzzles, from games between characters."""

import json
import sys
from functools import partial
from itertools import count
from typing import Final

import numpy as np

from ..arena.match import play_game
from ..bridge import WIN, Budget, Folding, Position, Turn, marked, play
from ..players.factory import player_named
from ..rules import position_text
from ..rules.catalogue import GAMES
from ..rules.grid import GridRules
from .facts import coach_analysis
from .puzzles import FILES, KINDS, PLIES, VERSION, scores_of

_EACH: Final = 40


def _win(rules: GridRules, position: Position) -> str | None:
    scores = scores_of(rules, Turn(position), 5, Budget())
    answers = {
        play(rules, position, move) for move in np.flatnonzero(scores == scores.max()).tolist()
    }
    kinds = (kind for kind in KINDS if kind != "defend" and PLIES[kind] == WIN - scores.max())
    return next(kinds, None) if len(answers) <= 2 else None


def _has_one_defence(rules: GridRules, position: Position) -> bool:
    turn = Turn(position)
    scores = scores_of(rules, turn, PLIES["defend"], Budget())
    if scores.max() != 0 or np.count_nonzero(scores == 0) != 1:
        return False
    return not coach_analysis(
        rules, turn, Budget()
    ).best.loses  # one that only puts the loss off is no answer


def generate(rules: GridRules) -> dict[str, list[str]]:
    rng = np.random.default_rng(0)
    seen = set[int]()
    found: dict[str, list[Position]] = {kind: [] for kind in KINDS}
    for number in count():
        if all(len(positions) == _EACH for positions in found.values()):
            break
        first, second = (
            player_named(rng.choice(["cherry", "birch", "oak"]), rules, rng) for _ in range(2)
        )
        game = play_game(rules, (first, second), [], None)
        # One from a game at most, or a puzzle would give another's answer away.
        defences = list(
            filter(partial(_has_one_defence, rules), game.positions[2 * rules.size : -1])
        )
        kinds = {"defend": defences[-1]} if defences else {}
        if any(len(found[kind]) < _EACH for kind in KINDS if kind != "defend"):
            kinds |= {_win(rules, one) or "": one for one in game.positions[-8:-1:2]}
        counts = (f"{kind} {len(found[kind])}" for kind in KINDS)
        print(*counts, f"from {number} games", end="\r", file=sys.stderr)
        for kind in sorted(KINDS, key=lambda kind: len(found[kind])):
            if (
                kind in kinds
                and len(found[kind]) < _EACH
                and (key := int(Folding(rules).keys(kinds[kind].batch())[0])) not in seen
            ):
                seen.add(key)
                found[kind].append(kinds[kind])
                break
    # The emptier boards are the easier to read, so they come first.
    for positions in found.values():
        positions.sort(key=lambda one: marked(one.mine, one.theirs))
    return {
        kind: [position_text(rules, one) for one in positions] for kind, positions in found.items()
    }


if __name__ == "__main__":
    FILES[sys.argv[1]].write_text(
        json.dumps({"version": VERSION, **generate(GAMES[sys.argv[1]])}, indent=1) + "\n"
    )
