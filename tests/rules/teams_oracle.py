"""A slow and obvious version of the rules for four."""

CELLS = [(row, column) for row in range(5) for column in range(5)]
LINES = [
    [cell for cell in CELLS if test(*cell)]
    for test in (lambda r, c: r == c, lambda r, c: r + c == 4)
]
LINES += [[cell for cell in CELLS if cell[axis] == at] for axis in (0, 1) for at in range(5)]


def name_of(row, column):
    return f"{'abcde'[column]}{5 - row}"


def pushed_in(grid, taken, end, dot):
    """Return the rows after a cube is taken and pushed in at that end, with that dot."""
    axis = 0 if end[0] == taken[0] else 1
    line = [cell for cell in CELLS if cell[axis] == taken[axis]]
    others = [grid[row][column] for row, column in line if (row, column) != taken]
    cubes = [dot, *others] if end == line[0] else [*others, dot]
    new = [list(row) for row in grid]
    for (row, column), cube in zip(line, cubes, strict=True):
        new[row][column] = cube
    return "/".join(map("".join, new))


def oracle_moves(position, first_round):
    """Return each legal move, with the position after it."""
    rows, seat = position.split()
    grid = rows.split("/")
    next_seat = int(seat) % 4 + 1
    partner = str(next_seat % 4 + 1)
    free = (".",) if first_round else (".", seat)
    moves = {}
    for row, column in CELLS:
        if (row in (0, 4) or column in (0, 4)) and grid[row][column] in free:
            for end in {(row, 0), (row, 4), (0, column), (4, column)} - {(row, column)}:
                for suffix, dot in (("", seat), ("p", partner)):
                    move = f"{name_of(row, column)}-{name_of(*end)}{suffix}"
                    moves[move] = f"{pushed_in(grid, (row, column), end, dot)} {next_seat}"
    return moves or {"pass": f"{rows} {next_seat}"}


def oracle_winner(position):
    rows = position[:-2].split("/")
    seat = int(position[-1])
    for side in ((seat - 1) % 2, seat % 2):  # the side that did not just move comes first
        if any(all(rows[r][c] in ("13", "24")[side] for r, c in line) for line in LINES):
            return side
    return None
