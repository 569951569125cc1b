"""The games as a Gymnasium vector environment, on the batches that our own trainer plays."""

from typing import Any, Final, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .. import bridge as ai
from ..rules.game import Ending
from ..rules.notation import MARKS, position_text
from .agents import plain_number
from .episodes import ILLEGAL_ACTION, RENDER_MODES, Episode, Start
from .game import Game, checked_action, planes_of
from .opponent import Opponent
from .players import AnyPlayer
from .problems import ApiProblem

Planes: TypeAlias = NDArray[np.int8]

_COUNT: Final = ai.Option("num_envs", "num_envs", "", int, 1, 1_000_000)
_BLANK: Final = ord(".")
_MARKS: Final = np.array([ord(mark) for mark in MARKS], np.uint8)


class BatchedEnv(VectorEnv[Planes, Any, Any]):
    """Each game goes as in `SingleEnv`. The step after its end ignores its action, and resets it.

    The options of the last `reset` hold for those later games too.
    """

    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": 2,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        opponent: AnyPlayer = "random",
        render_mode: str | None = None,
    ) -> None:
        _COUNT.check(plain_number(num_envs))
        self.num_envs = int(num_envs)
        self.render_mode = render_mode
        self._shown = Episode(game, render_mode)  # renders each game in turn
        self._rules = self._shown.rules
        self.single_observation_space = spaces.Box(0, 1, self._shown.shape, np.int8)
        self.single_action_space = spaces.Discrete(self._shown.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._opponent = Opponent(opponent, self._rules)
        self._start = Start.of(self._rules, None)
        self._games = ai.RollingGames(self._rules, self.num_envs)
        self._terminated = np.ones(self.num_envs, np.bool_)
        self._needs_reset = True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        self._start = Start.of(self._rules, options)
        super().reset(seed=seed)
        if seed is not None:
            self._opponent.reseed(self.np_random.spawn(1)[0])
        self._games = ai.RollingGames(self._rules, self.num_envs)
        self._advance(np.zeros(self.num_envs, np.int64), np.arange(self.num_envs))
        return self._planes(), self._info()

    def step(self, actions: Any) -> tuple[Planes, ai.Array, ai.Array, ai.Array, dict[str, Any]]:
        if self._needs_reset:
            raise ResetNeeded(ApiProblem.NEEDS_RESET.value)
        self._advance(self._checked(actions), self._terminated.nonzero()[0])
        if self.render_mode == "human":
            self.render()
        rewards = (self._games.result * self._terminated).astype(np.float64)
        truncated = np.zeros(self.num_envs, np.bool_)
        return self._planes(), rewards, self._terminated.copy(), truncated, self._info()

    def render(self) -> Any:
        frames = []
        for position in self._positions():
            self._shown.restart(Game(self._rules.name, position))
            frames.append(self._shown.render())
        return tuple(frames)

    def close_extras(self, **kwargs: Any) -> None:
        self._opponent.close()

    def _checked(self, actions: Any) -> ai.Array:
        """Return the actions as an array, or refuse them before any is played."""
        array = np.asarray(actions)
        if array.shape != (self.num_envs,) or array.dtype.kind not in "iu":
            raise ai.InputError(
                ApiProblem.NO_ACTIONS, count=self.num_envs, shape=array.shape, kind=array.dtype
            )
        used = array[self._games.playing]
        for extreme in (used.min(initial=0), used.max(initial=0)):
            checked_action(self._rules, int(extreme))
        return array.astype(np.int64)

    def _advance(self, actions: ai.Array, fresh: ai.Array) -> None:
        """Play the actions and the replies, and begin new games under the numbers in `fresh`."""
        games = self._games
        start = self._start.position
        if self._start.seat is None:
            seats = self.np_random.integers(2, size=len(fresh))
        else:
            seats = np.full(len(fresh), self._start.seat)
        self._needs_reset = True  # stays so if the opponent raises an exception
        games.play_or_forfeit(actions)
        games.begin(fresh[seats != start.side], start)
        games.reply(self._opponent.choose_many)
        games.begin(fresh[seats == start.side], start)
        self._needs_reset = False
        # A reset cannot terminate, so a game that the opponent's first move ends does so next step.
        self._terminated = games.finished.copy()
        self._terminated[fresh] = False

    def _planes(self) -> Planes:
        return planes_of(self._rules, *self._games.boards)

    def _info(self) -> dict[str, Any]:
        games = self._games
        mask = ai.legal_mask(self._rules, ai.Positions(games.boards[0], games.boards[1], 0))
        mask[games.finished] = False
        info = {
            "action_mask": mask.view(np.int8),
            "seat": games.seats.astype(np.int64),
            "position": self._positions(),
            "reason": self._reasons(),
        }
        # Gymnasium pairs each key with a mask of the games that have it.
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}

    def _positions(self) -> ai.Array:
        """Return each position as text, by writing marks over the empty board's letters."""
        games = self._games
        empty = np.frombuffer(position_text(self._rules, ai.Position()).encode(), np.uint8)
        boards = np.where(games.seats, games.boards[::-1], games.boards)  # X's, then O's
        planes = planes_of(self._rules, *boards).reshape(self.num_envs, -1, 2).view(np.uint8)
        x_step, o_step = _MARKS - _BLANK
        letters = np.tile(empty, (self.num_envs, 1))
        letters[:, empty == _BLANK] = _BLANK + planes[..., 0] * x_step + planes[..., 1] * o_step
        letters[:, -1] = _MARKS[games.seats ^ games.to_move]
        return letters.astype(np.uint32).view(f"U{len(empty)}").ravel()

    def _reasons(self) -> ai.Array:
        games = self._games
        drawn = games.verdicts == ai.DRAWN
        reasons = np.full(self.num_envs, None)
        # Where two hold, the later one counts.
        reasons[drawn] = Ending.FULL_BOARD.value
        reasons[drawn & games.draws.by_quiet] = Ending.QUIET.value
        reasons[drawn & games.draws.by_repetition] = Ending.REPETITION.value
        reasons[games.verdicts == ai.WON] = Ending.OPPONENTS_LINE.value
        reasons[games.verdicts == ai.LOST] = Ending.LINE.value
        reasons[games.forfeited] = ILLEGAL_ACTION
        return reasons
