"""Words that the window and the commands share."""

from game.match import Outcome, Reason
from game.rules.grid import GridGame
from game.rules.notation import MARKS, cell_name


def line_name(game: GridGame, line: int) -> str:
    first, *_, last = (cell_name(game, cell) for cell in game.cells_of(line))
    if first[1] == last[1]:
        return f"row {first[1]}"
    return (
        f"column {first[0]}" if first[0] == last[0] else f"the {min(first, last)}-{max(first, last)} diagonal"
    )


def result_words(winner: int | None, you: int | None) -> str:
    return "A draw" if winner is None else "You win" if winner == you else f"{MARKS[winner]} wins"


def ending(game: GridGame, outcome: Outcome, you: int | None = None) -> tuple[str, str]:
    """The result and its reason, spoken to the player on side `you`, if there is just one."""
    winner = outcome.winner
    if winner is None:
        return result_words(winner, you), {
            Reason.FULL_BOARD: "The board is full, with no line.",
            Reason.REPETITION: "The same position came up a third time.",
            Reason.QUIET: f"No blank cube was turned in {game.quiet_limit // 2} moves each.",
        }[outcome.reason]
    names = ["You" if side == you else MARKS[side] for side in (0, 1)]
    result = result_words(winner, you)
    if outcome.reason == Reason.FORFEIT:
        return result, f"{MARKS[1 - winner]} forfeits: {outcome.detail}."
    if outcome.reason == Reason.LAST_BLANK:
        return result, f"{names[winner]} turned the last blank."
    where = line_name(game, outcome.lines[0])
    if outcome.reason == Reason.LINE:
        return result, f"{names[winner]} made a line on {where}."
    whose = "your" if winner == you else f"{MARKS[winner]}'s"
    return result, f"{names[1 - winner]} completed {whose} line on {where}."


def file_size(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 100_000 else f"{size / 1e3:.1f} kB"


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def short_count(number: int) -> str:
    unit, suffix = next(pair for pair in ((10**6, "M"), (1000, "k"), (1, "")) if max(number, 1) >= pair[0])
    return f"{number / unit:,.4g}{suffix}"


def percent(share: float) -> str:
    """Never rounded to all or none, unless it is."""
    return (
        f"{share:.0%}" if 0.01 <= share <= 0.99 or share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"
    )


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
