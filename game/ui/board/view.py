"""A board on the screen: the game, the hand and the motion in one picture."""

import math
from collections.abc import Container
from functools import partial
from typing import Final

from ...formats.schemas import Preferences
from ...rules import move_name
from ...text.translation import tr
from ..context import Ui
from ..controls import Control
from ..keys import DIRECTIONS, Key
from ..layout import Area
from ..metrics import Space
from ..sound import Sounds
from ..theme import ANIMATIONS, BODY, CREAM, GOLD, GREEN, RED, STRONG
from . import art, painter
from .aids import draw_suggestion
from .celebration import Celebration
from .geometry import Geometry, place_of, push_of
from .hand import Hand
from .model import Playable, cells_to_place, choosable, own_position, refusal
from .motion import HALF_TURN, HeadStart, Motion, Piece, push_row, steps_between
from .spoken import board_parts, last_move_words

BOARD: Final = "board"
_HOVER_LIFT: Final = 0.4  # as a share of how far a picked cube rises
_PREMOVE: Final = (96, 190, 255)
_PREVIEW: Final = 0.3  # how far the row gives way under an arrow that is pointed at


class BoardView:
    """Draws a game, animates its moves and takes a person's."""

    def __init__(self, model: Playable, preferences: Preferences, sounds: Sounds) -> None:
        self._preferences = preferences
        self._sounds = sounds
        self.hand = Hand(model, sounds.play)
        self.motion = Motion(model.game.rules, model.game.position, sounds.play)
        self.geometry = Geometry(model.game.rules, Area(0, 0, 1, 1), 1)
        self.celebration: Celebration | None = None
        self.cheers_for: Container[int | None] = ()  # the winners to celebrate; None is a draw
        self.swapped = False  # as in `art.ink`
        self.woods: art.Woods = (None, None)
        self.coordinates = True
        self._head_start: HeadStart | None = None
        self._shown = model.game.node
        # The ending was reached just now, and not opened or stepped back to.
        self._ending_due = False

    @property
    def model(self) -> Playable:
        return self.hand.model

    @property
    def busy(self) -> bool:
        """Return whether the picture has yet to catch up with the game."""
        return self.motion.busy or self._shown is not self.model.game.node

    @property
    def ending_shown(self) -> bool:
        return self.celebration is not None and self.celebration.lit and not self.busy

    def celebrate(self) -> None:
        """Have the ending that the game has just reached played out, and not merely shown."""
        self._ending_due = True

    def show_last_move(self) -> None:
        """Slide the last move of a game that has just been put on the board."""
        self._shown = self.model.game.node.parent or self._shown

    def update(self, seconds: float, pace: float = 1) -> bool:
        """Move the picture on, and return whether it changed. `pace` scales a slide's length."""
        moving = self.busy
        slowness = ANIMATIONS[self._preferences.animation]
        self.hand.play_premove()
        self._follow()
        self.hand.age(seconds)
        self.motion.advance(seconds, slowness * pace)
        if self.hand.chosen and refusal(self.model):
            self.hand.let_go()
        return self._update_ending(seconds if slowness else math.inf) or moving

    def key(self, ui: Ui, key: Key) -> bool:
        """Act on a key that no control wanted, and return whether it was used."""
        if key.name not in DIRECTIONS and not key.activates:
            return self.hand.key(key)
        ui.controls.focus(BOARD)
        ui.controls.by_keyboard = True
        return True

    def instruction(self, ui: Ui) -> str:
        """Return what the person can do next, or "" if they cannot move."""
        by_keys = ui.has_focus(BOARD)
        hand = self.hand
        if hand.premove is not None:
            move = move_name(hand.rules, hand.premove)
            return tr("You will play {move}. A click or Esc cancels it.", move=move)
        if refusal(self.model):
            return ""
        if not hand.rules.slides:
            return (
                tr("Arrow keys move; Enter marks the square.")
                if by_keys
                else tr("Click an empty square.")
            )
        if hand.picked is None:
            return (
                tr("Arrow keys move; Enter takes the cube.")
                if by_keys
                else tr("Take a cube from the edge.")
            )
        if hand.rules.has_partners and not hand.carried_to:
            if hand.to_partner:
                return tr(
                    "The dot points at your partner. "
                    "Push it in, or click the cube or Space to turn it."
                )
            return tr("The dot points at you. Push it in, or click the cube or Space to turn it.")
        if by_keys:
            return tr("Arrow keys choose an end; Enter pushes it in.")
        if hand.carried_to:
            return tr("Carry it to an arrow.") if hand.aim is None else tr("Let go to push it in.")
        return tr("Click an arrow to push it in.")

    def draw_prompt(self, ui: Ui, rows: Area, words: str = "") -> None:
        """Draw why a move was refused, or else the words, and cut their lines off the area."""
        complaint = self.hand.complaint
        ui.paragraph(
            complaint or words,
            rows,
            STRONG if complaint else BODY,
            ui.theme.bad if complaint else ui.theme.muted,
        )

    def draw(self, ui: Ui, area: Area, suggested: int | None = None, margin: float = 0) -> None:
        """Draw the board and register it as a control. `margin` is as in `Geometry`."""
        self._follow()
        hand = self.hand
        game = self.model.game
        hand.suggested = suggested
        self.geometry = Geometry(game.rules, area, ui.scale, margin, self.swapped)
        self.geometry.woods = self.woods
        pointed_cell = self._add_control(ui, area)
        if hand.picked is not None:
            self.motion.finish()
        pieces = self.motion.pieces()
        at_rest = not self.motion.busy
        takeable = choosable(self.model) if at_rest else set()
        hovered = pointed_cell if pointed_cell in takeable else None
        painter.draw_tray(ui, self.geometry)
        if game.rules.has_partners:
            to_move = None if game.outcome else game.rules.seat(game.position)
            painter.draw_seats(ui, self.geometry, to_move)
        if ui.listening:
            ui.announce("move", last_move_words(game), game.node)
            ui.announce("complaint", hand.complaint)
        if at_rest:
            self._pose(ui, pieces, hovered)
        self._draw_rim(ui, takeable)
        for piece in sorted(pieces, key=lambda piece: piece.lift):
            painter.draw_piece(ui, self.geometry, piece)
        if at_rest:
            self._draw_marks(ui, pieces, hovered)

    def _add_control(self, ui: Ui, area: Area) -> int | None:
        """Let the hand take input from the area, and return the cell under the pointer."""
        hand = self.hand
        control = Control(
            BOARD,
            area.inset(-Space.SMALL),
            press=partial(hand.press, self.geometry),
            drag=partial(hand.drag, self.geometry),
            release=partial(hand.release, self.geometry),
            key=hand.key,
            role="grid",
            parts=partial(board_parts, hand, self.geometry),
        )
        pointer = ui.controls.pointer if ui.add(control) else None
        if ui.controls.by_keyboard:
            return None
        hand.hover(self.geometry, pointer)
        return self.geometry.cell_at(pointer) if pointer else None

    def draw_confetti(self, ui: Ui) -> None:
        """Draw the confetti. Call this last, as it flies over whatever is beside the board."""
        if self.celebration:
            self.celebration.draw_confetti(ui, self.geometry.frame)

    def _follow(self) -> None:
        game = self.model.game
        if self.celebration and self.celebration.outcome is not game.outcome:
            self.celebration = None
        if game.node is self._shown:
            return
        steps = steps_between(game.rules, self._shown, game.node)
        self._shown = game.node
        if game.rules is not self.motion.rules:
            self.motion = Motion(game.rules, game.position, self._sounds.play)
        in_hand = len(steps) == 1 and not steps[0].backwards and steps[0].move in self.hand.moves
        self.motion.follow(steps, game.position, self._head_start if in_hand else None)
        self.hand.follow()

    def _update_ending(self, seconds: float) -> bool:
        game = self.model.game
        self._ending_due &= game.outcome is not None
        if not game.outcome or self.motion.busy:
            return False
        if self.celebration:
            going = self.celebration.busy
            self.celebration.advance(seconds)
            return going
        happy = game.outcome.winner in self.cheers_for
        self.celebration = Celebration(game.rules, game.outcome, happy, self._sounds.play)
        if not self._ending_due:
            self.celebration.skip()
        self._ending_due = False
        return True

    def _push_for(self, move: int) -> float:
        """Return how far the row gives way to the move. A cube carried against it nudges it."""
        hand = self.hand
        rules = self.model.game.rules
        if move != hand.aim:
            return 0
        if not hand.carried_to:
            return _PREVIEW
        x, y = place_of(rules, rules.paths[move].put)
        dx, dy = push_of(rules, rules.paths[move])
        outside = (x - hand.carried_to[0]) * dx + (y - hand.carried_to[1]) * dy
        return max(0.2, min(0.8, 1 - outside))

    def _pose(self, ui: Ui, pieces: list[Piece], hovered: int | None) -> None:
        """Show what the hand is doing."""
        hand = self.hand
        game = self.model.game
        self._head_start = None
        if game.rules.slides:
            lifts = {hovered: _HOVER_LIFT, hand.picked: 1.0}
            for cell, piece in enumerate(pieces):
                piece.lift = ui.ease(("lift", cell), lifts.get(cell, 0), 0.045)
        if self.celebration:
            self.celebration.pose(pieces)
        turned = ui.ease("turned", float(hand.picked is not None), 0.09)
        pushes = {move: ui.ease(("push", move), self._push_for(move), 0.07) for move in hand.moves}
        for move, push in pushes.items():
            push_row(game.rules, pieces, game.rules.paths[move], push)
        if hand.picked is not None:
            held = pieces[hand.picked]
            x, y = (
                ui.ease(("held", hand.picked, axis), at, 0.025)
                for axis, at in enumerate(hand.carried_to or held.place)
            )
            held.place = (x, y)
            held.lift += 0.001  # above its neighbours from the first frame
            if game.rules.has_partners:
                turn = ui.ease(("dot", hand.picked), HALF_TURN if hand.to_partner else 0, 0.09)
                held.dot = game.rules.seat(game.position) + turn
            if held.owner is None:
                held.owner = own_position(self.model).side
                held.marked = turned
            push = 0 if hand.aim is None else pushes[hand.aim]
            self._head_start = HeadStart(held.place, push, held.marked)

    def _draw_rim(self, ui: Ui, takeable: set[int]) -> None:
        hand = self.hand
        game = self.model.game
        last = game.node.move if game.ply and not self.motion.busy else None
        arrows = hand.moves or [
            move for move in (last, hand.suggested, hand.premove) if move is not None
        ]
        if self.coordinates:
            painter.draw_coordinates(ui, self.geometry, arrows)
        if game.rules.slides and hand.picked is None and not cells_to_place(self.model):
            painter.draw_takeable(ui, self.geometry, takeable)

    def _draw_marks(self, ui: Ui, pieces: list[Piece], hovered: int | None) -> None:
        hand = self.hand
        game = self.model.game
        geometry = self.geometry
        if self.celebration:
            self.celebration.draw_line(ui, geometry, pieces)
        if game.ply and hand.picked is None:
            moved = pieces[game.rules.paths[game.node.move].put]
            painter.draw_last_move(ui, geometry, moved, game.node.move)
        if hovered is not None and not game.rules.slides and pieces[hovered].owner is None:
            ghost = art.mark(geometry.pixels, own_position(self.model).side, 1, self.swapped)
            ui.stamp(art.faded(ghost, 0.3), geometry.centre(hovered))
        if hand.picked is None and hand.suggested is not None:
            draw_suggestion(ui, geometry, hand.suggested)
        if hand.premove is not None:
            draw_suggestion(ui, geometry, hand.premove, _PREMOVE)
        if hand.picked is None and ui.has_focus(BOARD):
            painter.draw_outline(ui, geometry, pieces[hand.cursor], CREAM, 0.06)
        elif hand.picked is not None and not hand.carried_to:
            painter.draw_outline(ui, geometry, pieces[hand.picked], GOLD)
        for move in hand.moves:
            if not (hand.carried_to and move == hand.aim):
                colour = {hand.suggested: GREEN, hand.warned: RED}.get(move, GOLD)
                painter.draw_arrow(ui, geometry, move, colour, 1.25 if move == hand.aim else 1)
