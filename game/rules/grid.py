"""What all the games share: a square board, its lines and its symmetries.

Cell `row * size + column`, counted from the top left, is that bit of a bitboard. So
`board >> cell & 1` tests one cell, and `board & cells == cells` tests that all of a set are held.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Final, NamedTuple

import numpy as np

from ..bridge import GOING, LOST, WON, Array, BitLookup, Bits, InputError, Position, marked, play
from .errors import RulesProblem
from .finishing import Finishing

STANDARD: Final = "standard"


class MovePath(NamedTuple):
    """Where a move takes its cube and where it puts it: the same cell, for a mark."""

    take: int
    put: int


class _Menus(NamedTuple):
    """The legal moves, for each way in which the cells that moves start from can be blocked."""

    number: BitLookup  # of the menu, from the blocked cells
    lengths: Array
    moves: Array  # [menu, place], the legal ones first


class GridRules(ABC):
    """The rules of a game on a square board.

    A game defines `slides`, `blocked`, `after` and `refusal`. It may change `verdict` or `lines`.
    Its moves and lines must be alike under the board's eight symmetries, and every line must have
    `size` cells.
    """

    variant = STANDARD
    repetition_limit = 3
    quiet_limit = 100
    start = Position()
    handicaps: tuple[Position, ...] = ()  # the starts with a handicap of 1, 2 and so on
    slides: bool  # a move pushes a row along; otherwise it marks a cell
    seats = 2
    marks = "XO"  # how each seat is written
    has_partners = False  # each side is a team, and a cube's dot points at one of its members
    searchable = True  # the boards alone decide what is legal, so `ai` can search and learn it
    pass_move: int | None = None

    def __init__(self, name: str, title: str, size: int, paths: Sequence[MovePath]) -> None:
        self.name = name
        self.title = title
        self.size = size
        self.cells = size * size
        self.paths = tuple(paths)
        self.move_of = {path: move for move, path in enumerate(paths)}
        self.moves = np.arange(len(paths))
        self._take = np.array([1 << path.take for path in paths], np.uint32)
        self.starts = sum({1 << path.take for path in paths})  # the cells that moves start from
        self.plain = self  # the searchable rules that move the cubes and judge the lines

        grid = np.arange(self.cells).reshape(size, size)
        lines = [*grid, *grid.T, grid.diagonal(), np.fliplr(grid).diagonal()]
        self.lines = tuple(sum(1 << cell for cell in line.tolist()) for line in lines)
        turned = [np.rot90(face, turns).ravel() for face in (grid, grid.T) for turns in range(4)]
        self.cell_symmetries = np.array(turned)
        # One lookup for all moves, because every start builds the rules of every game.
        takes, puts = np.array(paths).T
        move_at = np.zeros((self.cells, self.cells), np.int64)
        move_at[takes, puts] = self.moves
        self.move_symmetries = move_at[
            self.cell_symmetries[:, takes], self.cell_symmetries[:, puts]
        ]

    @abstractmethod
    def blocked(self, mine: Bits, theirs: Bits) -> Bits:
        """Return the cells that the side to move may not take."""

    @abstractmethod
    def after(self, mine: Bits, theirs: Bits, move: Bits) -> tuple[Bits, Bits]:
        """Return the boards after a legal move, as the next player sees them."""

    @abstractmethod
    def refusal(self, position: Position, cell: int) -> RulesProblem | None:
        """Return why no move can start from the cell, or None if one can."""

    @property
    def is_standard(self) -> bool:
        return self.variant == STANDARD

    def start_with(self, handicap: int) -> Position:
        """Return the start in which X has that handicap, which is 0 for a level game."""
        if not handicap:
            return self.start
        if not self.handicaps:
            raise InputError(RulesProblem.NO_HANDICAPS, game=self.title)
        if not 0 < handicap <= len(self.handicaps):
            raise InputError(RulesProblem.WRONG_HANDICAP, most=len(self.handicaps), text=handicap)
        return self.handicaps[handicap - 1]

    def prepare(self) -> None:
        """Build the lookup tables, which the first move would otherwise wait for."""
        empty = Position().batch()
        self.plain.can_win(empty.mine, empty.theirs)
        self.verdict(empty.mine, empty.theirs)

    # Seats are numbered from 0, in the order in which they move.

    def seat(self, position: Position) -> int:
        """Return the seat that is to move."""
        return position.side

    def side_of(self, seat: int) -> int:
        return seat % 2

    def seats_of(self, side: int) -> range:
        return range(side, self.seats, 2)

    def round_of(self, ply: int) -> tuple[int, int]:
        """Return the number that a ply's move has in a record, and its place under that number.

        Plies and numbers count from 1, and places from 0.
        """
        rounds, place = divmod(ply - 1, self.seats)
        return rounds + 1, place

    def holder(self, position: Position, cell: int) -> int | None:
        """Return the seat that the cube belongs to, or None for a blank."""
        return self.owner(position, cell)

    # One position at a time. Unlike the operations on boards below, these serve every game.

    def must_pass(self, position: Position) -> bool:
        return self.pass_move is not None and self.is_legal(position, self.pass_move)

    def points_at_partner(self, move: int) -> bool:
        """Return whether the move leaves its cube to the mover's partner."""
        return False

    def with_other_dot(self, move: int) -> int:
        """Return the same slide with its dot turned round, or the move itself if it has no dot."""
        return move

    def position_of(self, boards: Sequence[int], seat: int) -> Position:
        """Return the position in which each seat holds its board, and that seat is to move."""
        return Position(boards[seat], boards[1 - seat], seat)

    def is_legal(self, position: Position, move: int) -> bool:
        return not self.blocked(position.mine, position.theirs) >> self.paths[move].take & 1

    def legal(self, position: Position) -> list[int]:
        blocked = self.blocked(position.mine, position.theirs)
        return [move for move, path in enumerate(self.paths) if not blocked >> path.take & 1]

    def next_position(self, position: Position, move: int) -> Position:
        return play(self, position, int(move))

    def passed(self, position: Position) -> Position:
        """Return the same board with the next seat to move."""
        return Position(position.theirs, position.mine, 1 - position.side)

    # On boards, each a number or an array. `ai.Rules` describes these.

    def allows(self, mine: Bits, theirs: Bits, move: Bits) -> Bits:
        return self._clear(self.blocked(mine, theirs), move)

    def legal_move(self, mine: Array, theirs: Array, share: Array) -> Array:
        menus = self._menus
        menu = menus.number(self.blocked(mine, theirs))
        place = (share * menus.lengths.take(menu)).astype(np.int64)
        moves: Array = menus.moves.take(menu * len(self.moves) + place).astype(np.int64)
        return moves

    def verdict(self, mine: Bits, theirs: Bits) -> Bits:
        # The side to move is asked first: whoever completes the opponent's line loses.
        won = self.has_line(mine)
        lost = self.has_line(theirs)
        if isinstance(mine, int):
            if won:
                return WON
            return LOST if lost else GOING
        # GOING is 0, so a sum of masks selects the verdict, several times faster than np.select.
        return won * np.int8(WON) + (lost > won) * np.int8(LOST)

    def can_win(self, mine: Array, theirs: Array) -> Array:
        return self.can_win_without(mine, theirs, self.blocked(mine, theirs))

    def can_win_without(self, mine: Array, theirs: Array, blocked: Array) -> Array:
        """Return whether a move wins at once that starts from none of the blocked cells."""
        return self._finishing.can_win(mine, theirs, blocked)

    def verdict_when_full(self, verdict: Bits, mine: Bits, theirs: Bits, result: int) -> Bits:
        """Return the verdict, or `result` where a full board has no line."""
        full = (verdict == GOING) & (marked(mine, theirs) == self.cells)
        return verdict + full * np.int8(result)

    def has_line(self, board: Bits) -> Bits:
        if isinstance(board, int):  # for one board, NumPy's lookup costs several times as much
            return board.bit_count() >= self.size and bool(self.lines_in(board))
        # A line is complete unless it crosses a cell that the board lacks.
        lacking = board ^ (1 << self.cells) - 1
        every_line = (1 << len(self.lines)) - 1
        return self._lines_through(lacking) != every_line

    def lines_in(self, board: int) -> tuple[int, ...]:
        return tuple([line for line in self.lines if board & line == line])

    def owner(self, position: Position, cell: int) -> int | None:
        """Return the side whose mark the cell shows, or None for a blank."""
        if position.mine >> cell & 1:
            return position.side
        return 1 - position.side if position.theirs >> cell & 1 else None

    def pushed(self, path: MovePath) -> range:
        """Return the cells whose cubes a move shifts. The range's step is the shift."""
        step = 1 if path.take // self.size == path.put // self.size else self.size
        return range(path.put, path.take, step if path.take > path.put else -step)

    def cells_of(self, board: int) -> list[int]:
        return [cell for cell in range(self.cells) if board >> cell & 1]

    def _clear(self, blocked: Bits, move: Bits) -> Bits:
        return blocked & self._take[move] == 0

    @cached_property
    def _finishing(self) -> Finishing:
        return Finishing(self, self.paths)

    @cached_property
    def _lines_through(self) -> BitLookup:
        """Return a lookup from some cells to one bit for each line that crosses any of them."""
        crossed = np.array(self.lines) >> np.arange(self.cells)[:, None] & 1
        return BitLookup((crossed @ (1 << np.arange(len(self.lines)))).astype(np.uint16))

    @cached_property
    def _menus(self) -> _Menus:
        # A menu's number has one binary digit for each cell that moves start from.
        starts = self.cells_of(self.starts)
        digits = np.zeros(self.cells, np.int64)
        digits[starts] = 1 << np.arange(len(starts))
        blocked = BitLookup(1 << np.array(starts, np.uint32))(np.arange(1 << len(starts)))
        legal = self._clear(blocked[:, None], self.moves)
        moves = np.argsort(~legal, axis=1, kind="stable")
        return _Menus(BitLookup(digits), legal.sum(axis=1, dtype=np.uint8), moves.astype(np.uint8))
