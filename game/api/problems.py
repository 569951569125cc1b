"""How the Python interface can be misused."""

from ..bridge import Reason


class ApiProblem(Reason):
    """Why a call is refused."""

    NOTHING_TO_UNDO = "There is no move to undo."
    TWO_STARTS = "A handicap sets the start, so it cannot go with a position."
    NOT_TEXT = "A move is text such as {example!r}, not {value!r}."
    NOT_A_PLAYER = "A player is a name or a function from a Game to a move, not {value!r}."
    OTHER_GAME = "This agent plays {plays}, not {wanted}."
    NEEDS_EXTRA = 'The environments need {name}. Run pip install "cubeline[rl]"'
    RENDER_MODE = "The render mode is ansi, rgb_array or human, not {mode!r}."
    NO_ACTION = "An action is a whole number from 0 to {most}, not {action!r}."
    NO_ACTIONS = "A step takes {count} whole numbers, not an array of {kind} with shape {shape}."
    UNKNOWN_OPTION = "The options of reset are 'position' and 'seat', not {name!r}."
    NO_SEAT = "A seat is 0 for X or 1 for O, not {seat!r}."
    OVER_AT_START = "An episode cannot start from {position}, where the game is over."
    NEEDS_RESET = "Call reset before the first step, and after an error of the opponent."
    NO_PLAYER = "It defines no player: a function of one Game, or a class with make_move."
    NO_SUCH_PLAYER = "It defines no player called {name!r}."
    WRONG_ARGUMENTS = "{name} cannot take those arguments: {cause}."
    NOT_MADE = "Called with those arguments, it returned {value!r}, which is not a player."
    STAND_IN = "No game.py was found, so it was given the course's own Game."
    COURSE_BOARD = "A class with make_move plays only on the 5x5 board."
    COURSE_RULES = "A player with make_move knows only the standard rules."
    NO_LEGAL_MOVE = "It gave no legal move in its time. Its last answer was {answer!r}."
