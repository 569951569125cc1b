"""What the coach says about a puzzle, and about a player's own mistakes."""

from typing import Final

from ..rules import MARKS, GridRules, move_name
from ..text.results import line_name
from ..text.translation import explain, phrases, tr, tr_n
from .facts import threatened_lines
from .ideas import Idea
from .puzzles import PLIES, Attempt, Feedback, Puzzle

_HABITS: Final = phrases(
    {
        Idea.MAKE_LINE: "Missing a winning line",
        Idea.STOP_LINE: "Leaving their line open",
        Idea.THEIR_LINE: "Helping their line with a push",
        Idea.TWO_THREATS: "Overlooking two threats at once",
    }
)


def habit_text(idea: Idea) -> str:
    """Return the mistake that goes with an idea. A rare one goes by its chapter's title."""
    return tr(_HABITS[idea]) if idea in _HABITS else idea.heading


def task_text(puzzle: Puzzle) -> str:
    if puzzle.kind == "defend":
        return tr("Find the only defence")
    if puzzle.is_defence:
        return tr("Find a safe move")
    return tr_n("Win in one move", "Win in {count} moves", (PLIES[puzzle.kind] + 1) // 2)


def feedback_text(rules: GridRules, feedback: Feedback) -> str:
    line = line_name(rules, feedback.line)
    return explain(feedback.verdict, other=MARKS[feedback.other], count=feedback.moves, line=line)


def threat_text(attempt: Attempt) -> str:
    """Return what a defence has to meet, or "" if none is being asked for."""
    game = attempt.game
    threat = attempt.threat
    if game.ply or not attempt.puzzle.is_defence:
        return ""
    other = MARKS[1 - game.position.side]
    if not threat:
        return tr("{other} has no threat yet, but a careless move loses.", other=other)
    if len(threatened_lines(game.rules, game.position)) > 1:
        return tr("{other} threatens to complete any of the red lines.", other=other)
    facts = {"other": other, "move": move_name(game.rules, threat.move)}
    if threat.line:
        line = line_name(game.rules, threat.line)
        return tr("{other} threatens {move}, which completes {line}.", line=line, **facts)
    return tr("{other} threatens {move}, which wins in two moves.", **facts)
