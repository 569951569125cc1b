"""One picture of a move that went wrong, with the character's words and another try."""

from collections.abc import Callable
from functools import partial
from typing import Final

from ....app.services import Services
from ....coach.moods import Mood
from ....coach.reasons import Fault
from ....coach.teaching import Demonstration
from ....text.translation import tr
from ...blocks import Block, column, paragraph, place_top
from ...board.aids import draw_cells
from ...board.arrows import draw_move_arrow
from ...board.view import BoardView
from ...context import Ui
from ...faces import draw_face
from ...layout import Area
from ...metrics import Height, Space
from ...routes import Go
from ...theme import BUTTON, GOLD, HEADLINE, RED, SPEECH, STRONG
from ...widgets.chapter import chapter_link
from ...widgets.forms import button_block, button_row
from .cards import is_wide, pictured
from .opponent import bubble

_PAUSE: Final = 0.7  # seconds before each move that is played out
_LARGE_FACE: Final = 88
_SMALL_FACE: Final = 60
_ARROW_SIZE: Final = 0.8


class CorrectionView:
    """Borrows the Play screen's board for as long as the teacher has a correction."""

    def __init__(self, services: Services, go: Go, board: BoardView) -> None:
        self._services = services
        self._go = go
        self._board = board
        self.shown: Demonstration | None = None
        self._still = 0.0  # seconds since the board came to rest

    def follow(self) -> None:
        """Give the board the correction once the move has landed, or give it the game back."""
        correction = self._services.teacher.correction
        session = self._services.sessions.current
        if self.shown and self.shown.correction is not correction:
            self.shown = None
        if correction and not (self.shown or self._board.busy):
            self.shown = Demonstration(session.game.rules, correction)
            self._still = 0.0
        self._board.hand.model = self.shown or session

    def update(self, seconds: float) -> bool:
        """Play the next move when it is due, and return whether any is still to come."""
        before = self.shown
        self.follow()
        if not (self.shown and self.shown.waiting):
            return self.shown is not before
        self._still = 0.0 if self._board.busy else self._still + seconds
        if self._still > _PAUSE:
            self.shown.step()
        return True

    def draw_picture(self, ui: Ui, shown: Demonstration) -> None:
        if shown.waiting or self._board.busy:
            return
        mistake = shown.correction.mistake
        geometry = self._board.geometry
        if mistake.fault is not Fault.MISSES_WIN:
            draw_cells(ui, geometry, mistake.cells, RED)
        elif self._services.sessions.current.game.outcome:
            draw_cells(ui, geometry, mistake.cells, GOLD)  # in mid-game it would give the win away
        for move in shown.arrows:
            draw_move_arrow(ui, geometry, move, RED, _ARROW_SIZE)

    def draw_words(self, ui: Ui, side: Area, shown: Demonstration) -> None:
        """Draw the character and what it says, and cut them off the top of the side."""
        session = self._services.sessions.current
        wide = is_wide(side)
        headline = tr("It went wrong here") if session.game.outcome else tr("Wait a moment!")
        words = shown.correction.words(session.game.rules)
        ui.announce("correction", f"{headline} {words}", shown.correction.node)
        size = _LARGE_FACE if wide else _SMALL_FACE
        looks_at = self._board.geometry.frame.center
        face = partial(draw_face, ui, player=session.opponent, mood=Mood.CALM, watching=looks_at)
        content = [
            pictured(size, face, paragraph(ui, headline, HEADLINE if wide else BUTTON)),
            bubble(ui, words, SPEECH if wide else STRONG, side.x + size / 2),
            chapter_link(ui, self._go, shown.correction.mistake.idea),
        ]
        place_top(side, column(content, Space.MEDIUM), Space.MEDIUM)

    def buttons(self, ui: Ui, shown: Demonstration, analyse: Callable[[int], None]) -> Block:
        """Return the buttons. `analyse` opens the analysis after that many plies."""
        teacher = self._services.teacher
        button = partial(button_block, ui, height=Height.BUTTON)
        again = button("try again", tr("Try that move again"), teacher.try_again, True)
        if not self._services.sessions.current.game.outcome:
            return column([again, button("play on", tr("Keep my move"), teacher.dismiss)])
        back = button("correction:back", tr("Back"), teacher.dismiss)
        more = button(
            "correction:analyse", tr("Analyse"), partial(analyse, shown.correction.node.ply)
        )
        return column([again, button_row(back, more)])
