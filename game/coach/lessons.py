"""One step of the course, and how a move in it is judged and answered."""

from collections.abc import Callable
from enum import StrEnum
from typing import Final, NamedTuple

import numpy as np
from numpy.random import Generator

from ..bridge import PROVEN, WIN, Array, Budget, Position, pack
from ..players.factory import player_named
from ..rules import Ending, Game, GridRules
from ..storage.solutions import DeferredSolution, solution_of
from ..text.translation import phrases
from .facts import coach_analysis, scores_of, threats

Goal = Callable[[Game], bool]
_LONGEST_SHOWN: Final = 5  # plies of a punishment; of a longer one only the first move is played


class Miss(StrEnum):
    """Why a try at a lesson failed."""

    OWN_PUSH = phrases("Your own push made five Os, so O wins.")
    PUNISHED = phrases("That let O make a line.")
    LOSES = phrases("Now O can force a win.")
    ANSWERED = phrases("O has an answer to your threat.")
    TOO_SLOW = phrases("That does not win in time.")
    OUT_OF_MOVES = phrases("You have no moves left.")
    DRAWN = phrases("That is a draw.")


def won(game: Game) -> bool:
    return game.outcome is not None and game.outcome.winner == 0


class Lesson(NamedTuple):
    """A position and a task for X: a move to copy, a position to solve, or a short game."""

    position: str
    task: str
    praise: str
    miss: str = ""  # for a move that is safe, and misses the goal
    title: str = ""  # in place of the chapter's
    goal: Goal = won  # asked after each move of either side
    moves: int = 1  # the most that X may take
    danger: int = 2  # a move is wrong if it loses within this many plies
    example: str = ""  # the move that the hand shows unasked; only the goal judges such a lesson
    opponent: str = ""  # the character who plays O; with none, O has its toughest reply

    def moves_left(self, game: Game) -> int:
        return max(0, self.moves - (game.ply + 1) // 2)


class Answer(NamedTuple):
    """What follows a move: more moves to show, and then a pass, a miss or X's next turn."""

    moves: tuple[int, ...] = ()
    passed: bool = False
    miss: str = ""
    retry_from: int = 0  # the ply


def answer(lesson: Lesson, game: Game, budget: Budget, rng: Generator) -> Answer:
    """Judge X's last move and reply to it. That may be slow, and it plays on in the game."""
    if lesson.example:
        return Answer(passed=True) if lesson.goal(game) else Answer(miss=lesson.miss)
    if not lesson.opponent or _in_table(game.rules, game.root.position):
        exact = _exact_answer(lesson, game.copy(), budget)
        if not lesson.opponent or not exact.moves or exact.miss:
            return exact
    if standing := _standing(lesson, game):
        return standing
    reply = player_named(lesson.opponent, game.rules, rng).choose(game.turn, budget)
    game.play(reply)
    return (_standing(lesson, game) or Answer())._replace(moves=(reply,))


def right_move(lesson: Lesson, game: Game, budget: Budget) -> int:
    """Return a move that solves the position or, in a game, the coach's choice."""
    if lesson.opponent:
        return coach_analysis(game.rules, game.turn, budget).line[0]
    scores = _scores(game, max(2 * lesson.moves_left(game) - 1, lesson.danger), budget)
    best: list[int] = np.flatnonzero(scores == scores.max()).tolist()
    return max(best, key=lambda move: lesson.goal(Game(game.rules, game.turn, [move])))


def _standing(lesson: Lesson, game: Game) -> Answer | None:
    """Return the pass or the miss that the board itself shows, or None if play goes on."""
    outcome = game.outcome
    if outcome and outcome.winner == 1:
        own_push = outcome.reason is Ending.OPPONENTS_LINE
        return Answer(miss=Miss.OWN_PUSH if own_push else Miss.PUNISHED)
    if won(game) or lesson.goal(game):
        return Answer(passed=True)
    if outcome:
        return Answer(miss=Miss.DRAWN)
    out_of_moves = game.ply == 2 * lesson.moves
    return Answer(miss=Miss.OUT_OF_MOVES) if out_of_moves else None


def _exact_answer(lesson: Lesson, game: Game, budget: Budget) -> Answer:
    """Accept any move that still does the task against every reply, and refute any other."""
    wrong = Answer(retry_from=game.ply - 1)
    if game.outcome and (standing := _standing(lesson, game)):
        return standing._replace(retry_from=wrong.retry_from)
    plies_left = 2 * lesson.moves_left(game)
    replies = _scores(game, max(plies_left, lesson.danger - 1), budget)
    best = float(replies.max())
    reply = (int(replies.argmax()),)
    if best >= WIN - _LONGEST_SHOWN:
        return wrong._replace(moves=_played_out(game, best, budget), miss=Miss.PUNISHED)
    if best > PROVEN:
        return wrong._replace(moves=reply, miss=Miss.LOSES)
    if lesson.goal is not won:
        return Answer(passed=True) if lesson.goal(game) else wrong._replace(miss=lesson.miss)
    if best <= plies_left - WIN:
        game.play(*reply)
        return (_standing(lesson, game) or Answer())._replace(moves=reply)
    if plies_left and threats(game.rules, game.position):
        return wrong._replace(moves=reply, miss=Miss.ANSWERED)
    return wrong._replace(miss=lesson.miss or Miss.TOO_SLOW)


def _played_out(game: Game, score: float, budget: Budget) -> tuple[int, ...]:
    """Return the best moves of both sides, up to the end of a forced win with that score."""
    start = game.ply
    for plies in range(round(WIN - score), 0, -1):
        if not game.outcome:
            game.play(int(_scores(game, plies, budget).argmax()))
    return tuple(game.moves[start:])


def _in_table(rules: GridRules, position: Position) -> bool:
    packed = pack(rules, position.batch())
    return bool(DeferredSolution(rules).covers(packed)[0])


def _scores(game: Game, plies: int, budget: Budget) -> Array:
    """Return each move's score: from the table if it is there, or else within those plies."""
    if not _in_table(game.rules, game.position):
        return scores_of(game.rules, game.turn, plies, budget)
    scores: Array = solution_of(game.rules).move_scores(game.position.batch())[0]
    return scores
