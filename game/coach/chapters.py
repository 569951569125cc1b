"""The lessons of the course, and the two on the dot of Quixo for four.

`tests/coach/test_chapters.py` checks what each one says, and `bench --only course` its figures.
"""

from typing import Final

from ..rules import Ending, Game, cell_name
from ..text.translation import phrases
from .facts import winning_moves
from .ideas import Idea
from .lessons import Goal, Lesson

_NO_LINE: Final = phrases("No line yet. Look for four Xs, and the place of the fifth.")


def _anything(_: Game) -> bool:
    return True


def _took_own(game: Game) -> bool:
    return game.rules.owner(game.positions[0], game.rules.paths[game.moves[0]].take) == 0


def _took_blank(game: Game) -> bool:
    return not _took_own(game)


def _ended_by(reason: Ending) -> Goal:
    return lambda game: game.outcome is not None and game.outcome.reason == reason


def _is_safe(game: Game) -> bool:
    return not game.outcome and not winning_moves(game.rules, game.position)


def cubes_of(game: Game, side: int) -> list[str]:
    """Return the names of the cells that show that side's mark."""
    rules = game.rules
    cells = (cell for cell in range(rules.cells) if rules.owner(game.position, cell) == side)
    return [cell_name(rules, cell) for cell in cells]


def _holds(*cells: str) -> Goal:
    return lambda game: set(cells) <= set(cubes_of(game, 0))


def _survives(moves: int) -> Goal:
    """Return the goal of lasting that many moves. A draw before then will do too."""
    return lambda game: game.ply == 2 * moves or game.outcome is not None


_RULES: Final = (
    Lesson(
        "...../...../...../...../..... X",
        "Take a cube from the edge. Then click an arrow.",
        "It turned to your X and went back in. That is a whole move!",
        title=phrases("Your first move"),
        goal=_anything,
        example="e3-a3",
    ),
    Lesson(
        "...../...../OX.../...../..... X",
        "A cube pushes the others along. Push your X into the middle.",
        "The whole row slid along, the O too.",
        "Not in the middle yet. Follow the hand.",
        "Push the row",
        _holds("c3"),
        example="e3-a3",
    ),
    Lesson(
        "O.XO./....O/X..../O...O/.OO.X X",
        "You may take a blank cube or your own, but never an O. Move one of your Xs.",
        "Good. Blanks are best, though: each gives you a new X.",
        "That one was blank. This time, take an X.",
        "Blank or yours",
        _took_own,
        example="a3-e3",
    ),
    Lesson(
        "X..../.OOOO/..X../.X.../X.... X",
        "Five in a line win, and O has four! Push one O out of that line.",
        "Saved! Always look out for four Os.",
        "O could still win. Follow the hand.",
        "Stop their line",
        _is_safe,
        example="c1-c5",
    ),
    Lesson(
        "XXXXO/OOOO./...../...../..... X",
        "This move looks like a win. Try it, and watch the O in the corner.",
        "Oops! If your push makes five Os, O wins. Even if you get five too.",
        "Follow the hand, to see what goes wrong.",
        "Mind their line",
        _ended_by(Ending.OPPONENTS_LINE),
        example="e1-e5",
    ),
    Lesson(
        "O...O/.O.X./XXX.X/..O../.O... X",
        "Now make five Xs in a line. Push an X into the gap.",
        "Five in a line. You win!",
        "No line yet. Follow the hand.",
        "Win the game",
        example="d1-d5",
    ),
)

_MAKE_LINE: Final = (
    Lesson(
        "...../.O.O./XXXX./.O..O/..... X",
        "A line can go across, down, or from corner to corner. Finish your row.",
        "Your new X completes the row.",
        _NO_LINE,
    ),
    Lesson(
        ".O.../O.OXX/..OX./...X./..OX. X",
        "A column wins too. Finish yours.",
        "Five from top to bottom!",
        _NO_LINE,
    ),
    Lesson(
        "O.X../.X.../..X.O/.OOXO/....X X",
        "Now from corner to corner. An O is in the way, so push it aside.",
        "That is a diagonal. The board has two, and they are easy to miss.",
        _NO_LINE,
    ),
    Lesson(
        ".X.XX/.XXX./O.OO./.X.../.O..O X",
        "Now a real game, with a head start. Make any line of five.",
        "Five in a line. You win!",
        moves=10,
        opponent="balsa",
    ),
)

_STOP_LINE: Final = (
    Lesson(
        ".O.XX/.OOOO/....X/...../.XX.. X",
        "Before each move, ask: could O win next? Here it could. Stop that row.",
        "Saved! Always look out for four Os.",
        goal=_anything,
    ),
    Lesson(
        "X.OOX/.X.O./...O./.X.O./X.... X",
        "O could win next. Find its line, and stop it.",
        "Yes, it was a column.",
        goal=_anything,
    ),
    Lesson(
        "X.X.O/X..O./..O.X/.O.X./..O.. X",
        "O could win next. Find its line, and stop it.",
        "Well spotted: it was a diagonal.",
        goal=_anything,
    ),
    Lesson(
        "...../....X/OX.X./OOOO./X.X.. X",
        "{name} loves rows. Do not let it make a line for five moves.",
        "You held out!",
        goal=_survives(5),
        moves=5,
        opponent="pine",
    ),
)

_BREAK_LINE: Final = (
    Lesson(
        "...../X.X../XX.X./OOOO./O.OX. X",
        "You cannot take an O, but you can push it. Push one out of O's row.",
        "Broken! But some pushes only slide another O into the gap.",
        goal=_anything,
    ),
    Lesson(
        "XX..X/X.XO./.OOXX/.OOOO/O..X. X",
        "O could win on two different lines. Break both with one push.",
        "One push moves many cubes, so it can break two lines.",
        goal=_anything,
    ),
    Lesson(
        "O.X../OX..X/O...X/..X../XOOO. X",
        "O has only three in a line, but could win in two moves. Break a line now.",
        "Just in time. Three Os can be a danger too.",
        goal=_anything,
        danger=4,
    ),
    Lesson(
        "..XOO/...O./X.XOO/.X.OX/X.... X",
        "{name} builds lines fast. Keep breaking them for six moves.",
        "You held out!",
        goal=_survives(6),
        moves=6,
        opponent="birch",
    ),
)

_THEIR_LINE: Final = (
    Lesson(
        "....O/...../XXXX./OOOOX/..X.O X",
        "If your push makes five Os, you lose. Finish your line without finishing O's.",
        "You looked where the Os would slide.",
        _NO_LINE,
    ),
    Lesson(
        "..OX./.O..X/.O.XX/.O..X/OO..X X",
        "Some pushes give five to both of you, and those lose. Find one that wins.",
        "Five in a line. You win!",
        _NO_LINE,
    ),
    Lesson(
        ".X.../OO..O/XOOOO/.X.XX/.XX.. X",
        "Stop O's row. Take care: the wrong push finishes it for O.",
        "You looked where the Os would slide.",
        goal=_anything,
    ),
    Lesson(
        ".X.XX/XO.OO/OXOOO/.X.XO/OX..X X",
        "Win this game. Before each push, see where the Os will go.",
        "Five in a line. You win!",
        moves=10,
        opponent="pine",
    ),
)

_BLANKS: Final = (
    Lesson(
        "XO.XO/X.O.X/O.X.O/X...O/OX.XO X",
        "Each blank that you take is your X for the rest of the game. Get one more X.",
        "Moving your own cube would have given you nothing new.",
        "That was your own cube, so you have no more than before.",
        goal=_took_blank,
    ),
    Lesson(
        "OOOO./..X../X..../XX.../.XOOX X",
        "Stop O's row, and gain a cube with the same move.",
        "One move did two jobs.",
        "That stops O, but gains no cube. Do it with a blank.",
        goal=_took_blank,
    ),
    Lesson(
        ".XOXX/XOOXX/OOOOX/XXXOO/OXOOX X",
        "Twelve cubes each, and one blank left. Win in two moves.",
        "The last blank won the game. Taking your own cube would have lost it.",
        moves=2,
    ),
    Lesson(
        "..X.O/XXOOX/X.OXO/OX..O/.OXX. X",
        "{name} loves blanks too. Get 13 cubes: that is more than half of the board.",
        "Cubes pay. On a full board, the player to move can win 98 positions in 100 "
        "with 13 cubes, and only 53 with 12.",
        goal=lambda game: len(cubes_of(game, 0)) > game.rules.cells // 2,
        moves=8,
        opponent="cherry",
    ),
)

_SAFE_CUBE: Final = (
    Lesson(
        "..O../...../XXO../...O./..X.. X",
        "O can never take an X. Get an X at both ends of the middle row.",
        "Now O cannot push along that row. It can still push the columns that cross it.",
        "One end of the middle row is still free for O to take.",
        goal=_holds("a3", "e3"),
    ),
    Lesson(
        "O..../OOOO./.XO.X/.XX../.X.X. X",
        "To win, O must take the blank at the end of its row. Put an X there.",
        "O still has four in a row, but cannot take your X.",
        "That stops O too. This time, do it with an X at the end of that row.",
        goal=_holds("e4"),
    ),
    Lesson(
        "XXOOX/X..O./XXO.O/OX..X/....O X",
        "Win in two moves. Make a threat that O could stop only by taking an X.",
        "One threat was enough, because your own cubes guarded it.",
        moves=2,
    ),
    Lesson(
        "OXXXO/...O./.O.OX/.OXX./.XOXX X",
        "You have more Xs on the edge, so O has fewer moves. Use that, and win.",
        "Five in a line. You win!",
        moves=10,
        opponent="walnut",
    ),
)

_TWO_THREATS: Final = (
    Lesson(
        ".XXX./...../XO..O/X.O../XOOO. X",
        "One threat can often be stopped. Make two with one move, and then win.",
        "A row and a column, and O could not stop both.",
        moves=2,
    ),
    Lesson(
        "..O.O/OXXOO/O.XXX/O.XXO/..X.. X",
        "Only one move wins in two here. Remember the diagonals.",
        "Two threats at once, and O could not stop both.",
        moves=2,
    ),
    Lesson(
        "..O.X/.OO../O..OX/XOX.X/XOXXO X",
        "Win in three moves. Begin with a threat that O has to answer.",
        "While O answers your threats, you choose what happens.",
        moves=3,
    ),
    Lesson(
        "..OOX/OO.../O.XOO/XXXXO/X.X.. X",
        "{name} is good at stopping one threat. Make two, and win.",
        "Five in a line. You win!",
        moves=10,
        opponent="birch",
    ),
)

_FULL_BOARD: Final = (
    Lesson(
        "OOOXO/XXOOX/OXOXX/XXXOX/XXOOO X",
        "With no blanks left, you can only move your own cubes. Win in two moves.",
        "With best play, a full board is seldom a draw. So keep looking for a win.",
        moves=2,
    ),
    Lesson(
        "OOXOO/XOXXX/XOXXX/OOXOX/OXOXO X",
        "O could win next. Stop it with a move that wins in two.",
        "One move did two jobs.",
        moves=2,
    ),
    Lesson(
        "OOOXO/OXOOO/XOXXX/XXXXO/XXOXO X",
        "Win in three moves. Begin with a threat that O has to answer.",
        "While O answers your threats, you choose what happens.",
        moves=3,
    ),
    Lesson(
        "OXOOX/XOXOX/XOXOO/OXXXO/OXOXX X",
        "{name} makes no mistakes on a full board. Even so, you can win this one.",
        "You beat the strongest player here!",
        moves=6,
        opponent="ebony",
    ),
)

CHAPTERS: Final = {
    Idea.RULES: _RULES,
    Idea.MAKE_LINE: _MAKE_LINE,
    Idea.STOP_LINE: _STOP_LINE,
    Idea.BREAK_LINE: _BREAK_LINE,
    Idea.THEIR_LINE: _THEIR_LINE,
    Idea.BLANKS: _BLANKS,
    Idea.SAFE_CUBE: _SAFE_CUBE,
    Idea.TWO_THREATS: _TWO_THREATS,
    Idea.FULL_BOARD: _FULL_BOARD,
}

TEAM_LESSONS: Final = (
    Lesson(
        "3...2/...../1...4/...../..3.. 1",
        "You sit at the bottom. You may take an X only if its dot points at you. Move that one.",
        "Right. The other Xs point at your partner, who sits opposite.",
        "That one was blank. This time, take an X.",
        "Follow the dot",
        _took_own,
        example="a3-e3",
    ),
    Lesson(
        "3...2/...../4...1/...../..3.. 1",
        "Take a cube, and click it again to turn its dot to your partner. Then push it in.",
        "Now only your partner can take it. Leave each other cubes, or you may have to pass.",
        "That dot points at you. Click the cube in your hand, or press Space.",
        "Turn the dot",
        lambda game: game.rules.points_at_partner(game.node.move),
        example="c5-c1p",
    ),
)
