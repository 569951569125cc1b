"""A slow and obvious version of the rules for four."""

CELLS = [(row, column) for row in range(5) for column in range(5)]
LINES = [
    [cell for cell in CELLS if test(*cell)]
    for test in (lambda r, c: r == c, lambda r, c: r + c == 4)
]
LINES += [[cell for cell in CELLS if cell[axis] == at] for axis in (0, 1) for at in range(5)]


def name_of(row, column):
    return f"{'abcde'[column]}{5 - row}"


def oracle_moves(position, first_round):
    """Each legal move, and the position after it."""
    rows, seat = position.split()
    grid, after, moves = [list(row) for row in rows.split("/")], int(seat) % 4 + 1, {}
    free = (".",) if first_round else (".", seat)
    for row, column in CELLS:
        if (row in (0, 4) or column in (0, 4)) and grid[row][column] in free:
            for end in {(row, 0), (row, 4), (0, column), (4, column)} - {(row, column)}:
                line = [
                    cell
                    for cell in CELLS
                    if (cell[0] == row if end[0] == row else cell[1] == column)
                ]
                for suffix, dot in (("", seat), ("p", str((int(seat) + 1) % 4 + 1))):
                    cubes, new = (
                        [grid[r][c] for r, c in line if (r, c) != (row, column)],
                        [list(one) for one in grid],
                    )
                    for (r, c), cube in zip(
                        line, [dot, *cubes] if end == line[0] else [*cubes, dot], strict=True
                    ):
                        new[r][c] = cube
                    moves[f"{name_of(row, column)}-{name_of(*end)}{suffix}"] = (
                        f"{'/'.join(map(''.join, new))} {after}"
                    )
    return moves or {"pass": f"{rows} {after}"}


def oracle_winner(position):
    rows, seat = position[:-2].split("/"), int(position[-1])
    for side in ((seat - 1) % 2, seat % 2):  # the side that did not just move comes first
        if any(all(rows[r][c] in ("13", "24")[side] for r, c in line) for line in LINES):
            return side
    return None
