"""The coach's facts, in words."""

from functools import partial

from ..bridge import Position, Value
from ..rules import MARKS, GridRules, move_name
from ..text.results import line_name
from ..text.translation import explain, tr, tr_n
from .facts import losing_line
from .hints import Hint, hint_for, is_exact
from .puzzles import PLIES, Feedback, Puzzle
from .review import Review


def hint_text(rules: GridRules, position: Position, hint: Hint) -> str:
    facts = {"move": move_name(rules, hint.move), "line": line_name(rules, hint.line), "count": hint.number}
    marks = {"mark": MARKS[position.side], "other": MARKS[1 - position.side]}
    return " ".join(explain(reason, **facts, **marks) for reason in (hint.purpose, hint.outlook) if reason)


def standing_text(rules: GridRules, position: Position, value: Value) -> str:
    """Who is ahead, given the value of the best move."""
    leader, plies = MARKS[position.side ^ (value.worth < 0)], value.plies - value.loses
    if value.loses and not plies:
        return tr("Every move completes {mark}'s line.", mark=leader)
    if value.proven and not value.worth:
        return tr("With best play it is a draw.")
    if value.proven:
        exact, bound = (
            "{mark} can force a win in {count} moves.",
            "{mark} can force a win within {count} moves.",
        )
        many = exact if is_exact(rules, plies) else bound
        return tr_n("{mark} can force a win in one move.", many, (plies + 1) // 2, mark=leader)
    if abs(value.worth) < 0.3:
        return tr("It seems about level.")
    return tr(
        "{mark} seems to be ahead." if abs(value.worth) < 0.6 else "{mark} seems to be well ahead.",
        mark=leader,
    )


def comment_text(review: Review, ply: int) -> str:
    """On the position after that many plies, and the move that was played in it."""
    rules, turn, analysis = review.rules, review.turns[ply], review.analyses[ply]
    if not analysis:
        return ""
    best, judgement = (
        hint_text(rules, turn.position, hint_for(rules, turn, analysis)),
        review.judgements.get(ply),
    )
    if judgement and (judgement.flaw or ply == review.turning_point):
        # Between two estimates, what can be said for the better move is often true of the other too.
        better = tr("{move} was better.", move=move_name(rules, analysis.line[0]))
        return f"{_harm_text(review, ply)} {best if judgement.proven else better}"
    sentences = [best] if analysis.best.wins else [standing_text(rules, turn.position, analysis.best), best]
    if (
        judgement
        and review.moves[ply] != analysis.line[0]
        and judgement.drop < 0.05
        and not analysis.best.plies
    ):
        sentences.append(tr("{move} was about as good.", move=move_name(rules, review.moves[ply])))
    return " ".join(sentences)


def _harm_text(review: Review, ply: int) -> str:
    rules, position = review.rules, review.turns[ply].position
    say = partial(tr, move=move_name(rules, review.moves[ply]), other=MARKS[1 - position.side])
    if line := losing_line(rules, position, review.moves[ply]):
        return say("{move} completes {other}'s line on {line}, and loses.", line=line_name(rules, line))
    if not (reply := review.analyses[ply + 1] if ply + 1 < len(review.turns) else None):
        drawn = review.outcome and review.outcome.winner is None
        return say("{move} ends the game in a draw." if drawn else "{move} was not the best.")
    standing = standing_text(rules, review.turns[ply + 1].position, reply.best)
    if reply.best.wins:
        return f"{say('{move} allows {reply}.', reply=move_name(rules, reply.line[0]))} {standing}"
    return say("After {move}: {standing}", standing=standing)


def task_text(puzzle: Puzzle) -> str:
    if puzzle.kind == "defend":
        return tr("{mark} to move: find the only defence", mark=puzzle.position[-1])
    one, many = "{mark} to move and win in one move", "{mark} to move and win in {count} moves"
    return tr_n(one, many, (PLIES[puzzle.kind] + 1) // 2, mark=puzzle.position[-1])


def feedback_text(rules: GridRules, feedback: Feedback) -> str:
    line = line_name(rules, feedback.line)
    return explain(feedback.verdict, other=MARKS[feedback.other], count=feedback.moves, line=line)
