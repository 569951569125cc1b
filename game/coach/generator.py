"""`python -m game.coach.generator GAME` makes new puzzles, most from characters' games."""

import argparse
import json
import sys
from collections.abc import Iterator
from itertools import chain, islice
from typing import Final

import numpy as np

from ..arena.match import play_game
from ..bridge import WIN, Budget, Folding, Position, Turn, marked
from ..players.factory import player_named
from ..rules import GAMES, Game, GridRules, parse_position, position_text
from .facts import coach_analysis, scores_of
from .hints import explain_move
from .ideas import Idea
from .puzzles import FILES, KINDS, PLIES, VERSION, Puzzle, has_one_defence

_EACH: Final = 40  # puzzles of each kind
_EACH_IDEA: Final = 10  # puzzles, as far as they turn up in so many more games and boards:
_MORE_GAMES: Final = 600
_MORE_BOARDS: Final = 600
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


def _games(rules: GridRules, seed: int) -> Iterator[Game]:
    rng = np.random.default_rng(seed)
    while True:
        first, second = (player_named(rng.choice(_PLAYERS), rules, rng) for _ in range(2))
        yield play_game(rules, (first, second), [], None)


def _last_blanks(rules: GridRules) -> Iterator[dict[str | None, Position]]:
    """Yield random boards with one blank, by kind. Games between characters seldom get so far."""
    rng = np.random.default_rng(0)
    half = rules.cells // 2
    while True:
        cells = [1 << cell for cell in rng.permutation(rules.cells).tolist()]
        position = Position(sum(cells[1 : half + 1]), sum(cells[half + 1 :]), 0)
        if not (rules.has_line(position.mine) or rules.has_line(position.theirs)):
            yield {_kind_of_win(rules, position): position}


def _key(folding: Folding, position: Position) -> int:
    """Return a number that the position shares only with its turned and mirrored images."""
    return int(folding.keys(position.batch())[0])


def generate(rules: GridRules) -> dict[str, list[str]]:
    """Return the positions of each kind. The emptier boards, which are easier, come first."""
    games = _games(rules, 0)
    folding = Folding(rules)
    seen = set[int]()
    found: dict[str, list[Position]] = {kind: [] for kind in KINDS}
    while wanted := [kind for kind in KINDS if len(found[kind]) < _EACH]:
        candidates = _candidates(next(games), wanted != ["defend"])
        print(*(f"{kind} {len(found[kind])}" for kind in KINDS), end="\r", file=sys.stderr)
        keys = {kind: _key(folding, one) for kind, one in candidates.items()}
        fresh = [kind for kind in wanted if kind in keys and keys[kind] not in seen]
        if fresh:
            # One from a game at most, or a puzzle would give another's answer away.
            rarest = min(fresh, key=lambda kind: len(found[kind]))
            seen.add(keys[rarest])
            found[rarest].append(candidates[rarest])
    for positions in found.values():
        positions.sort(key=lambda one: marked(one.mine, one.theirs))
    return {kind: [position_text(rules, one) for one in found[kind]] for kind in KINDS}


def puzzle_at(rules: GridRules, kind: str, position: str) -> Puzzle:
    """Return the puzzle, with the idea of its answer as a hint names it."""
    turn = Turn(parse_position(rules, position))
    answer = int(scores_of(rules, turn, PLIES[kind], Budget()).argmax())
    hint = explain_move(rules, turn, answer, PLIES[kind], Budget())
    return Puzzle(kind, position, rules.name, hint.idea)


def with_rare_ideas(rules: GridRules, puzzles: list[Puzzle]) -> list[Puzzle]:
    """Return the puzzles, followed by new ones on the ideas that have few."""
    folding = Folding(rules)
    puzzles = list(puzzles)
    seen = {_key(folding, parse_position(rules, one.position)) for one in puzzles}
    from_games = (_candidates(game, True) for game in islice(_games(rules, 1), _MORE_GAMES))
    for candidates in chain(from_games, islice(_last_blanks(rules), _MORE_BOARDS)):
        found = {kind: one for kind, one in candidates.items() if kind}
        keys = {_key(folding, one) for one in found.values()}
        if keys & seen:
            continue
        rare = [idea for idea in Idea if sum(one.is_about(idea) for one in puzzles) < _EACH_IDEA]
        new = (puzzle_at(rules, kind, position_text(rules, one)) for kind, one in found.items())
        if wanted := next((one for one in new if any(map(one.is_about, rare))), None):
            puzzles.append(wanted)
            seen |= keys
    return puzzles


def main(words: list[str]) -> None:
    """Replace the puzzles of the game that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=FILES)
    parser.add_argument("--keep", action="store_true", help="keep the present positions")
    options = parser.parse_args(words)
    rules = GAMES[options.game]
    path = FILES[options.game]
    positions = json.loads(path.read_bytes()) if options.keep else generate(rules)
    puzzles = [puzzle_at(rules, kind, one) for kind in KINDS for one in positions[kind]]
    ideas: dict[str, dict[str, str]] = {kind: {} for kind in KINDS}
    for puzzle in with_rare_ideas(rules, puzzles):
        ideas[puzzle.kind][puzzle.position] = puzzle.idea or ""
    path.write_text(json.dumps({"version": VERSION, **ideas}, indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
