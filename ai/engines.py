"""The players, searches and learners that `ai` offers. They load when one is first named."""

from .choice import best_of, row_max
from .learning.agent import (
    MOST_NAME_LENGTH,
    Agent,
    AgentInfo,
    Diagnostics,
    ExamRecord,
    Point,
    RatingPoint,
    Training,
)
from .learning.evaluation import Tally, measure
from .learning.exam import Exam
from .learning.lesson import after_lesson
from .learning.measuring import FEWEST_TEST_GAMES, Evaluator
from .learning.options import GAME_COUNT, MOST_GAMES, OPTIONS, Option
from .learning.practice import MakePlayer
from .learning.proof import worst_line, worst_line_of, worst_result
from .learning.run import CHECKPOINT_SECONDS, Progress, Run, make_learner
from .learning.schedule import Schedule
from .learning.settings import ADJUSTABLE, LONGEST_NAME, MOST_STAGES, SELF, Settings, Stage
from .learning.spec import LEARNERS, LearnerSpec, learner_spec
from .learning.updates import Skip, Update
from .migrations import current_opponent, current_player, migrate_settings
from .models.entries import Entries
from .models.folding import Folding, images
from .models.network import NetworkPolicy
from .models.policy import Policy
from .models.tabular import MoveTable, table_of
from .players.base import Budget, ForfeitError, Player, games_in
from .players.cancellable import Cancellable
from .players.guest import Guest, PlayerFailedError
from .players.landmarks import landmarks_of
from .players.master import USUAL_MS, Master
from .players.minimax import DEFAULT_DEPTH, Minimax
from .players.minimuddled import DEFAULT_RATE, Minimuddled
from .players.policy import PolicyPlayer
from .players.random import RandomPlayer
from .players.styled import make_character
from .players.thinker import Thinker
from .players.traps import sets_trap
from .pruning import Pruning, prune
from .rolling import RollingGames
from .search.analysis import SURE_PLIES, Analyst, with_twins
from .search.draws import Draws
from .search.forced import forced_scores
from .search.scores import (
    LOSES_TO_REPLY,
    NO_MOVE,
    PROVEN,
    WIN,
    WINS_AT_ONCE,
    one_ply_earlier,
    proven_results,
)
from .search.solver import TABLE_FORMAT, Solution
from .search.values import Analysis, Value
