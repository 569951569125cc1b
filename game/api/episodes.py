"""What the environments share: how an episode starts, and one game played by action numbers."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..bridge import InputError, Position
from ..rules.catalogue import two_player_rules
from ..rules.grid import GridRules
from ..rules.notation import MARKS, board_text, parse_position
from .game import Game, checked_action, unfinished
from .pictures import board_pixels
from .problems import ApiProblem

RENDER_MODES: Final = ["ansi", "rgb_array", "human"]
ILLEGAL_ACTION: Final = "illegal action"  # a reason for an ending, beside those of a Game
_SEATS: Final[dict[object, int]] = {0: 0, 1: 1, "X": 0, "O": 1}


class Start(NamedTuple):
    """What the options of `reset` ask for."""

    game: Game
    seat: int | None  # None if it is to be drawn

    @classmethod
    def of(cls, rules: GridRules, options: Mapping[str, Any] | None) -> "Start":
        """Read the options, or refuse them. With a position, the usual seat is the one to move."""
        options = options or {}
        for name in options:
            if name not in ("position", "seat"):
                raise InputError(ApiProblem.UNKNOWN_OPTION, name=name)
        position = options.get("position")
        game = Game(rules.name, position)
        if game.outcome:
            raise InputError(ApiProblem.OVER_AT_START, position=game.position)
        seat = options.get("seat")
        if seat is None:
            return cls(game, None if position is None else _SEATS[game.turn])
        if not (isinstance(seat, str | int | np.integer) and seat in _SEATS):
            raise InputError(ApiProblem.NO_SEAT, seat=seat)
        return cls(game, _SEATS[seat])

    @property
    def position(self) -> Position:
        return unfinished(self.game).position


class Episode:
    """An action is a move's place in the list of moves that the empty board allows."""

    def __init__(self, name: str, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise InputError(ApiProblem.RENDER_MODE, mode=render_mode)
        self.rules = two_player_rules(name)
        self._render_mode = render_mode
        self.shape = (self.rules.size, self.rules.size, 2)
        self.actions = len(self.rules.moves)
        self.restart(Game(name))

    def restart(self, game: Game) -> None:
        self.game = game
        self.forfeited = False  # by the side to move, with an illegal action

    @property
    def side(self) -> int:
        """Return the side to move."""
        return _SEATS[self.game.turn]

    @property
    def reason(self) -> str | None:
        """Return why the episode has ended, or None."""
        if outcome := self.game.outcome:
            return outcome.reason
        return ILLEGAL_ACTION if self.forfeited else None

    def act(self, action: SupportsIndex) -> None:
        """Play the action, or forfeit if it is illegal. After the end it does nothing."""
        number = checked_action(self.rules, action)
        if self.mask()[number]:
            self.game.play(self.game.move(number))
        elif not self.reason:
            self.forfeited = True

    def mask(self) -> NDArray[np.int8]:
        return np.zeros(self.actions, np.int8) if self.forfeited else self.game.action_mask()

    def planes(self, side: int) -> NDArray[np.int8]:
        planes = self.game.observation()
        return planes if side == self.side else planes[..., ::-1].copy()

    def reward(self, side: int) -> int:
        """Return the reward at the end. As in PettingZoo's games, a forfeit pays nobody."""
        if self.forfeited:
            return -1 if side == self.side else 0
        outcome = self.game.outcome
        if not outcome or outcome.winner is None:
            return 0
        return 1 if outcome.winner == MARKS[side] else -1

    def info(self, side: int) -> dict[str, Any]:
        return {"seat": side, "position": self.game.position, "reason": self.reason}

    def render(self) -> str | NDArray[np.uint8] | None:
        if self._render_mode == "rgb_array":
            return board_pixels(self.planes(0))
        text = board_text(self.rules, parse_position(self.rules, self.game.position))
        if self._render_mode == "human":
            print(text, end="\n\n")
        return text if self._render_mode == "ansi" else None
