"""The mistakes in a game that a search can prove, and the puzzles that they make."""

import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Final

import numpy as np

from ..bridge import PROVEN, WIN, Budget, Folding, Position, Turn, images, pack, unpack
from ..formats.notebook import MistakeKind, OwnMistake
from ..rules import GAMES, Game, GridRules, parse_position, position_text
from .facts import coach_analysis, scores_of
from .ideas import Idea
from .mistakes import explain_mistake
from .puzzles import PLIES, Puzzle

_MOST_PER_GAME: Final = 3  # a beginner may miss the same win a dozen times in a row
# By the plies within which the move misses a win, or loses.
_KINDS: Final[dict[int, MistakeKind]] = {1: "win1", 2: "save", 3: "win2", 4: "save"}


def key_of(game: str, position: str) -> str:
    """Return a name that the position shares with its images, in either colour."""
    rules = GAMES[game]
    return f"{game}:{Folding(rules).keys(parse_position(rules, position).batch())[0]:x}"


def idea_of(mistake: OwnMistake) -> Idea | None:
    return next((idea for idea in Idea if idea == mistake.idea), None)


def puzzle_of(mistake: OwnMistake) -> Puzzle:
    """Return the puzzle, turned or mirrored anew for each try, so that it is not known by rote."""
    rules = GAMES[mistake.game]
    played = parse_position(rules, mistake.position)
    packed = pack(rules, played.batch())
    others = np.setdiff1d(images(rules, packed), packed)
    choices = unpack(rules, others if others.size else packed)
    index = (zlib.crc32(mistake.position.encode()) + len(mistake.tries)) % choices.size
    turned = Position(int(choices.mine[index]), int(choices.theirs[index]), played.side)
    return Puzzle(mistake.kind, position_text(rules, turned), mistake.game, idea_of(mistake))


def mistakes_in(game: Game, side: int, name: str, budget: Budget) -> dict[str, OwnMistake]:
    """Return the side's plainest mistakes, by their keys. `name` stands for the game."""
    rules = game.rules
    found: dict[str, OwnMistake] = {}
    for position, move, kind in islice(_proven(game, side, budget), _MOST_PER_GAME):
        idea = explain_mistake(rules, Turn(position), move, PLIES[kind], budget).idea
        text = position_text(rules, position)
        found[key_of(rules.name, text)] = OwnMistake(rules.name, kind, text, idea or "", (name,))
    return found


def _proven(game: Game, side: int, budget: Budget) -> Iterator[tuple[Position, int, MistakeKind]]:
    """Yield the mistakes: the shortest first, and of equals the latest."""
    rules = game.rules
    played = list(zip(game.positions, game.moves, strict=False))
    if game.result and game.result.winner is None:
        del played[-1:]  # a move that draws by rule cannot lose, whatever the board then shows
    turns = [(position, move) for position, move in played if position.side == side]
    depths = [0 if budget.cancelled else _suspected_depth(rules, *one, budget) for one in turns]
    for depth, kind in _KINDS.items():
        going_on = False  # the same slip, made on several moves in a row, is one mistake
        for (position, move), suspected in zip(reversed(turns), reversed(depths), strict=True):
            if suspected != depth:
                going_on = False
            elif not going_on and _was_avoidable(rules, position, move, depth, budget):
                going_on = True
                yield position, move, kind


def _suspected_depth(rules: GridRules, position: Position, move: int, budget: Budget) -> int:
    """Return the plies within which the move misses a win or loses, by quick searches, or 0."""
    turn = Turn(position)
    scores = scores_of(rules, turn, PLIES["win2"], budget)
    if scores.max() == WIN - 1 > scores[move]:
        return 1
    if scores[move] > PROVEN:
        return 0
    if scores.max() > PROVEN:
        return 3
    if scores[move] < -PROVEN:
        return 2
    replies = scores_of(rules, turn.after(rules, move), PLIES["win2"], budget)
    return 4 if replies.max() > PROVEN else 0


def _was_avoidable(
    rules: GridRules, position: Position, move: int, depth: int, budget: Budget
) -> bool:
    """Return whether a deeper search bears out that another move was better."""
    turn = Turn(position)
    if depth == 1:
        return True
    if depth == 3:
        # A win that takes one move longer is no mistake.
        return bool(scores_of(rules, turn, PLIES["win3"], budget)[move] < PROVEN)
    if scores_of(rules, turn, PLIES["save"], budget).max() < -PROVEN:
        return False
    # A move that only puts the loss off is no answer, but a win at once is always worth stopping.
    return depth == 2 or not coach_analysis(rules, turn, budget).best.loses
