"""What can go wrong with the window."""

from ..bridge import Reason


class WindowProblem(Reason):
    """Why the window cannot open, or refuses a gesture."""

    WRONG_PYGAME = (
        "pygame is installed where pygame-ce is needed. "
        "Run pip uninstall pygame, then pip install --force-reinstall pygame-ce"
    )
    NO_VIDEO = "Cannot open a window: {detail}"
    NO_DISPLAY = "Cannot open a window: no display was found. --help lists what works without one."
    BAD_NAME = "That file's name is not valid Unicode. Rename the file, and drop it again."
    UNSAVED = "Not everything was saved. {cause}"
    NO_CLIPBOARD = "The clipboard cannot be reached."
    FIELD_FULL = "That would make {count:,} characters, and this field holds {most:,}."
    LOSING_MOVE = "That completes {other}'s line on {line}, and loses. Choose it again to play it."
    PREMOVE_CHANGED = "Your move was not played: the board has changed there."
    PREMOVE_LOSES = "Your move was not played: it would complete their line."
    MISSED_ARROW = "A cube goes in at one of its arrows."


class SelfTestProblem(Reason):
    """Why `selftest` fails."""

    NO_ICON = "The icon is missing from {folder}"
    NO_LANGUAGE = "These translations are missing: {codes}"
    WEAK = "{player} plays {game} badly: against random, {tally}."
    NOTICE = "The window reported a problem. {notice}"
    NO_PRINTS = "What a Python player printed did not reach the log."
    UNFINISHED = "This did not finish: {what}."
    NOT_DRAWN = "The {name} screen was not drawn."
    NO_GAIN = "Training did not help: {before} before, {after} after."
