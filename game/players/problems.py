"""What can be wrong with a player."""

from ..bridge import Reason


class PlayerProblem(Reason):
    """Why a player cannot be made, or why a bot forfeits."""

    UNKNOWN = "The player {name!r} is unknown. Choose {names}."
    WRONG_NUMBER = "The player {name!r} is unknown. {cause}"
    RENAMED = "The player {name!r} is unknown. Use {current}."
    NOT_FOR_VARIANT = "{name!r} knows only the standard rules, so it cannot play this variant."
    NOT_SHIPPED = "No trained {name!r} comes with this game."
    NO_NETWORK = "{path!r} holds no network."
    HALF_A_THINKER = "{name!r} needs a number of positions and a file, as in think:300:mine.npz"
    CANNOT_THINK = (
        "{name!r} is a table, and only a network can think ahead. "
        "Train one with --learner neural, or play this one as policy:FILE."
    )
    TOO_SLOW = "{name!r} is too slow for training, where the greatest depth is {depth}."
    LEFT_OUT = (
        "Not entered: {names}. A folder's entrants are its own .py and .npz files, "
        "except those that begin with _ or that other files import."
    )
    CANNOT_PLAY = "{name!r} cannot play. {cause}"
    BAD_COMMAND = "Cannot split the command {command!r} into words. Check its quotation marks."
    NO_PROGRAM = "Cannot run {program!r}: there is no such program."
    NOT_EXECUTABLE = (
        "Cannot run {program!r}: the file is not executable by that name. "
        "Put the program that runs it first, as in cmd:python bot.py"
    )
    NOT_FOR_FOUR = (
        "{name!r} cannot play Quixo for four. Choose a character, master, random or cmd:COMMAND."
    )
    NO_FILE = "Cannot run {path!r}: there is no such file."
    NOT_LOADED = "Cannot load {path!r}. {cause}"
    SLOW_TO_LOAD = "It did not load within {seconds:.3g} s."
    AT = "{cause} ({place})"
    BAD_CALL = (
        "Cannot read {call!r}. Write the player's name and then its arguments, "
        "as in Searcher(2, symbol=SIDE)"
    )
    NOT_LITERAL = (
        "{value!r} is neither SIDE nor a Python literal such as 2 or True. "
        "Text needs quotation marks."
    )
    SEVERAL_PLAYERS = "It defines several players: {names}."
    MISSING = "{name} needs a value for: {names}."
    SPELLING = '{cause} Write it like this: "py:{file}:{call}"'
    RAISED = "It failed. {cause}"
    HANDICAP_FOR_TWO = "A handicap goes to the first of two players, so name just two."
    FEW_ENTRANTS = "A tournament needs two or more entrants. A folder's are its .py and .npz files."
    WORKER_DIED = "A worker process stopped without warning. It may have run out of memory."
    NOT_STARTED = "It could not be started. {cause}"
    ANSWERED = "It answered {answer!r}."
    STOPPED = "It stopped without answering."
    EXITED = "It stopped without answering, with status {status}."
    SILENT = "It gave no answer within {seconds:.3g} s. Does it flush its output after each move?"
    LATE = "It gave no move within {seconds:.3g} s."
    NO_MOVE = (
        "It printed no move within {seconds:.3g} s, only lines such as {line!r}. "
        "Does it flush its output?"
    )
