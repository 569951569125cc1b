"""The coach's facts, in words."""

from typing import Final

from ..bridge import Analysis, Position, Value
from ..rules import MARKS, GridRules, move_name
from ..rules.notation import cell_name
from ..text.results import line_name
from ..text.translation import explain, phrases, tr
from .hints import Hint, hint_for, is_exact
from .mistakes import Mistake
from .reasons import Fault, Flaw
from .review import LEVEL, SLIGHT_LEAD, Review

_LEADS: Final = phrases(
    {
        LEVEL: "It seems about level.",
        SLIGHT_LEAD: "{mark} seems slightly ahead.",
        0.6: "{mark} seems to be ahead.",
        1.0: "{mark} seems to be well ahead.",
    }
)
_FLAWS: Final = phrases(
    {
        Flaw.INACCURACY: "{move} is an inaccuracy.",
        Flaw.MISTAKE: "{move} is a mistake.",
        Flaw.BLUNDER: "{move} is a blunder.",
        Flaw.MISSED_WIN: "{move} misses a win.",
    }
)
_NAMED_MOVES: Final = 3  # of the line that punishes a mistake
_TREND_PLIES: Final = 8
_TREND: Final = 0.25


def hint_text(rules: GridRules, position: Position, hint: Hint) -> str:
    facts = {
        "move": move_name(rules, hint.move),
        "line": line_name(rules, hint.line),
        "second": line_name(rules, hint.second),
        "count": hint.number,
    }
    marks = {"mark": MARKS[position.side], "other": MARKS[1 - position.side]}
    sentences = [
        explain(reason, **facts, **marks) for reason in (hint.purpose, hint.outlook) if reason
    ]
    if rules.points_at_partner(hint.move):
        sentences.append(tr("Point the dot at your partner."))
    return " ".join(sentences)


def cube_hint_text(rules: GridRules, hint: Hint) -> str:
    return tr(
        "Take the cube on {cell}. Ask again to see where it goes.",
        cell=cell_name(rules, rules.paths[hint.move].take),
    )


def value_text(value: Value, side: int) -> str:
    """Return the value of a move by that side. A number is for X, as in the graph."""
    if not value.proven:
        return tr("{worth:+.2f}", worth=round(value.for_x(side).worth, 2) or 0.0)
    if not value.worth:
        return tr("Draw")
    mark = _leader(value, side)
    moves = moves_to_end(value)
    return (
        tr("{mark} wins in {count}", mark=mark, count=moves)
        if moves
        else tr("{winner} wins", winner=mark)
    )


def moves_to_end(value: Value) -> int:
    """Return how many moves the winner makes until a proven end."""
    return (value.plies + 1) // 2 if value.wins else value.plies // 2


def _leader(value: Value, side: int) -> str:
    """Return the mark that is ahead, given the value to that side."""
    return MARKS[1 - side if value.worth < 0 else side]


def standing_text(position: Position, analysis: Analysis) -> str:
    value = analysis.best
    leader = _leader(value, position.side)
    moves = moves_to_end(value)
    if not value.proven:
        words = next(words for most, words in _LEADS.items() if abs(value.worth) <= most)
        return tr(words, mark=leader)
    if not value.worth:
        return tr("With best play it is a draw.")
    if not moves:
        return tr("Every move completes {mark}'s line.", mark=leader)
    # For a loss, the plies are counted from the winner's turn.
    if not is_exact(analysis, value.plies - 1 if value.loses else value.plies):
        return tr("{mark} can force a win within {count} moves.", count=moves, mark=leader)
    if moves == 1:
        return tr("{mark} can force a win in one move.", mark=leader)
    return tr("{mark} can force a win in {count} moves.", count=moves, mark=leader)


def trend_text(review: Review, ply: int) -> str:
    """Return a remark on a drift in the graph that no single move explains, if there is one."""
    before = review.lead(max(0, ply - _TREND_PLIES))
    now = review.lead(ply)
    if not (before and now) or now.proven or abs(now.worth - before.worth) < _TREND:
        return ""
    gainer = MARKS[0 if now.worth > before.worth else 1]
    return tr("The last few moves have gone {mark}'s way.", mark=gainer)


def mistake_facts(rules: GridRules, mistake: Mistake) -> dict[str, object]:
    """Return the fields of a sentence about the mistake, but for who made it."""
    first, second, *_ = (line_name(rules, line) for line in (*mistake.lines, 0, 0))
    moves = [move_name(rules, move) for move in mistake.sequel[:_NAMED_MOVES]]
    return {
        "line": first,
        "second": second,
        "count": mistake.number,
        "better": move_name(rules, mistake.better),
        "moves": ", ".join(moves),
    }


def judgement_text(review: Review, ply: int) -> str:
    """Return what was wrong with the move played after that many plies, if anything was."""
    mistake = review.mistake(ply)
    if not mistake:
        return ""
    rules = review.rules
    turn = review.turns[ply]
    analysis = review.analyses[ply]
    flaw = review.judgements[ply].flaw
    assert analysis
    assert flaw
    sentences = [tr(_FLAWS[flaw], move=move_name(rules, review.moves[ply]))]
    if mistake.fault is Fault.MISSES_WIN:
        sentences.append(hint_text(rules, turn.position, hint_for(rules, turn, analysis)))
    else:
        marks = {"mark": MARKS[turn.position.side], "other": MARKS[1 - turn.position.side]}
        sentences.append(explain(mistake.fault, **mistake_facts(rules, mistake), **marks))
    if "{better}" not in mistake.fault.value:
        sentences.append(tr("{move} was better.", move=move_name(rules, mistake.better)))
    return " ".join(sentences)
