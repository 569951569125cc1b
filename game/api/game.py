"""A game, in text and arrays."""

from functools import cache, lru_cache
from typing import Final, NamedTuple, final

import numpy as np
from numpy.typing import NDArray

from .. import rules as core
from ..bridge import InputError, Position, Turn
from ..formats.record import result_text
from ..rules.catalogue import DEFAULT_GAME, GAMES, two_player_rules
from ..rules.errors import IllegalMoveError, NotationError, RulesProblem
from ..rules.grid import GridRules
from ..rules.notation import (
    MARKS,
    board_rows,
    board_text,
    cell_name,
    example_move,
    move_name,
    parse_position,
    position_text,
)
from .problems import ApiProblem

_INKS: Final = {"X": "#b4322a", "O": "#1c569c"}


class GameOver(NamedTuple):
    """How a game ended."""

    winner: str | None  # "X" or "O", or None for a draw
    reason: str


@lru_cache(maxsize=1 << 16)
def _legal_names(rules: GridRules, blocked: int) -> tuple[str, ...]:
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
    """One game: `quixo`, `quixo4`, `quixo3` or `tictactoe`, from the empty board or from a position."""

    def __init__(self, game: str = DEFAULT_GAME, position: str | None = None) -> None:
        rules = two_player_rules(game)
        self._game = core.Game(
            rules, None if position is None else parse_position(rules, str(position))
        )

    @property
    def name(self) -> str:
        return self._game.rules.name

    @property
    def position(self) -> str:
        """The rows from the top, then the side to move."""
        return position_text(self._game.rules, self._game.position)

    @property
    def turn(self) -> str:
        return MARKS[self._game.position.side]

    @property
    def board(self) -> NDArray[np.int8]:
        """A new array, top row first: 1 for X, -1 for O and 0 for a blank."""
        planes = own_planes(self._game.rules, self._game.position, 0)
        return planes[..., 0] - planes[..., 1]

    @property
    def legal_moves(self) -> list[str]:
        """There are none once the game is over."""
        rules = self._game.rules
        now = self._game.position
        blocked = rules.blocked(now.mine, now.theirs) & rules.starts
        return [] if self._game.outcome else list(_legal_names(rules, blocked))

    @property
    def outcome(self) -> GameOver | None:
        """None while the game goes on."""
        if not (outcome := self._game.outcome):
            return None
        return GameOver(
            None if outcome.winner is None else MARKS[outcome.winner], outcome.reason.value
        )

    def play(self, move: str) -> None:
        self._game.explore(number_of(self, move))

    def undo(self) -> None:
        if not self._game.ply:
            raise InputError(ApiProblem.NOTHING_TO_UNDO)
        self._game.remove(self._game.node)

    def copy(self) -> "Game":
        twin = Game.__new__(Game)
        twin._game = self._game.up_to(self._game.ply)
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        game = self._game
        return _rebuilt, (game.rules.name, game.root.turn, game.moves)

    def __str__(self) -> str:
        outcome = self._game.outcome
        return f"{board_text(self._game.rules, self._game.position)}\n" + (
            result_text(outcome) if outcome else f"{self.turn} to move"
        )

    def __repr__(self) -> str:
        return f"Game({self.name!r}, position={self.position!r})"

    def _repr_svg_(self) -> str:
        """Notebooks draw this."""
        rules = self._game.rules
        parts = []
        for cell, mark in enumerate("".join(board_rows(rules, self._game.position))):
            x = 22 + cell % rules.size * 44
            y = 6 + cell // rules.size * 44
            parts.append(f'<rect x="{x}" y="{y}" width="41" height="41" rx="6" fill="#efd8a8"/>')
            if mark in _INKS:
                parts.append(
                    f'<text x="{x + 20}" y="{y + 31}" font-size="30" fill="{_INKS[mark]}">{mark}</text>'
                )
        side = 28 + 44 * rules.size
        for index in range(rules.size):
            column, row = tuple(cell_name(rules, index * (rules.size + 1)))
            parts.append(f'<text x="{42 + 44 * index}" y="{side - 8}">{column}</text>')
            parts.append(f'<text x="11" y="{31 + 44 * index}">{row}</text>')
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" fill="#efd8a8" '
            'font-family="sans-serif" font-size="13" text-anchor="middle">'
            f'<rect width="{side}" height="{side}" rx="10" fill="#5c3a21"/>{"".join(parts)}</svg>'
        )


def _rebuilt(name: str, turn: Turn, moves: list[int]) -> Game:
    game = at_turn(GAMES[name], turn)
    for move in moves:
        game._game.play(move)
    return game


def at_turn(rules: GridRules, turn: Turn) -> Game:
    """It knows the history that the draw rules need, but has no move to undo."""
    game = Game.__new__(Game)
    game._game = core.Game(rules, turn)
    return game


def inner(game: Game) -> core.Game:
    """For a game that is not over."""
    if game._game.outcome:
        raise IllegalMoveError(RulesProblem.GAME_OVER)
    return game._game


def number_of(game: Game, move: object) -> int:
    """Of a legal move."""
    own = game._game
    rules = game._game.rules
    if not isinstance(move, str):
        raise NotationError(ApiProblem.NOT_TEXT, example=example_move(rules), value=move)
    number = _names(rules).get(move)
    now = own.position
    if (
        number is None
        or own.outcome
        or rules.blocked(now.mine, now.theirs) >> rules.paths[number].take & 1
    ):
        return own.parse(move)
    return number


def own_planes(rules: GridRules, position: Position, side: int) -> NDArray[np.int8]:
    """[row, column, plane]: that side's cubes, and then the other's."""
    boards = (
        (position.mine, position.theirs)
        if side == position.side
        else (position.theirs, position.mine)
    )
    bits = np.array(boards) >> np.arange(rules.cells)[:, None] & 1
    planes: NDArray[np.int8] = bits.astype(np.int8).reshape(rules.size, rules.size, 2)
    return planes
