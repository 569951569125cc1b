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
    WHO_RESIGNED = "Resigned names X or O, not {text!r}."
    NOT_CLOSED = "A bracket is opened and never closed."
    TOO_DEEP = "Side lines may lie at most {most} deep."
    EARLY_SIDE_LINE = "A side line follows the move that it replaces."
    NO_GAME = "It holds no moves and no position, only {text!r}."
    BROKEN_JSON = "It is damaged at line {line}, column {column}."
    NOT_AN_OBJECT = "It is not a JSON object of positions and their moves."
    BROKEN_ENTRY = "Its JSON is damaged or cut short at entry {entry:,}."
    TRAILING_TEXT = "There is more after the end of its JSON object."
    NO_POSITIONS = "Only 5x5 Quixo tables can be imported, and it holds no Quixo position ({faults})."
    NOT_ONE_JSON = "It is a zip, but it does not hold exactly one JSON policy."
    SEVERAL_GAMES = "It holds {count} games, and one is needed here. The second begins at line {line}."
    EXPORT_GAME = "The JSON format holds only 5x5 Quixo positions, and this agent plays another game."
    EXPORT_VALUES = (
        "The JSON format lists a value for each move, and a values agent keeps them for positions."
    )
    EXPORT_NETWORK = "The JSON format lists positions, and a network keeps none: it works its values out."


class RecordWarning(Reason):
    """What is doubtful in a record that can be read."""

    MISCOUNTED = (
        "The move number on line {line} does not fit the moves before it. "
        "If a move is missing or doubled, the later ones have gone to the wrong side."
    )
    OTHER_RESULT = (
        "The result on line {line}, {text!r}, is not what the moves lead to. The moves were believed."
    )
    SKIPPED = "The text on line {line}, {text!r}, was taken as a remark, and not as moves."
