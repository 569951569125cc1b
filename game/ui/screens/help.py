"""How to play: pictures first, then the finer rules, then the keys."""

from functools import partial
from types import SimpleNamespace
from typing import Final

from ...coach.facts import standing_line
from ...rules import DEFAULT_GAME, GAMES, parse_move, parse_position
from ...text.translation import phrases, tr
from ..blocks import Block, column, fixed, line, paragraph, place_middle, place_top, row
from ..board import art, painter
from ..context import Ui
from ..keys import COMMAND_NAME
from ..layout import Area
from ..metrics import Space
from ..theme import DISPLAY, GOLD, LARGE, RED, SPEECH, STRONG, TITLE
from ..widgets.dialogs import dialog
from ..widgets.forms import segmented_block
from ..widgets.scroll import scrolling

_WIDTH: Final = 900
_PAGE_HEIGHT: Final = 540  # the same for every page, so that the tabs stay where they are
_BOARD_SHARE: Final = 0.56  # of a picture's width
_KEY_SHARES: Final = (2, 5)  # of the width, for a key and for what it does
_RING_WIDTH: Final = 0.1  # of a cube
_ARROW_SIZE: Final = 1.5
_PAGES: Final = phrases({"pictures": "How to play", "more": "More rules", "keys": "Keys"})
_KEYS: Final = phrases(
    (
        ("Arrows, Enter", "choose a cube, then an end"),
        ("Esc", "put the cube back"),
        ("{command}+Z, {command}+Y", "undo, redo"),
        ("{command}+N", "new game"),
        ("Page Up, Page Down", "a harder or an easier opponent"),
        ("H, R", "hint, analyse"),
        ("T", "type a move"),
        ("{command}+O, {command}+S", "open, save"),
        ("{command}+C, {command}+V", "copy the game, paste one"),
        ("P", "pause a computer, or the clock"),
        ("V", "a trained opponent's values"),
        ("M", "mute"),
        ("Tab", "the next control"),
        ("F1, F11", "this page, full screen"),
    )
)
# A position, the cell to ring, the move whose arrow is shown, and the words.
# With no cell, the finished line is ringed.
_PICTURES: Final = phrases(
    (
        (
            "X..O./...../OXO../...../..X.. X",
            14,
            "",
            "Take a blank cube from the edge, or one of yours.",
        ),
        (
            "X..O./...../XOXO./...../..X.. O",
            10,
            "e3-a3",
            "It turns to your mark. Push it back in from another end.",
        ),
        ("O..O./.O.O./XXXXX/..O../..X.. O", None, "", "Five in a row, a column or a diagonal win."),
        (
            "XXXXX/OOOOO/...../...../..... O",
            None,
            "",
            "But if your push makes their line, you lose.",
        ),
    )
)
_RULES: Final = phrases(
    (
        (
            "Where it goes in",
            "At an end of its own row or column, but never back where it was. "
            "The cubes between slide along.",
        ),
        (
            "Both lines at once",
            "If your push completes the other player's line you lose, "
            "even if it completes yours too.",
        ),
        (
            "House rules",
            "The published game has no draw. Here it is drawn when a position comes up "
            "a third time, or when "
            "each player has made 50 moves in a row without a blank being turned.",
        ),
        (
            "Strategy",
            "Take blanks while you can: every one is a cube for good. Aim for the middle, where "
            "cubes cannot be taken. Before each move, look for the other side's fours.",
        ),
        (
            "Quixo for four",
            "Partners sit opposite. Take a blank cube, or one whose dot points at you, "
            "and point its dot at yourself or your partner. If you can take none, you pass. "
            "In the first round, take only a blank cube.",
        ),
        ("Mini Quixo", "The same game with nine cubes. Three in a line win."),
        (
            "Tic-tac-toe",
            "Take turns to mark an empty square. Three in a line win; a full board is a draw.",
        ),
    )
)


def open_help(ui: Ui) -> None:
    ui.open(_draw_help, "help")


def _draw_help(ui: Ui) -> None:
    state = ui.keep("help:page", lambda: SimpleNamespace(page="pictures"))
    labels = {name: tr(label) for name, label in _PAGES.items()}
    tabs = segmented_block(ui, "help", labels, state.page, partial(setattr, state, "page"), STRONG)
    pages = {"pictures": _pictures, "more": _rules, "keys": _keys}

    def draw_page(area: Area) -> None:
        with scrolling(ui, f"help:{state.page}:text", area, by_keys=True) as rows:
            place_top(rows, pages[state.page](ui))

    dialog(ui, tabs, fixed(_PAGE_HEIGHT, draw_page), _WIDTH)


def _pictures(ui: Ui) -> Block:
    height = (_PAGE_HEIGHT - Space.LARGE) / 2
    steps = [fixed(height, partial(_draw_picture, ui, index)) for index in range(len(_PICTURES))]
    return column([row(pair, gap=Space.WIDE) for pair in (steps[:2], steps[2:])], Space.LARGE)


def _draw_picture(ui: Ui, index: int, area: Area) -> None:
    text, ringed, move, words = _PICTURES[index]
    rules = GAMES[DEFAULT_GAME]
    position = parse_position(rules, text)
    place = area.cut_left(min(area.h, area.w * _BOARD_SHARE), Space.LARGE)
    geometry = painter.draw_small_board(ui, place, rules, position)
    five = standing_line(rules, position)
    ring = art.outline(geometry.pixels, RED if five & position.mine else GOLD, _RING_WIDTH)
    for cell in rules.cells_of(five) if ringed is None else [ringed]:
        ui.stamp(ring, geometry.centre(cell))
    if move:
        painter.draw_arrow(ui, geometry, parse_move(rules, rules.start, move), GOLD, _ARROW_SIZE)
    number = line(ui, str(index + 1), DISPLAY, ui.theme.accent)
    place_middle(area, column([number, paragraph(ui, tr(words), SPEECH)], 0), area.w)


def _rules(ui: Ui) -> Block:
    sections = [
        column([line(ui, tr(name), TITLE), paragraph(ui, tr(words), LARGE, ui.theme.muted)], 0)
        for name, words in _RULES
    ]
    return column(sections, Space.LARGE)


def _keys(ui: Ui) -> Block:
    rows = [
        row(
            [
                line(ui, tr(keys, command=COMMAND_NAME), TITLE),
                line(ui, tr(meaning), LARGE, ui.theme.muted),
            ],
            _KEY_SHARES,
        )
        for keys, meaning in _KEYS
    ]
    return column(rows, Space.MEDIUM)
