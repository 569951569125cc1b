"""What the coach can say. `wording` fills in the facts."""

from ..bridge import Reason


class Purpose(Reason):
    """What the best move does."""

    WINS_NOW = "{move} wins now."
    PREPARES = "{move} prepares a win in two, on {line}."
    HEADS_OFF = "{move} heads off a win in two for {other}, on {line}."
    FORCES_LINE = "{move} wins: every reply completes {mark}'s line."
    TWO_THREATS = "{move} wins with two threats at once, on {line} and {second}."
    UNSTOPPABLE = "{move} wins: {other} has no push that stops the line on {line}."
    WINS_IN = "{move} wins in {count} moves."
    WINS_WITHIN = "{move} wins within {count} moves."
    ALL_LOSE = "{move} is no worse than any: every move loses at once."
    FILLS_BOARD = "{move} fills the board, for a draw."
    REPEATS = "{move} draws by repetition."
    DRAWS_QUIETLY = "{move} draws, as no blank has been turned for so long."
    STOPS_LINE = "{move} stops {other}'s line on {line}."
    STOPS_FILLING = "{move} stops {other} from filling the board."
    ONLY_MOVE = "{move} is the only move that does not lose."
    ONLY_MOVE_SEEN = "{move} is the only move that does not lose, as far as can be seen."
    THREATENS = "{move} threatens a line on {line}."
    GROWS_LINE = "{move} makes {count} {mark}s on {line}."
    BREAKS_LINE = "{move} pushes an {other} off {line}."
    WAITS = "{move} waits, and leaves the board as it is."
    TURNS_BLANK = "{move} turns a blank, which gives {mark} one more cube."
    BUILDS = "{move} builds on {line}."
    PREFERRED = "{move} is a quiet move, which neither makes a threat nor meets one."


class Outlook(Reason):
    """What else is proven of the position."""

    LOST = "{other} can force a win anyway, but may not see it."
    OTHERS_LOSE = "Every other move loses."
    DRAWN = "It keeps the draw."


class Flaw(Reason):
    """How a review marks a move."""

    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    MISSED_WIN = "missed win"


class Fault(Reason):
    """What is wrong with a move."""

    COMPLETES_LINE = "It completes {other}'s line on {line}."
    MISSES_WIN = "{better} wins within {count} moves."
    LEAVES_LINE = "It does not stop {other}'s line on {line}."
    OPENS_LINE = "Its push lets {other} finish a line on {line}."
    LEAVES_LAST_BLANK = "It lets {other} turn the last blank."
    ALLOWS_TWO_THREATS = "It lets {other} make two threats at once, on {line} and {second}."
    ALLOWS_WIN = "It lets {other} force a win within {count} moves: {moves}."
    DRAWS = "It ends the game in a draw."
    SKIPS_BLANK = "It turns no blank, and {better} does."
    OFFERS_BLANK = "It leaves {other} a blank to turn, and {better} leaves none."
    FEEDS_LINE = "Its own push makes {count} {other}s on {line}."
    SPARES_LINE = "It leaves {count} {other}s on {line}, and {better} breaks that line."
    SHORTER_LINE = "{better} makes a longer line: {count} {mark}s on {line}."
    ANSWERED = "{other}'s best answer is {moves}."


class Verdict(Reason):
    """How a move in a puzzle turned out."""

    RIGHT = "Right. Now win in {count}."
    SOLVED = "Solved."
    DEFENDED = "Solved. After any other move {other} wins within two moves."
    SAVED = "Solved. Now {other} cannot win within two moves."
    COMPLETES_LINE = "That completes {other}'s line on {line}, and loses."
    LOSES = "That lets {other} win in {count}."
    TOO_SLOW = "That does not win in {count}."


class CoachProblem(Reason):
    """Why one of the coach's boards refuses something."""

    WAIT = "Wait for the reply."
    SOLVED = "This puzzle is solved."
    RETRY = "Try again first."
    NEXT_STEP = "Go on to the next step."
    ALREADY_WON = "That position is already won: {mark} has a line on {line}."
    ALREADY_FULL = "That game is already over: the board is full."
