"""Why the rules refuse something."""

from ..bridge import InputError, Reason


class NotationError(InputError):
    """Text that is not a move, a position or a record."""


class IllegalMoveError(InputError):
    """A well-formed move that the rules forbid."""


class RulesProblem(Reason):
    """What is wrong with a game's name, a move or a position."""

    UNKNOWN_GAME = "The game {name!r} is unknown. Choose {games}."
    UNKNOWN_VARIANT = "The rule variant {variant!r} is unknown."
    FOR_TWO = "This works only in the games for two players."
    VARIANT_AGENT = "Agents are trained under the standard rules only."
    NO_HANDICAPS = "{game} has no handicaps. They are for two players on the 5x5 board."
    WRONG_HANDICAP = "A handicap is a number of cubes from 1 to {most}, not {text!r}."
    NOT_A_MOVE = "{text!r} is not a {game} move. Write it like {example}."
    NO_SUCH_CELL = "{text!r} is not a {game} move: the board has no cell {cell}."
    NO_SIDE = (
        "{text!r} is not a {game} position. Give the rows, a space, then who is to move: {marks}."
    )
    WRONG_SHAPE = (
        "{text!r} is not a {game} position: it needs {size} rows of {size} cells, joined by /."
    )
    WRONG_MARK = "{text!r} is not a {game} position: a cell is {marks} or a dot, not {letter!r}."
    ILLEGAL = "The move {move!r} is illegal. {cause}"
    GAME_OVER = "The game is over."
    SAME_PLACE = "A cube may not go back where it was."
    WRONG_END = "A cube goes in at an end of its own row or column."
    NOT_ON_EDGE = "Only a cube on the edge can be taken."
    OPPONENTS_CUBE = "That cube is the opponent's. Take a blank one or your own."
    MARKED = "That square is already marked."
    PARTNERS_CUBE = (
        "That cube's dot points at your partner. Take a blank one, or one that points at you."
    )
    FIRST_ROUND = "In the first round, only a blank cube can be taken."
    NO_PASS = "You pass only when you can take no cube."
    SETUP_CENTRE = "The centre stays blank."
    SETUP_MARKED = "Choose a blank cube."
    SETUP_LINE = "The setup may not complete a line."
