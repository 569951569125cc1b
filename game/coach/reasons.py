"""Why a move is good, in words that are true of the position."""

from ai.players.base import Turn
from ai.rules import GOING, Position, is_small, marked, play
from ai.search.analysis import SURE_PLIES, Analysis, Value
from game.coach.facts import threats, winning_moves
from game.rules.grid import GridGame
from game.rules.notation import MARKS, move_name
from game.wording import counted, line_name


def moves_to_win(game: GridGame, plies: int) -> str:
    """For the side to move. Beyond what was searched exhaustively, a faster win may exist."""
    exact = is_small(game) or plies <= SURE_PLIES
    return f"{'in' if exact else 'within'} {counted((plies + 1) // 2, 'move')}"


def standing(game: GridGame, position: Position, value: Value) -> str:
    """Who is ahead, given the value of the best move."""
    mover, other = MARKS[position.side], MARKS[1 - position.side]
    if value.wins:
        return f"{mover} can force a win {moves_to_win(game, value.plies)}"
    if value.loses and value.plies == 1:
        return f"every move completes {other}'s line"
    if value.loses:
        return f"{other} can force a win {moves_to_win(game, value.plies - 1)}"
    if value.proven:
        return "with best play it is a draw"
    leader, lead = mover if value.worth > 0 else other, abs(value.worth)
    return (
        "it seems about level"
        if lead < 0.3
        else f"{leader} seems to be {'ahead' if lead < 0.6 else 'well ahead'}"
    )


def advice(game: GridGame, turn: Turn, analysis: Analysis) -> str:
    return f"{move_name(game, analysis.line[0])} {_reason(game, turn, analysis)}"


def _reason(game: GridGame, turn: Turn, analysis: Analysis) -> str:
    now, move = turn.position, analysis.line[0]
    value, after, other = analysis.values[move], play(game, now, move), MARKS[1 - now.side]
    if value.wins and value.plies <= 2:
        return "wins now" if value.plies == 1 else f"wins: every reply completes {MARKS[now.side]}'s line"
    if value.wins:
        return f"wins {moves_to_win(game, value.plies)}"
    if value.loses and value.plies <= 2:
        return "is no worse than any: every move loses at once"
    if game.verdict(after.mine, after.theirs) != GOING:
        return "fills the board, for a draw"
    if turn.drawing_moves(game)[move]:
        repeats = turn.earlier.count(after) + 1 >= game.repetition_limit
        return "draws by repetition" if repeats else "draws, as no blank has been turned for so long"
    lost = f". {other} can force a win anyway, but may not see it" * value.loses
    only = (
        len(analysis.values) > 1
        and not lost
        and all(value.loses for one, value in analysis.values.items() if one != move)
    )
    if (threatened := threats(game, now)) and not winning_moves(game, after):
        line = next(iter(threatened.values()))
        stops = (
            f"stops {other}'s line on {line_name(game, line)}"
            if line
            else f"stops {other} from filling the board"
        )
        return stops + "; every other move loses" * only + lost
    if value.loses:
        return _builds(game, now, after) + lost
    if only:
        return "is the only move that does not lose" + ("" if value.proven else ", as far as can be seen")
    return _builds(game, now, after) + ", and keeps the draw" * value.proven


def _builds(game: GridGame, now: Position, after: Position) -> str:
    mark, other = MARKS[now.side], MARKS[1 - now.side]
    if line := next(filter(None, threats(game, after).values()), 0):
        return f"threatens a line on {line_name(game, line)}"

    def count(board: int, line: int) -> int:
        return (board & line).bit_count()

    # In tic-tac-toe a line with the other mark in it is dead.
    grown = [
        line
        for line in game.lines
        if count(after.theirs, line) > count(now.mine, line) and (game.slides or not after.mine & line)
    ]
    fullest = max(grown, key=lambda line: count(after.theirs, line), default=0)
    centre = 1 << game.cells // 2
    if count(after.theirs, fullest) > game.size // 2:
        return f"makes {count(after.theirs, fullest)} {mark}s on {line_name(game, fullest)}"
    if after.theirs & centre > now.mine & centre:
        return "takes the centre"
    thinned = [
        line for line in game.lines if count(after.mine, line) < count(now.theirs, line) > game.size // 2
    ]
    if thinned:
        return (
            f"pushes an {other} off {line_name(game, max(thinned, key=lambda line: count(now.theirs, line)))}"
        )
    if game.slides and marked(after.mine, after.theirs) > marked(now.mine, now.theirs):
        own = counted(after.theirs.bit_count(), "cube")
        return f"turns a blank, so {mark} has {own} and {other} has {after.mine.bit_count()}"
    if (after.theirs, after.mine) == (now.mine, now.theirs):
        return "waits, and leaves the board as it is"
    return f"builds on {line_name(game, fullest)}" if fullest else "is the coach's choice"
