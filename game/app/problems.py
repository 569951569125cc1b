"""What the window's services refuse."""

from ..bridge import Reason


class AppProblem(Reason):
    """Why something that the player asked for was not done."""

    GAME_OVER = "The game is over. Play a rematch, or undo."
    COMPUTERS_TURN = "It is the computer's turn."
    PAUSED = "It is the computer's turn, and the game is paused."
    CLOCK_STOPPED = "The game is paused. Start the clock to go on."
    NOT_THEIR_TURN = "It holds one move, but it is your turn."
    AGENT_GONE = "That agent is no longer in your library."
    AGENT_GAME = "{name} does not play {game}."
    STANDARD_ONLY = "{name} knows only the standard rules."
    EMPTY_NAME = "A name needs at least one letter."
