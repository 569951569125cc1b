"""The rules the slow and obvious way, on lists of cells. It shares nothing with the product."""

from typing import NamedTuple


class Board(NamedTuple):
    rows: tuple[str, ...]
    side: str
    slides: bool

    def __str__(self):
        return f"{'/'.join(self.rows)} {self.side}"


def read(text, slides=True):
    rows, side = text.split()
    return Board(tuple(rows.split("/")), side, slides)


def empty(size, slides=True):
    return Board(("." * size,) * size, "X", slides)


def other(mark):
    return "O" if mark == "X" else "X"


def name(size, row, column):
    return f"{'abcde'[column]}{size - row}"


def place(size, cell):
    return size - int(cell[1]), "abcde".index(cell[0])


def moves(board):
    """The moves that the cubes allow, whether or not the game is over."""
    size, found = len(board.rows), []
    last = size - 1
    for row in range(size):
        for column in range(size):
            here, shown = name(size, row, column), board.rows[row][column]
            if not board.slides:
                found += [here] if shown == "." else []
            elif (row in (0, last) or column in (0, last)) and shown != other(board.side):
                ends = [(row, 0), (row, last), (0, column), (last, column)]
                found += [f"{here}-{name(size, *end)}" for end in ends if end != (row, column)]
    return found


def after(board, move):
    size, grid = len(board.rows), [list(row) for row in board.rows]
    (row, column), (to_row, to_column) = place(size, move[:2]), place(size, move[-2:])
    if row == to_row:
        del grid[row][column]
        grid[row].insert(to_column, board.side)
    else:
        cubes = [cells[column] for cells in grid]
        del cubes[row]
        cubes.insert(to_row, board.side)
        for cells, cube in zip(grid, cubes, strict=True):
            cells[column] = cube
    return Board(tuple("".join(cells) for cells in grid), other(board.side), board.slides)


def result(board):
    """X or O for the winner, "draw" or None, from the board alone."""
    rows = board.rows
    lines = [*rows, *("".join(column) for column in zip(*rows, strict=True))]
    lines += ["".join(row[at] for at, row in enumerate(order)) for order in (rows, rows[::-1])]
    for mark in (board.side, other(board.side)):
        if mark * len(rows) in lines:
            return mark
    return "draw" if not board.slides and not blanks(board) else None


def blanks(board):
    return "".join(board.rows).count(".")


def ending(history):
    """As `result` for the last of the boards, with the house rules for draws."""
    now = history[-1]
    quiet = len(history) > 100 and blanks(history[-101]) == blanks(now)
    return result(now) or ("draw" if history.count(now) >= 3 or quiet else None)


def image(board, move, symmetry, swap):
    """The board and the move under one of the eight symmetries, with the colours swapped or not."""
    size = len(board.rows)

    def goes_to(row, column):
        row, column = (column, row) if symmetry & 4 else (row, column)
        return (
            size - 1 - row if symmetry & 2 else row,
            size - 1 - column if symmetry & 1 else column,
        )

    paint = str.maketrans("XO", "OX" if swap else "XO")
    cells = {
        goes_to(row, column): board.rows[row][column]
        for row in range(size)
        for column in range(size)
    }
    rows = tuple(
        "".join(cells[row, at] for at in range(size)).translate(paint) for row in range(size)
    )
    moved = "-".join(name(size, *goes_to(*place(size, cell))) for cell in move.split("-"))
    return Board(rows, board.side.translate(paint), board.slides), moved
