"""Quixo in six moves, and the dot of Quixo for four in two."""

from collections.abc import Callable
from typing import Final, NamedTuple

from ..rules import Ending, Game, parse_move, parse_position
from ..rules.catalogue import ALL_GAMES, DEFAULT_GAME, TEAM_GAME
from .facts import winning_moves
from .reasons import CoachProblem
from .sandbox import Sandbox


class Lesson(NamedTuple):
    """One step of the tutorial."""

    title: str
    position: str
    task: str
    example: str  # a move that does it
    does_it: Callable[[Game], bool]  # asked after the move
    praise: str
    miss: str = ""


def _took_own(game: Game) -> bool:
    return game.rules.owner(game.positions[0], game.rules.paths[game.moves[0]].take) == 0


def _ended_by(reason: Ending) -> Callable[[Game], bool]:
    return lambda game: game.outcome is not None and game.outcome.reason == reason


def _is_safe(game: Game) -> bool:
    return not game.outcome and not winning_moves(game.rules, game.position)


LESSONS: Final = (
    Lesson(
        "Your first move",
        "...../...../...../...../..... X",
        "Take a cube from the edge. Then click an arrow.",
        "e3-a3",
        lambda _: True,
        "It turned to your X and went back in. That is a whole move!",
    ),
    Lesson(
        "Push the row",
        "...../...../OX.../...../..... X",
        "A cube pushes the others along. Push your X into the middle.",
        "e3-a3",
        lambda game: game.rules.owner(game.position, game.rules.cells // 2) == 0,
        "The whole row slid along, the O too.",
        "Not in the middle yet. Follow the hand.",
    ),
    Lesson(
        "Blank or yours",
        "O.XO./....O/X..../O...O/.OO.X X",
        "You may take a blank cube or your own, but never an O. Move one of your Xs.",
        "a3-e3",
        _took_own,
        "Good. Blanks are best, though: each gives you a new X.",
        "That one was blank. This time, take an X.",
    ),
    Lesson(
        "Stop their line",
        "X..../.OOOO/..X../.X.../X.... X",
        "Five in a line win, and O has four! Push one O out of that line.",
        "c1-c5",
        _is_safe,
        "Saved! Always look out for four Os.",
        "O could still win. Follow the hand.",
    ),
    Lesson(
        "Mind their line",
        "XXXXO/OOOO./...../...../..... X",
        "This move looks like a win. Try it, and watch the O in the corner.",
        "e1-e5",
        _ended_by(Ending.OPPONENTS_LINE),
        "Oops! If your push makes five Os, O wins. Even if you get five too.",
        "Follow the hand, to see what goes wrong.",
    ),
    Lesson(
        "Win the game",
        "O...O/.O.X./XXX.X/..O../.O... X",
        "Now make five Xs in a line. Push an X into the gap.",
        "d1-d5",
        _ended_by(Ending.LINE),
        "Five in a line. You win!",
        "No line yet. Follow the hand.",
    ),
)


TEAM_LESSONS: Final = (
    Lesson(
        "Follow the dot",
        "3...2/...../1...4/...../..3.. 1",
        "You sit at the bottom. You may take an X only if its dot points at you. Move that one.",
        "a3-e3",
        _took_own,
        "Right. The other Xs point at your partner, who sits opposite.",
        "That one was blank. This time, take an X.",
    ),
    Lesson(
        "Turn the dot",
        "3...2/...../4...1/...../..3.. 1",
        "Take a cube, and click it again to turn its dot to your partner. Then push it in.",
        "c5-c1p",
        lambda game: game.rules.points_at_partner(game.node.move),
        "Now only your partner can take it. Leave each other cubes, or you may have to pass.",
        "That dot points at you. Click the cube in your hand, or press Space.",
    ),
)

COURSES: Final = {DEFAULT_GAME: LESSONS, TEAM_GAME: TEAM_LESSONS}  # by the game that they teach


class Tutorial(Sandbox):
    """The lesson that is showing, and how the player is doing at it."""

    def __init__(self, game: str = DEFAULT_GAME) -> None:
        self.rules = ALL_GAMES[game]
        self.lessons = COURSES[game]
        self.begin(0)

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.number]

    @property
    def example(self) -> int:
        return parse_move(self.rules, self.game.root.position, self.lesson.example)

    def begin(self, number: int) -> None:
        self.number = number
        self.missed = False
        self.passed = False
        self.locked = None
        self.game = Game(self.rules, parse_position(self.rules, self.lesson.position))

    def play(self, move: int) -> None:
        super().play(move)
        self.passed = self.lesson.does_it(self.game)
        self.locked = CoachProblem.NEXT_STEP if self.passed else CoachProblem.WAIT

    def take_back_miss(self) -> bool:
        """Take back a move that missed the point. Return whether it did."""
        missed = self.game.ply > 0 and not self.passed
        if missed:
            self.missed = True
            self.locked = None
            self.game.go_to(0)
        return missed
