"""Why a record, a JSON policy or a stored document cannot be read."""

from ..bridge import Reason


class FormatProblem(Reason):
    """What is wrong with a file's content."""

    EMPTY = "It is empty."
    TOO_LARGE = "It is larger than the limit of {size}."
    NOT_TEXT = "It is not a text file."
    FOLDER = "It is a folder."
    NOT_A_FILE = "It is not an ordinary file."
    ON_LINE = "Look at line {line}. {cause}"
    GIVEN_TWICE = "{key} is given twice, and a record holds one game."
    MOVE_AS_PLAYER = "{key} names a player, so list the move {text!r} by itself."
    UNKNOWN_KEY = "{key!r} is unknown. Is it {meant}?"
    WRONG_VERSION = "The format's version is a number, not {text!r}."
    NOT_A_SIDE = "{key} names X, O or one of the two players, not {text!r}."
    NOT_YES_OR_NO = "{key} is yes or no, not {text!r}."
    OTHER_START = "Handicap: {text} does not fit the position on line {other}. Keep one of the two."
    WRONG_CLOCK = "Write a clock in seconds, like 180+2 or 180+2 60+2, not {text!r}."
    WRONG_TIME_LEFT = "Time left needs a Clock, and seconds like 100 50.5, not {text!r}."
    LONG_VALUE = "{key} may have {most:,} characters at most."
    LONG_COMMENT = "A comment may have {most:,} characters at most."
    NOT_CLOSED = "A bracket is opened and never closed."
    BEFORE_ITS_MOVE = "A mark or a side line follows the move that it is about."
    EMPTY_SIDE_LINE = "A side line holds no move. Put a comment in braces."
    UNKNOWN_MARK = "The mark {text!r} is unknown. Use !, ?, !!, ??, !? or ?!, or $1 to $6."
    SECOND_MARK = "A move has one mark, and {text!r} is its second."
    WRONG_NUMBER = "The number {text!r} does not fit the moves. Is one missing, or doubled?"
    SIDE_LINE_NUMBER = (
        "The number {text!r} does not fit its side line, which replaces the move before it."
    )
    UNKNOWN_RESULT = "The result is X wins, O wins, draw or unfinished, not {text!r}."
    RESULT_TOO_EARLY = (
        "The result is given as {text!r}, but the game is not over. "
        "If it ended early, add a line such as Resigned: O or Agreed: draw."
    )
    RESULT_IS_DRAW = "The result is given as {text!r}, but the game is drawn."
    RESULT_IS_WIN = "The result is given as {text!r}, but {winner} has won."
    SECOND_ENDING = "{key} cannot end the game, which has already ended in another way."
    NO_MOVES = "A game begins here, but it has no moves and no position."
    NO_GAME = "It holds no moves and no position, only {text!r}."
    NOT_CURVES = "It does not have the columns of a file of learning curves."
    WRONG_CELL = "The column {column} cannot hold {text!r}."
    BROKEN_JSON = "It is damaged at line {line}, column {column}."
    NOT_AN_OBJECT = "It is not a JSON object of positions and their moves."
    BROKEN_ENTRY = "Its JSON is damaged or cut short at entry {entry:,}."
    TRAILING_TEXT = "There is more after the end of its JSON object."
    NO_POSITIONS = (
        "Only 5x5 Quixo tables can be imported, and it holds no Quixo position ({faults})."
    )
    NOT_ONE_JSON = "It is a zip, but it does not hold exactly one JSON policy."
    SEVERAL_GAMES = (
        "It holds {count} games, and one is needed here. The second begins at line {line}."
    )
    EXPORT_GAME = (
        "The JSON format holds only 5x5 Quixo positions, and this agent plays another game."
    )
    EXPORT_VALUES = (
        "The JSON format lists a value for each move, and a values agent keeps them for positions."
    )
    EXPORT_NETWORK = (
        "The JSON format lists positions, and a network keeps none: it works its values out."
    )
