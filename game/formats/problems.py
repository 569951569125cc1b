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
    NO_GAME = "It holds no moves and no position, only {text!r}."
    BROKEN_JSON = "It is damaged at line {line}, column {column}."
    NOT_AN_OBJECT = "It is not a JSON object of positions and their moves."
    BROKEN_ENTRY = "Its JSON is damaged or cut short at entry {entry:,}."
    TRAILING_TEXT = "There is more after the end of its JSON object."
    NO_POSITIONS = "It holds no Quixo position with a legal move ({faults})."
    EXPORT_GAME = "The JSON format holds only 5x5 Quixo positions, and this agent plays another game."
    EXPORT_VALUES = (
        "The JSON format lists a value for each move, and a values agent keeps them for positions."
    )
    EXPORT_NETWORK = "The JSON format lists positions, and a network keeps none: it works its values out."
