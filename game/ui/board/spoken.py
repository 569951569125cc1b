"""The board in words, for a screen reader."""

from functools import partial

from ...bridge import Position
from ...rules.game import Game
from ...rules.grid import GridRules
from ...rules.notation import MARKS, cell_name, move_name
from ...text.results import line_name
from ...text.translation import phrases, tr
from ..controls import Part
from ..layout import around
from .geometry import Geometry
from .hand import Hand
from .model import choosable


def cube_words(rules: GridRules, position: Position, cell: int) -> str:
    holder = rules.holder(position, cell)
    if holder is None:
        return tr("blank")
    mark = MARKS[rules.side_of(holder)]
    if rules.has_partners:
        return tr("{mark} of player {number}", mark=mark, number=holder + 1)
    return mark


def last_move_words(game: Game) -> str:
    if not game.node.parent:
        return ""
    who = game.rules.marks[game.rules.seat(game.node.parent.position)]
    return tr("{name} played {move}.", name=who, move=move_name(game.rules, game.node.move))


def board_parts(hand: Hand, geometry: Geometry) -> list[Part]:
    """Return a grid of cells, the ends open to the cube in hand, and each line in words."""
    game = hand.model.game
    free = choosable(hand.model)
    rules = game.rules

    def line_words(line: int) -> str:
        cubes = ", ".join(cube_words(rules, game.position, cell) for cell in rules.cells_of(line))
        return f"{line_name(rules, line)}: {cubes}"

    def cell_part(cell: int) -> Part:
        words = phrases("{cell}, {cube}, can be chosen" if cell in free else "{cell}, {cube}")
        name = tr(words, cell=cell_name(rules, cell), cube=cube_words(rules, game.position, cell))
        area = around(geometry.centre(cell), geometry.pitch)
        focused = cell == hand.cursor and hand.aim is None
        return Part(
            f"cell:{cell}",
            "cell",
            name,
            area,
            partial(hand.choose, cell),
            cell == hand.picked,
            focused=focused,
        )

    rows = tuple(
        Part(
            f"row:{line}",
            "row",
            line_words(line),
            geometry.cubes,
            children=tuple(map(cell_part, rules.cells_of(line))),
        )
        for line in rules.lines[: rules.size]
    )
    ends = (
        Part(
            f"push:{move}",
            "button",
            tr("Play {move}", move=move_name(rules, move)),
            around(geometry.arrow(move), geometry.rim),
            partial(hand.play, move),
            focused=move == hand.aim,
        )
        for move in hand.moves
    )
    lines = (
        Part(f"line:{line}", "label", line_words(line), geometry.cubes)
        for line in rules.lines[rules.size :]
    )
    return [Part("board", "grid", tr("Board"), geometry.cubes, children=rows), *ends, *lines]
