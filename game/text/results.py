"""Words for lines, and for how a game ended."""

from collections.abc import Sequence
from typing import Final

from .. import bridge as ai
from ..rules import MARKS, Ending, GridRules, Outcome, cell_name
from ..rules.catalogue import ALL_GAMES, GAMES
from .translation import phrases, tr

# By ending: as told to an onlooker, to the winner, and to the loser.
_WINS: Final = phrases(
    {
        Ending.LINE: ("{winner} made a line on {line}.", "You made a line on {line}.", ""),
        Ending.LAST_BLANK: ("{winner} turned the last blank.", "You turned the last blank.", ""),
        Ending.FORFEIT: ("{loser} forfeits. {detail}", "", ""),
        Ending.TIME: ("{loser} ran out of time.", "", "You ran out of time."),
        Ending.RESIGNATION: ("{loser} resigned.", "", "You resigned."),
        Ending.OPPONENTS_LINE: (
            "{loser} completed {winner}'s line on {line}.",
            "{loser} completed your line on {line}.",
            "You completed {winner}'s line on {line}.",
        ),
    }
)
_DRAWS: Final = phrases(
    {
        Ending.FULL_BOARD: "The board is full, with no line.",
        Ending.AGREEMENT: "Both sides agreed to it.",
        Ending.REPETITION: "The same position came up a third time.",
        Ending.QUIET: "No blank cube was turned in {moves} moves each.",
    }
)


phrases("Tic-tac-toe")  # the other games' titles are found in the catalogue


def game_titles(teams: bool = False) -> dict[str, str]:
    """Return the title of each game by its name. Only with `teams` is the game for four there."""
    return {name: tr(rules.title) for name, rules in (ALL_GAMES if teams else GAMES).items()}


def line_name(rules: GridRules, line: int) -> str:
    if not line:
        return ""
    first, *_, last = (cell_name(rules, cell) for cell in rules.cells_of(line))
    if first[1] == last[1]:
        return tr("row {row}", row=first[1])
    if first[0] == last[0]:
        return tr("column {column}", column=first[0])
    return tr("the {start}-{end} diagonal", start=min(first, last), end=max(first, last))


def result_words(winner: int | None, you: int | None, names: Sequence[str] = MARKS) -> str:
    if winner is None:
        return tr("A draw")
    return tr("You win!") if winner == you else tr("{winner} wins", winner=names[winner])


def ending(
    rules: GridRules, outcome: Outcome, you: int | None = None, names: Sequence[str] = MARKS
) -> tuple[str, str]:
    """Return the result and its reason, addressed to side `you` unless that is None."""
    winner = outcome.winner
    result = result_words(outcome.winner, you, names)
    if winner is None:
        return result, tr(_DRAWS[outcome.reason], moves=rules.quiet_limit // 2)
    onlooker, won, lost = _WINS[outcome.reason]
    sentence = {winner: won, 1 - winner: lost, None: onlooker}[you] or onlooker
    line = line_name(rules, outcome.lines[0] if outcome.lines else 0)
    return result, tr(
        sentence, winner=names[winner], loser=names[1 - winner], line=line, detail=outcome.detail
    )


SHARE_WORDS: Final = phrases(("{share} won", "{share} drawn", "{share} lost"))


def tally_words(tally: "ai.Tally") -> str:
    won, drawn, lost = tally.shares
    return tr("{won:.1%} won, {drawn:.1%} drawn, {lost:.1%} lost", won=won, drawn=drawn, lost=lost)
