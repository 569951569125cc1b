"""`python -m game.coach.generator GAME` makes new puzzles, from games between characters."""

import argparse
import json
import sys
from typing import Final

import numpy as np

from ..arena.match import play_game
from ..bridge import WIN, Budget, Folding, Position, Turn, marked
from ..players.factory import player_named
from ..rules import GAMES, Game, GridRules, parse_position, position_text
from .facts import coach_analysis, scores_of
from .hints import explain_move
from .puzzles import FILES, KINDS, PLIES, VERSION, has_one_defence

_EACH: Final = 40  # puzzles of each kind
_PLAYERS: Final = ["cherry", "birch", "oak"]
_MOST_ANSWERS: Final = 2
_WINS: Final = {PLIES[kind]: kind for kind in KINDS if kind != "defend"}  # by their plies


def _kind_of_win(rules: GridRules, position: Position) -> str | None:
    """Return the kind of puzzle that a forced win makes, or None if there is none or it is easy."""
    scores = scores_of(rules, Turn(position), max(_WINS), Budget())
    best_moves = np.flatnonzero(scores == scores.max()).tolist()
    answers = {rules.next_position(position, move) for move in best_moves}
    return _WINS.get(WIN - scores.max()) if len(answers) <= _MOST_ANSWERS else None


def _can_be_saved_by_one_move(rules: GridRules, position: Position) -> bool:
    turn = Turn(position)
    if not has_one_defence(scores_of(rules, turn, PLIES["defend"], Budget())):
        return False
    # A move that only puts the loss off is no answer.
    return not coach_analysis(rules, turn, Budget()).best.loses


def _candidates(game: Game, wins_wanted: bool) -> dict[str | None, Position]:
    """Return the game's last position of each kind."""
    rules = game.rules
    after_opening = game.positions[2 * rules.size : -1]
    winners_last = game.positions[-8:-1:2] if wins_wanted else []
    wins = {_kind_of_win(rules, position): position for position in winners_last}
    defences = [one for one in after_opening if _can_be_saved_by_one_move(rules, one)]
    return {**wins, "defend": defences[-1]} if defences else wins


def generate(rules: GridRules) -> dict[str, list[str]]:
    """Return the positions of each kind. The emptier boards, which are easier, come first."""
    rng = np.random.default_rng(0)
    folding = Folding(rules)
    seen = set[int]()
    found: dict[str, list[Position]] = {kind: [] for kind in KINDS}
    while wanted := [kind for kind in KINDS if len(found[kind]) < _EACH]:
        first, second = (player_named(rng.choice(_PLAYERS), rules, rng) for _ in range(2))
        candidates = _candidates(play_game(rules, (first, second), [], None), wanted != ["defend"])
        print(*(f"{kind} {len(found[kind])}" for kind in KINDS), end="\r", file=sys.stderr)
        keys = {kind: int(folding.keys(one.batch())[0]) for kind, one in candidates.items()}
        fresh = [kind for kind in wanted if kind in keys and keys[kind] not in seen]
        if fresh:
            # One from a game at most, or a puzzle would give another's answer away.
            rarest = min(fresh, key=lambda kind: len(found[kind]))
            seen.add(keys[rarest])
            found[rarest].append(candidates[rarest])
    for positions in found.values():
        positions.sort(key=lambda one: marked(one.mine, one.theirs))
    return {kind: [position_text(rules, one) for one in found[kind]] for kind in KINDS}


def idea_in(rules: GridRules, kind: str, position: str) -> str:
    """Return the idea of the puzzle's answer, as a hint names it, or "" if it has none."""
    turn = Turn(parse_position(rules, position))
    answer = int(scores_of(rules, turn, PLIES[kind], Budget()).argmax())
    return explain_move(rules, turn, answer, PLIES[kind], Budget()).idea or ""


def main(words: list[str]) -> None:
    """Replace the puzzles of the game that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=FILES)
    parser.add_argument("--keep", action="store_true", help="keep the positions; renew the ideas")
    options = parser.parse_args(words)
    rules = GAMES[options.game]
    path = FILES[options.game]
    positions = json.loads(path.read_bytes()) if options.keep else generate(rules)
    ideas = {kind: {one: idea_in(rules, kind, one) for one in positions[kind]} for kind in KINDS}
    path.write_text(json.dumps({"version": VERSION, **ideas}, indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
