"""The rules and the keys."""

from typing import Final

from ....rules import GAMES, GridRules
from ...board import art
from ...context import Ui
from ...keys import COMMAND_NAME
from ...layout import Area
from ...theme import BODY, SMALL, SMALL_STRONG, STRONG
from ...widgets.buttons import heading
from ...widgets.popups import dialog
from ...widgets.scroll import scrolling

_KEYS: Final = (
    ("Arrows, Enter", "choose a cube, then an end"),
    ("Esc", "put the cube back"),
    (f"{COMMAND_NAME}+Z, {COMMAND_NAME}+Y", "undo, redo"),
    (f"{COMMAND_NAME}+N", "new game"),
    ("1 to 7", "difficulty"),
    ("P", "pause a computer"),
    ("H, R", "hint, review"),
    (f"{COMMAND_NAME}+C, {COMMAND_NAME}+V", "copy the game, paste one"),
    ("V", "a trained opponent's values"),
    ("M", "mute"),
    ("Tab", "the next control"),
    ("F1, F11", "this page, full screen"),
)
# A row before, during and after a move. A space is the gap, and an arrow is the push.
_PICTURES: Final = (
    (" OX.X.", "Take an edge cube that is blank or yours."),
    (">OX.X ", "Turn it to your mark, and bring it to another end of its row or column."),
    (" XOX.X", "Push it in. The other cubes slide along and close the gap."),
)


def _rules(rules: GridRules) -> tuple[tuple[str, str], ...]:
    return (
        (
            "Winning",
            "Fill a row, a column or a long diagonal with your mark: five cubes, or three in Mini Quixo.",
        ),
        (
            "Take care",
            "If your push completes the other player's line you lose, even if it completes yours too.",
        ),
        (
            "House rules",
            "The published game has no draw. Here it is drawn when a position comes up a third time, or when "
            f"each player has made {rules.quiet_limit // 2} moves in a row without a blank being turned.",
        ),
        (
            "Strategy",
            "Take blanks while you can: every one is a cube for good. Aim for the middle, where cubes "
            "cannot be taken. Before each move, look for the other side's fours, and for what your push "
            "brings next to them.",
        ),
        ("Tic-tac-toe", "Take turns to mark an empty square. Three in a line wins; a full board is a draw."),
    )


def _picture(ui: Ui, area: Area, row: str, ringed: int | None) -> None:
    pitch = min(36, area.w / len(row))
    pixels = ui.pixels(pitch)
    for index, letter in enumerate(row):
        centre = area.x + pitch * (index + 0.5), area.centery
        if letter != " ":
            ui.stamp(art.cube(pixels, {"X": 0, ">": 0, "O": 1}.get(letter), index), centre)
        if index == ringed:
            ui.stamp(art.outline(pixels, ui.theme.accent, 0.07), centre)


def draw_help(ui: Ui) -> None:
    muted = ui.theme.muted
    with scrolling(ui, "help", dialog(ui, "How to play Quixo", 820, 640), by_keys=True) as page:
        for (row, words), ringed in zip(_PICTURES, (5, 0, 1), strict=True):
            line = page.cut_top(44, 2)
            _picture(ui, line.cut_left(220, 20).inset(2, 0), row, ringed)
            ui.paragraph(words, line.middle(line.w, ui.paragraph_height(words, line.w)))
        page.cut_top(14)
        for title, words in _rules(GAMES["quixo"]):
            block = page.cut_top(ui.paragraph_height(words, page.w - 110), 10)
            ui.paragraph(title, block.cut_left(110), STRONG)
            ui.paragraph(words, block, BODY, muted)
        page.cut_top(8)
        heading(ui, page, "Keys")
        for first in range(0, len(_KEYS), 2):
            for (key, meaning), cell in zip(_KEYS[first:], page.cut_top(24).columns(2, 12), strict=False):
                ui.text(key, cell.cut_left(110).inset(2, 0), SMALL_STRONG)
                ui.text(meaning, cell, SMALL, muted)
