"""Quixo in six moves."""

from collections.abc import Callable
from typing import Final, NamedTuple

from ..rules import GAMES, Ending, Game, parse_move, parse_position
from .reasons import CoachProblem
from .sandbox import Sandbox

_RULES: Final = GAMES["quixo"]


class Lesson(NamedTuple):
    """One step of the tutorial."""

    title: str
    position: str
    task: str
    example: str  # a move that does it
    does_it: Callable[[Game], bool]  # asked after the move
    praise: str
    miss: str = ""
    guided: bool = False  # whether the example is shown before any miss


def _took_own(game: Game) -> bool:
    return _RULES.owner(game.positions[0], _RULES.paths[game.moves[0]].take) == 0


def _ended_by(reason: Ending) -> Callable[[Game], bool]:
    return lambda game: game.outcome is not None and game.outcome.reason == reason


def _is_safe(game: Game) -> bool:
    return not game.outcome and not _RULES.can_win(*game.position.batch()[:2])[0]


LESSONS: Final = (
    Lesson(
        "Take a cube",
        "...../...../...../...../..... X",
        "You are X, and five Xs in a line win. Click any cube on the edge to take it, then "
        "click one of the arrows.",
        "e3-a3",
        lambda _: True,
        "The cube turned to your mark and went back in at the arrow. That is a whole move.",
    ),
    Lesson(
        "Push it in",
        "...../...../OX.../...../..... X",
        "A cube pushes its whole row along. Take the cube at e3 and push it in from the left, to bring "
        "your X to the centre.",
        "e3-a3",
        lambda game: _RULES.owner(game.position, 12) == 0,
        "Every cube in the row moved one place, the O too. Pushing is the only way to reach the middle.",
        "Your X has not reached the centre. Take the marked cube, and choose the arrow on the left.",
        guided=True,
    ),
    Lesson(
        "Whose cubes",
        "O.XO./....O/X..../O...O/.OO.X X",
        "You may take a blank cube or your own, but never an O. Try an O and see; then move one of your Xs.",
        "a3-e3",
        _took_own,
        "An X stays an X. A blank gives you one cube more, so take blanks while you can.",
        "That was a blank, which is allowed. This time take one of your own Xs.",
    ),
    Lesson(
        "Make a line",
        "O...O/.O.X./XXX.X/..O../.O... X",
        "Five Xs in a row, a column or a long diagonal win. Push an X down into the gap in row 3.",
        "d1-d5",
        _ended_by(Ending.LINE),
        "Five in a line: you win.",
        "No line yet. Take the cube at d1 and push it in from the top.",
    ),
    Lesson(
        "Stop their line",
        "X..../.OOOO/..X../.X.../X.... X",
        "O is one move from a line on row 4. Push an O out of that row.",
        "c1-c5",
        _is_safe,
        "O can no longer win on the next move. Before each move, look for their fours.",
        "O could still win on the next move. Try pushing column c down.",
    ),
    Lesson(
        "Do not finish theirs",
        "XXXXO/OOOO./...../...../..... X",
        "This looks like a win: take the cube at e1 and push it in from the top. Watch the O in the corner.",
        "e1-e5",
        _ended_by(Ending.OPPONENTS_LINE),
        "You made your line, but you also completed O's, and that loses. Now you know all "
        "the rules of a move.",
        "Do play the marked move, to see what goes wrong.",
        guided=True,
    ),
)


class Tutorial(Sandbox):
    """The lesson that is showing, and how the player is doing at it."""

    def __init__(self) -> None:
        super().__init__(Game(_RULES))
        self.begin(0)

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.number]

    @property
    def example(self) -> int:
        return parse_move(_RULES, self.game.root.position, self.lesson.example)

    def begin(self, number: int, missed: bool = False) -> None:
        self.number, self.missed, self.passed, self.locked = number, missed, False, None
        self.game = Game(_RULES, parse_position(_RULES, self.lesson.position))

    def play(self, move: int) -> None:
        super().play(move)
        self.passed = self.lesson.does_it(self.game)
        self.locked = CoachProblem.NEXT_STEP if self.passed else CoachProblem.WAIT

    def after_move(self) -> bool:
        """Once the board is still, take back a move that missed the point. True if it did."""
        if missed := bool(self.game.ply and not self.passed):
            self.missed, self.locked = True, None
            self.game.go_to(0)
        return missed
