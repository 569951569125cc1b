"""A board on the screen: the game, the hand and the motion in one picture."""

from functools import partial
from typing import Final

from ...formats.schemas import Preferences
from ...rules import MARKS
from ..context import Ui
from ..controls import Control
from ..keys import DIRECTIONS, Key
from ..layout import Area, around
from ..sound import Sounds
from ..theme import ANIMATIONS, BODY, STRONG
from . import art, painter
from .aids import draw_suggestion
from .geometry import Geometry, before_entry
from .hand import Hand
from .model import Playable, choosable
from .motion import HeadStart, Motion, Piece, push_row, steps_between

BOARD: Final = "board"
_PREVIEW: Final = 0.4  # how far the row gives way under an arrow that is pointed at
_OUT_OF_REACH: Final = 0.78  # the light on a cube that cannot be taken
_BESIDE_THE_LINE: Final = 0.62


class BoardView:
    """Draws a game, animates its moves and takes a person's."""

    def __init__(self, model: Playable, preferences: Preferences, sounds: Sounds) -> None:
        self._preferences, self._sounds = preferences, sounds
        self.hand = Hand(model, sounds.play)
        self.motion = Motion(model.game.rules, model.game.position, sounds.play)
        self.geometry = Geometry(model.game.rules, Area(0, 0, 1, 1), 1)
        self._head_start: HeadStart | None = None
        self._shown = model.game.node

    @property
    def model(self) -> Playable:
        return self.hand.model

    @property
    def busy(self) -> bool:
        """Whether the picture has yet to catch up with the game."""
        return self.motion.busy or self._shown is not self.model.game.node

    def _follow(self) -> None:
        game = self.model.game
        if game.node is self._shown:
            return
        steps, self._shown = steps_between(self._shown, game.node), game.node
        if game.rules is not self.motion.rules:
            self.motion = Motion(game.rules, game.position, self._sounds.play)
        in_hand = len(steps) == 1 and not steps[0].backwards and steps[0].move in self.hand.moves
        self.motion.follow(steps, game.position, self._head_start if in_hand else None)
        self.hand.let_go()

    def update(self, seconds: float, pace: float = 1) -> bool:
        """Move the picture on, and say whether it changed. `pace` scales the length of a slide."""
        moving = self.busy
        self._follow()
        self.motion.advance(seconds, ANIMATIONS[self._preferences.animation] * pace)
        if self.hand.picked is not None and self.model.refusal():
            self.hand.let_go()
        return moving

    def key(self, ui: Ui, key: Key) -> bool:
        """A key that no control wanted."""
        if key.name not in DIRECTIONS and not key.activates:
            return self.hand.key(key)
        ui.controls.focus(BOARD)
        ui.controls.by_keyboard = True
        return True

    def instruction(self, ui: Ui) -> str:
        game, by_keys = self.model.game, ui.has_focus(BOARD)
        if self.model.refusal():
            return ""
        if not game.rules.slides:
            by_mouse = "Click an empty square. Three in a line wins."
            return "Arrow keys move; Enter marks the square." if by_keys else by_mouse
        if self.hand.picked is not None:
            if by_keys:
                return "Arrow keys choose an end; Enter pushes it in. Esc puts it back."
            return "Click an arrow, or drag the cube there. Esc puts it back."
        if by_keys:
            return "Arrow keys move; Enter takes the cube."
        goal = "Five" if game.rules.size == 5 else "Three"
        return f"Take a bright cube from the edge. {goal} {MARKS[game.position.side]}s in a line win."

    def draw_prompt(self, ui: Ui, line: Area, words: str, advice: bool = False) -> None:
        """The reason for a refusal comes before anything else."""
        theme, complaint = ui.theme, self.hand.complaint
        words, style = complaint or words, STRONG if complaint or advice else BODY
        colour = theme.bad if complaint else theme.good if advice else theme.muted
        place = around(line.center, line.w, ui.paragraph_height(words, line.w, style))
        ui.paragraph(words, place, style, colour, "centre")

    def draw(self, ui: Ui, area: Area, suggested: int | None = None) -> None:
        self._follow()
        hand, game = self.hand, self.model.game
        hand.suggested = suggested
        self.geometry = geometry = Geometry(game.rules, area, ui.scale)
        press, drag, release = (partial(handle, geometry) for handle in (hand.press, hand.drag, hand.release))
        pointed_at = ui.add(Control(BOARD, area, press=press, drag=drag, release=release, key=hand.key))
        pointer = ui.controls.pointer if pointed_at and not ui.controls.by_keyboard else None
        if not ui.controls.by_keyboard:
            hand.hover(geometry, pointer)
        if hand.picked is not None:
            self.motion.finish()

        pieces, at_rest, takeable = self.motion.pieces(), not self.motion.busy, choosable(self.model)
        hovered = geometry.cell_at(pointer) if pointer else None
        if at_rest:
            self._pose(ui, pieces, hovered if hovered in takeable else None)
        painter.draw_tray(ui, geometry)
        held = None if hand.picked is None else pieces[hand.picked]
        if at_rest and hand.aim is not None:
            ghost = art.faded(art.cube(geometry.pixels, game.position.side), 0.8)
            ui.stamp(
                ghost, geometry.spot(before_entry(game.rules, game.rules.paths[hand.aim], 1 - self._push))
            )
        lights = self._lights(takeable)
        for cell, piece in sorted(enumerate(pieces), key=lambda item: item[1].lift):
            painter.draw_piece(ui, geometry, piece, ui.ease(("light", piece.cube), lights[cell], 0.1))
        if at_rest:
            self._draw_marks(ui, pieces, hovered if hovered in takeable else None)
        if at_rest and suggested is not None and not held:
            draw_suggestion(ui, geometry, suggested)
        if held:
            painter.draw_outline(ui, geometry, held, art.ON_BOARD.accent)
        elif ui.has_focus(BOARD):
            painter.draw_outline(ui, geometry, pieces[hand.cursor], art.ON_BOARD.text, 0.05)
        for move in hand.moves:
            colour = ui.theme.good if move == suggested else None
            painter.draw_arrow(ui, geometry, move, move in (hand.aim, suggested), colour)

    @property
    def _push(self) -> float:
        return self._head_start.push if self._head_start else 0.0

    def _lights(self, takeable: set[int]) -> list[float]:
        game = self.model.game
        rules, outcome = game.rules, game.outcome
        if self.motion.busy:
            return [1.0] * rules.cells
        if outcome and outcome.lines:
            lit = {cell for line in outcome.lines for cell in rules.cells_of(line)}
            return [1 if cell in lit else _BESIDE_THE_LINE for cell in range(rules.cells)]
        marking = rules.slides and takeable
        return [_OUT_OF_REACH if marking and cell not in takeable else 1 for cell in range(rules.cells)]

    def _pose(self, ui: Ui, pieces: list[Piece], hovered: int | None) -> None:
        """Show what the hand is doing."""
        hand, rules = self.hand, self.model.game.rules
        self._head_start = None
        if not rules.slides:
            return
        for cell, piece in enumerate(pieces):
            piece.lift = ui.ease(("lift", cell), 1 if cell == hand.picked else 0.3 * (cell == hovered), 0.045)
        pushes = {move: ui.ease(("push", move), _PREVIEW * (move == hand.aim), 0.07) for move in hand.moves}
        for move, push in pushes.items():
            push_row(rules, pieces, rules.paths[move], push)
        if hand.picked is not None:
            held = pieces[hand.picked]
            x, y = (
                ui.ease(("held", hand.picked, axis), at, 0.025)
                for axis, at in enumerate(hand.carried_to or held.place)
            )
            held.place, held.lift = (x, y), held.lift + 0.001  # above its neighbours from the first frame
            self._head_start = HeadStart(held.place, 0 if hand.aim is None else pushes[hand.aim])

    def _draw_marks(self, ui: Ui, pieces: list[Piece], hovered: int | None) -> None:
        game, geometry = self.model.game, self.geometry
        rules, outcome = game.rules, game.outcome
        if game.ply and self.hand.picked is None:
            move = game.node.move
            painter.draw_last_move(ui, geometry, pieces[rules.paths[move].put], move)
        painter.draw_lines(ui, geometry, pieces, outcome.lines if outcome else ())
        if hovered is not None and not rules.slides:
            ui.stamp(art.faded(art.mark(geometry.pixels, game.position.side), 0.3), geometry.centre(hovered))
