"""A game, in text and arrays."""

import copyreg
import operator
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from .. import rules as core
from ..bridge import Bits, InputError, Position, Turn
from ..formats.record import result_text
from ..rules.catalogue import DEFAULT_GAME, GAMES, rules_named, two_player_rules
from ..rules.errors import IllegalMoveError, NotationError, RulesProblem
from ..rules.grid import GridRules
from ..rules.handicap import MOST_HANDICAP
from ..rules.notation import (
    MARKS,
    board_text,
    example_move,
    move_name,
    parse_position,
    position_text,
)
from .pictures import board_svg
from .problems import ApiProblem


def _by_name(rules: GridRules) -> tuple[Callable[[str, str], GridRules], tuple[str, str]]:
    return rules_named, (rules.name, rules.variant)


# Users copy and pickle what holds the rules. Those are keys of caches, so they must stay the same.
for _rules in GAMES.values():
    copyreg.pickle(type(_rules), _by_name)


class GameOver(NamedTuple):
    """How a game ended."""

    winner: str | None  # "X" or "O", or None for a draw
    reason: str


@lru_cache(maxsize=1 << 16)
def _legal_names(rules: GridRules, blocked: int) -> tuple[str, ...]:
    """Return the moves that take no cell of the bitboard `blocked`. Playouts need this cached."""
    return tuple(
        name
        for name, path in zip(_names(rules), rules.paths, strict=True)
        if not blocked >> path.take & 1
    )


@cache
def _names(rules: GridRules) -> dict[str, int]:
    return {move_name(rules, move): move for move in range(len(rules.paths))}


@final
class Game:
    """A game of `quixo`, `quixo4`, `quixo3` or `tictactoe`, from the start or from a position."""

    def __init__(
        self, game: str = DEFAULT_GAME, position: str | None = None, *, handicap: int = 0
    ) -> None:
        """With a `handicap`, X starts with that many cubes turned."""
        rules = two_player_rules(game)
        start = rules.start_with(checked_handicap(handicap))
        if position is not None:
            if handicap:
                raise InputError(ApiProblem.TWO_STARTS)
            start = parse_position(rules, str(position))
        self._game = core.Game(rules, start)

    @property
    def name(self) -> str:
        return self._game.rules.name

    @property
    def position(self) -> str:
        """Return the rows from the top, then the side to move."""
        return position_text(self._game.rules, self._game.position)

    @property
    def handicap(self) -> int:
        """Return how many cubes X was given, or 0."""
        return self._game.handicap

    @property
    def turn(self) -> str:
        return MARKS[self._game.position.side]

    @property
    def board(self) -> NDArray[np.int8]:
        """Return a new array, top row first: 1 for X, -1 for O and 0 for a blank."""
        planes = own_planes(self._game.rules, self._game.position, 0)
        return planes[..., 0] - planes[..., 1]

    @property
    def legal_moves(self) -> list[str]:
        """Return the moves that can be played, which are none once the game is over."""
        rules = self._game.rules
        now = self._game.position
        blocked = rules.blocked(now.mine, now.theirs) & rules.starts
        return [] if self._game.outcome else list(_legal_names(rules, blocked))

    @property
    def outcome(self) -> GameOver | None:
        """Return how the game ended, or None while it goes on."""
        if not (outcome := self._game.outcome):
            return None
        winner = None if outcome.winner is None else MARKS[outcome.winner]
        return GameOver(winner, outcome.reason.value)

    def observation(self) -> NDArray[np.int8]:
        """Return [row, column, plane] as the environments do, the side to move in plane 0."""
        now = self._game.position
        return planes_of(self._game.rules, now.mine, now.theirs)

    def action_mask(self) -> NDArray[np.int8]:
        """Return 1 for each of the environments' actions that is legal, and 0 for the others."""
        rules = self._game.rules
        now = self._game.position
        legal = rules.allows(now.mine, now.theirs, rules.moves) & (self._game.outcome is None)
        return np.asarray(legal, np.int8)

    def move(self, action: SupportsIndex) -> str:
        """Return the move that an action stands for, without playing it."""
        rules = self._game.rules
        return move_name(rules, checked_action(rules, action))

    def play(self, move: str) -> None:
        self._game.explore(number_of(self, move))

    def undo(self) -> None:
        if not self._game.ply:
            raise InputError(ApiProblem.NOTHING_TO_UNDO)
        self._game.remove(self._game.node)

    def copy(self) -> "Game":
        return _wrapped(self._game.up_to(self._game.ply))

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        game = self._game
        return _rebuilt, (game.rules.name, game.root.turn, game.moves)

    def __str__(self) -> str:
        outcome = self._game.outcome
        status = result_text(outcome) if outcome else f"{self.turn} to move"
        return f"{board_text(self._game.rules, self._game.position)}\n{status}"

    def __repr__(self) -> str:
        return f"Game({self.name!r}, position={self.position!r})"

    def _repr_svg_(self) -> str:
        """Return a picture of the board, which notebooks draw."""
        return board_svg(self._game.rules, self._game.position)


def checked_handicap(value: object) -> int:
    """Return a whole number, which may be NumPy's, as Python's own. Refuse anything else."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise InputError(RulesProblem.WRONG_HANDICAP, most=MOST_HANDICAP, text=repr(value))
    return int(value)


def _wrapped(inner: core.Game) -> Game:
    game = Game.__new__(Game)
    game._game = inner
    return game


def _rebuilt(name: str, turn: Turn, moves: list[int]) -> Game:
    return _wrapped(core.Game(GAMES[name], turn, moves=moves))


def ask(function: Callable[[Game], str], rules: GridRules, turn: Turn) -> int:
    """Return the number of the move that a user's function chooses, or refuse its answer.

    The function gets a game of its own, and may leave that as it likes.
    """
    answer = function(_wrapped(core.Game(rules, turn)))
    return number_of(_wrapped(core.Game(rules, turn)), answer)


def unfinished(game: Game) -> core.Game:
    """Return the game behind a public one, or raise IllegalMoveError if it is over."""
    if game._game.outcome:
        raise IllegalMoveError(RulesProblem.GAME_OVER)
    return game._game


def number_of(game: Game, move: object) -> int:
    """Return the number of a legal move, or raise the error that says why it is not one."""
    inner = game._game
    rules = inner.rules
    if not isinstance(move, str):
        raise NotationError(ApiProblem.NOT_TEXT, example=example_move(rules), value=move)
    # A move in its usual spelling skips the parser, which would slow playouts.
    number = _names(rules).get(move)
    if number is not None and not inner.outcome and rules.is_legal(inner.position, number):
        return number
    return inner.parse(move)


def checked_action(rules: GridRules, action: SupportsIndex) -> int:
    """Return an action, which may be any library's whole number, as Python's own."""
    with suppress(TypeError):
        if 0 <= operator.index(action) < len(rules.moves):
            return operator.index(action)
    raise InputError(ApiProblem.NO_ACTION, most=len(rules.moves) - 1, action=action)


def own_planes(rules: GridRules, position: Position, side: int) -> NDArray[np.int8]:
    """Return [row, column, plane], with that side's cubes in plane 0 and the other's in plane 1."""
    if side == position.side:
        return planes_of(rules, position.mine, position.theirs)
    return planes_of(rules, position.theirs, position.mine)


def planes_of(rules: GridRules, first: Bits, second: Bits) -> NDArray[np.int8]:
    """Return two bitboards as [row, column, plane], or two arrays of them as a batch of such."""
    boards = np.array([first, second], "<u4")[..., None].view(np.uint8)
    cells = np.unpackbits(boards, axis=-1, count=rules.cells, bitorder="little").view(np.int8)
    planes = np.empty((*cells.shape[1:], 2), np.int8)
    planes[..., 0], planes[..., 1] = cells
    return planes.reshape(*cells.shape[1:-1], rules.size, rules.size, 2)
