"""What can be seen in a position without searching."""

from ai.rules import LOST, WON, Position, legal_moves, play
from game.match import Match
from game.rules.grid import GridGame
from game.rules.notation import MARKS
from game.wording import line_name


def winning_moves(game: GridGame, position: Position) -> dict[int, int]:
    """Each move that wins at once, with the line that it makes: 0 if it wins by filling the board."""
    after = {move: play(game, position, move) for move in legal_moves(game, position)}
    return {
        move: next(iter(game.lines_in(then.theirs)), 0)
        for move, then in after.items()
        if game.verdict(then.mine, then.theirs) == LOST
    }


def threats(game: GridGame, position: Position) -> dict[int, int]:
    """As `winning_moves` for the side that has just moved, if it could move again."""
    return winning_moves(game, Position(position.theirs, position.mine, 1 - position.side))


def losing_line(match: Match, move: int) -> str:
    """Words for the other side's line that the move would complete, if it would."""
    game, after = match.game, play(match.game, match.position, move)
    if game.verdict(after.mine, after.theirs) != WON:
        return ""
    where = line_name(game, game.lines_in(after.mine)[0])
    return f"that completes {MARKS[after.side]}'s line on {where}, and loses"
