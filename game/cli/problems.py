"""What the commands refuse."""

from ..bridge import Reason


class CommandProblem(Reason):
    """What is wrong with a command line, or with a line sent to `engine`."""

    USAGE = "{detail}"  # in argparse's words
    WINDOW_ONLY = "--opponent and FILE are for the window, so they cannot go with a command."
    NO_PYGAME = "pygame-ce is not installed. Run pip install -r requirements.txt"
    LONG_LINE = "A line may have {most:,} characters at most."
    BAD_REQUEST = "Expected ROWS SIDE MS [MOVE ...]"
    BAD_STAGE = "Write a stage like random,10000, not {text!r}."
    BAD_VARIATION = "Write it like alpha=0.1,0.2,0.5, not {text!r}."
    NOT_PNG = "The figure is a PNG, so its name ends in .png, not {text!r}."
    LESSON_WITH_RUNS = "A lesson has its own runs, so it cannot go with --vary, --preset or --from."
    NO_TABLE = "--metric positions counts a table's, and one of the learners has no table."
    RESCUED = "{cause} What could not be saved is in {path!r} instead."
    KEPT_ASIDE = "{cause} It is kept in {path!r} meanwhile, and will be tried again."
    KEPT_IN_MEMORY = "{cause} It will be tried again at the end."
    NOTHING_TO_CUT = "Say what to cut: --min-visits, --min-moves, --min-value, --top or --decimals."
