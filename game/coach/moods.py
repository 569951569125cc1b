"""How a character feels about its game, and what it may say. Both follow from the position."""

from enum import Enum, auto
from functools import lru_cache
from typing import Final

from ..bridge import Position
from ..rules import Game, GridRules
from ..text.translation import phrases


class Mood(Enum):
    """What a character's face shows."""

    CALM = auto()
    THINKING = auto()
    WORRIED = auto()
    PLEASED = auto()
    CHEERING = auto()
    BEATEN = auto()


class Situation(Enum):
    """What a character may remark on."""

    THREATENED = auto()  # the person is one move from a line
    THREATENING = auto()
    BLOCKED = auto()  # the person has just stopped the character's line
    BLOCKING = auto()
    LOST_CENTRE = auto()
    WON = auto()
    LOST = auto()
    DRAWN = auto()


GREETINGS: Final = phrases(
    {
        "balsa": "Oh! Hello. Is it time to play?",
        "pine": "Hello! I do love a nice long row.",
        "cherry": "So many blank cubes. Lovely!",
        "walnut": "Come in. Mind my corners.",
        "birch": "I have my eye on your lines.",
        "oak": "Meet me in the middle.",
        "maple": "I look at things sideways.",
        "hickory": "Do watch your step.",
        "rosewood": "Take your time. I shall.",
        "ebony": "Let us play a fine game.",
    }
)
REMARKS: Final = phrases(
    {
        Situation.THREATENED: (
            "One more and you have it? Uh-oh.",
            "That line looks dangerous.",
            "Well, that was clever.",
            "You are so close!",
        ),
        Situation.THREATENING: (
            "I am nearly there.",
            "Look closely, now.",
            "Can you see my plan?",
            "One more for me?",
        ),
        Situation.BLOCKED: (
            "Well spotted!",
            "You saw it. Good eyes!",
            "There goes my plan.",
            "Nicely blocked.",
        ),
        Situation.BLOCKING: ("Phew. Just in time.", "That was a close one.", "You nearly had me."),
        Situation.LOST_CENTRE: ("The middle. Good choice!", "A fine place for a cube."),
        Situation.WON: (
            "Good game! Shall we go again?",
            "Thank you for the game.",
            "That was fun. One more?",
        ),
        Situation.LOST: (
            "Well played! You earned that.",
            "You got me. Bravo!",
            "What a game. Well done!",
        ),
        Situation.DRAWN: ("Evenly matched!", "A draw. Good game!"),
    }
)


@lru_cache(maxsize=64)
def _can_finish(rules: GridRules, position: Position, side: int) -> bool:
    """Return whether that side would win at once if it were to move."""
    to_move = position if side == position.side else rules.passed(position)
    boards = to_move.batch()
    return bool(rules.can_win(boards.mine, boards.theirs)[0])


def mood_of(game: Game, side: int, thinking: bool) -> Mood:
    if outcome := game.outcome:
        return {side: Mood.CHEERING, None: Mood.PLEASED}.get(outcome.winner, Mood.BEATEN)
    # Whoever is to move gets there first.
    for who in (game.position.side, 1 - game.position.side):
        if _can_finish(game.rules, game.position, who):
            return Mood.PLEASED if who == side else Mood.WORRIED
    return Mood.THINKING if thinking else Mood.CALM


def situation_of(game: Game, side: int) -> Situation | None:
    """Return what the character on that side may remark on just after a move, or None."""
    if outcome := game.outcome:
        endings = {side: Situation.WON, None: Situation.DRAWN}
        return endings.get(outcome.winner, Situation.LOST)
    if not game.node.parent:
        return None
    rules = game.rules
    now = game.position
    before = game.node.parent.position
    mover = before.side
    centre = rules.cells // 2
    if _can_finish(rules, now, now.side):
        return None  # any remark would be overtaken by the win
    if _can_finish(rules, now, mover):
        return Situation.THREATENING if mover == side else Situation.THREATENED
    if _can_finish(rules, before, now.side):
        return Situation.BLOCKING if mover == side else Situation.BLOCKED
    taken = rules.owner(now, centre) == mover and rules.owner(before, centre) != mover
    return Situation.LOST_CENTRE if taken and mover != side else None
