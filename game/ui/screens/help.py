"""How to play: pictures first, then the finer rules, then the keys."""

from functools import partial
from typing import Final

from ...bridge import Position
from ...rules import GAMES, parse_move, parse_position
from ...text.translation import phrases, tr
from ..board import art, painter
from ..context import Ui
from ..keys import COMMAND_NAME
from ..layout import Area
from ..theme import DISPLAY, GOLD, LARGE, RED, SPEECH, STRONG, TITLE
from ..widgets.buttons import segmented
from ..widgets.popups import dialog
from ..widgets.scroll import scrolling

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
            "At an end of its own row or column, but never back where it was. The cubes between slide along.",
        ),
        (
            "Both lines at once",
            "If your push completes the other player's line you lose, even if it completes yours too.",
        ),
        (
            "House rules",
            "The published game has no draw. Here it is drawn when a position comes up a third time, or when "
            "each player has made 50 moves in a row without a blank being turned.",
        ),
        (
            "Strategy",
            "Take blanks while you can: every one is a cube for good. Aim for the middle, where "
            "cubes cannot be "
            "taken. Before each move, look for the other side's fours.",
        ),
        (
            "Quixo for four",
            "Partners sit opposite. Take a blank cube, or one whose dot points at you, and point its dot at "
            "yourself or your partner. If you can take none, you pass. "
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
    area = dialog(ui, "", 900, 640)
    page = ui.keep("help:page", lambda: ["pictures"])
    tabs = {name: tr(label) for name, label in _PAGES.items()}
    segmented(
        ui,
        "help",
        Area(area.x, area.y - 48, min(560, area.w - 50), 40),
        tabs,
        page[0],
        partial(page.__setitem__, 0),
        STRONG,
    )
    area.cut_top(10)
    {"pictures": _draw_pictures, "more": _draw_rules, "keys": _draw_keys}[page[0]](ui, area)


def _draw_pictures(ui: Ui, area: Area) -> None:
    rules = GAMES["quixo"]
    height = area.h / 2 - 8
    places = [place for _ in range(2) for place in area.cut_top(height, 16).columns(2, 24)]
    for number, ((text, ringed, move, words), place) in enumerate(
        zip(_PICTURES, places, strict=True), 1
    ):
        position = parse_position(rules, text)
        geometry = painter.draw_small_board(
            ui, place.cut_left(min(place.h, place.w * 0.56), 16), rules, position
        )
        line = next(iter(rules.lines_in(position.mine) or rules.lines_in(position.theirs)), 0)
        for cell in rules.cells_of(line) if ringed is None else [ringed]:
            ui.stamp(
                art.outline(geometry.pixels, RED if line & position.mine else GOLD, 0.1),
                geometry.centre(cell),
            )
        if move:
            painter.draw_arrow(ui, geometry, parse_move(rules, Position(), move), GOLD, 1.5)
        place = place.middle(place.w, 44 + ui.paragraph_height(tr(words), place.w, SPEECH))
        ui.text(str(number), place.cut_top(44), DISPLAY, ui.theme.accent)
        ui.paragraph(tr(words), place, SPEECH)


def _draw_rules(ui: Ui, area: Area) -> None:
    with scrolling(ui, "help:rules", area, by_keys=True) as rows:
        for name, words in _RULES:
            ui.text(tr(name), rows.cut_top(28), TITLE)
            ui.paragraph(tr(words), rows, LARGE, ui.theme.muted)
            rows.cut_top(16)


def _draw_keys(ui: Ui, area: Area) -> None:
    for keys, meaning in _KEYS:
        line = area.cut_top(38)
        ui.text(tr(keys, command=COMMAND_NAME), line.cut_left(240), TITLE)
        ui.text(tr(meaning), line, LARGE, ui.theme.muted)
