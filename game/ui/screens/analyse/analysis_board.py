"""The Analyse screen. It works on a copy, so the game on the Play screen is untouched."""

from dataclasses import replace
from functools import partial
from typing import Final

from ....app.services import Services
from ....bridge import Analysis
from ....coach.mistakes import Mistake
from ....coach.reasons import Fault
from ....coach.sandbox import Sandbox
from ....coach.study import Drill, Study
from ....formats.annotations import MOST_COMMENT
from ....rules.catalogue import DEFAULT_GAME, GAMES
from ....rules.game import Game, Node
from ....text.numbers import short_count
from ....text.results import ending
from ....text.translation import phrases, tr
from ... import clipboard
from ...blocks import Block, place_bottom, row
from ...board.aids import draw_cells, draw_results
from ...board.arrows import RANK_COLOURS, draw_best_moves, draw_move_arrow
from ...board.view import BOARD, BoardView
from ...context import Ui
from ...controls import Control
from ...keys import COMMAND_NAME, DIRECTIONS, Key
from ...layout import Area
from ...metrics import Height, Radius, Space
from ...routes import Go, Route
from ...theme import BODY, HEADLINE, RED, SMALL, STRONG
from ...widgets.buttons import button
from ...widgets.chapter import chapter_link
from ...widgets.field import field
from ...widgets.forms import button_block, button_row
from ...widgets.popups import Item, open_menu
from ...widgets.scroll import scrolling
from ..base import Screen
from ..pages import panel
from ..typed_move import ask_for_move
from .lead import draw_accuracy, lead_graph
from .lines import draw_lines, drill_words, position_words
from .tree import MoveTree

_SECONDS_PER_MOVE: Final = 1.3
_STEPPING_PACE: Final = 0.5  # of the time that a move's animation usually takes
_SIDE_SHARE: Final = 0.37  # of the width
_UPRIGHT_SIDE_HEIGHT: Final = 380
_GRAPH_SHARE: Final = 0.27  # of the height
_NOTE_LINES: Final = 6
_LINK_SHARES: Final = (1, 2)
_MISTAKE_ARROW_SIZE: Final = 0.8
_COMMENT: Final = "analyse:comment"
_STEPS: Final = {"left": -1, "right": 1, "home": -10_000, "end": 10_000}


class AnalyseScreen(Screen):
    """A board on which either side moves, with the best lines, the tree of moves and the graph."""

    margin = Space.LARGE

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        empty = Sandbox(Game(GAMES[DEFAULT_GAME]))
        self.board = BoardView(empty, services.preferences, self.sounds)
        self._tree = MoveTree()
        self._follows_play = True  # whether the tab brings up the game that is being played
        # While the user stays on this node, the board will go to the turning point by itself.
        self._leading: Node | None = None
        # While the user stays on this node, the game goes on playing by itself.
        self._watched: Node | None = None
        self._sequel: list[int] = []  # moves that it plays first, in place of the game's own
        self._since_move = 0.0  # seconds
        self._notches = 0.0  # of the wheel, short of a whole step

    @property
    def _study(self) -> Study:
        assert self.services.studies.current
        return self.services.studies.current

    def enter(self, route: Route, agent_id: str) -> None:
        studies = self.services.studies
        studies.close_if_foreign()
        if route.page:
            self._follows_play = False
        elif not studies.current and self.services.sessions.current.untouched:
            studies.open_latest()
        if not studies.current or (self._follows_play and not studies.changed):
            self._take_game()
        game = self._study.game
        if route is Route.ANALYSE_WATCH:
            game.go_to(0)
        self._sequel = []
        self._watched = game.node if route is Route.ANALYSE_WATCH else None
        self._leading = game.node if route is Route.ANALYSE_OPENED and game.outcome else None

    def _take_game(self) -> None:
        session = self.services.sessions.current
        self._follows_play = True
        if session.game.ply:
            session.note_help()
        record = self.services.sessions.record(session)
        self.services.studies.open(replace(record, game=record.game.copy(record.game.ply)))

    def update(self, seconds: float) -> bool:
        changed = self.services.studies.watch()
        study = self._study
        self.board.hand.model = study
        self.board.swapped = study.you == 1
        point = study.review.turning_point if self._leading is study.game.node else None
        if point is not None:
            study.game.go_to(point + 1)
            self._leading = None
        node = study.game.node
        watching = self._watched is node and bool(self._sequel or node.children)
        self._since_move += seconds
        if watching and self._since_move > _SECONDS_PER_MOVE:
            self._play_next(study)
        moving = self.board.update(seconds, 1 if watching else _STEPPING_PACE)
        return moving or changed or watching

    def _play_next(self, study: Study) -> None:
        self._since_move = 0.0
        if self._sequel:
            study.play_line([self._sequel.pop(0)])
            self._watched = study.game.node if self._sequel else None
        else:
            study.step(1)
            self._watched = study.game.node

    def _show_why(self, mistake: Mistake) -> None:
        self._sequel = self._study.lay_out(mistake)
        self._watched = self._study.game.node
        self._since_move = _SECONDS_PER_MOVE / 2

    def key(self, ui: Ui, key: Key) -> bool:
        study = self._study
        if key.command and key.name == "c":
            self._copy()
        elif key.command and key.name == "s":
            self._save()
        elif key.command and key.name == "z" and self.services.studies.undo:
            self.services.studies.undo()
        elif key.name in _STEPS:
            study.step(_STEPS[key.name])
        elif key.name in ("up", "down"):
            study.step_sideways(DIRECTIONS[key.name][1])
        elif key == Key("t"):
            ask_for_move(ui, self.board.hand)
        elif key.name == "delete" and study.game.ply:
            self.services.studies.delete_move()
        elif not self.board.key(ui, key):
            if key.name != "escape":
                return False
            self.go(Route.BACK)
        return True

    def _wheel(self, notches: float) -> None:
        self._notches -= notches
        steps = int(self._notches)
        self._study.step(steps)
        self._notches -= steps

    def draw(self, ui: Ui, area: Area) -> Area:
        study = self._study
        self.board.hand.model = study
        ui.add(Control("analyse", Area(area), wheel=self._wheel, tabbed=False))
        if ui.controls.focused == BOARD and not ui.controls.by_keyboard:
            ui.controls.focus(None)  # after a click the arrow keys still step
        if ui.controls.focused == _COMMENT:
            # The board stays on a move while that move is commented on.
            self._leading = None
            self._watched = None
        if ui.upright:
            side = panel(ui, area.cut_bottom(_UPRIGHT_SIDE_HEIGHT, Space.MEDIUM))
        else:
            side = panel(ui, area.cut_right(area.w * _SIDE_SHARE, Space.LARGE))
        if study.game.moves:
            below = panel(ui, area.cut_bottom(area.h * _GRAPH_SHARE, Space.MEDIUM))
            below = below.inset(-Space.SMALL)  # the graph has a margin of its own
            top = below.cut_top(ui.leading(STRONG))
            draw_accuracy(ui, top.inset(Space.MEDIUM, 0), study.review)
            lead_graph(ui, below, study, self.board.swapped)
        at_mistake = study.shows_answer or (study.drill and study.drill.hides_answer)
        analysis = None if at_mistake else self.services.studies.analysis
        self._draw_board(ui, area.middle(area.h, area.w), study, analysis)
        first, second = side.columns(2, Space.WIDE) if ui.upright else (side, side)
        self._draw_title(ui, first.cut_top(Height.CONTROL, Space.TIGHT), study, analysis)
        draw_lines(ui, first, study, analysis)
        self._draw_note(ui, first, drill_words(study) or position_words(study, analysis))
        self._draw_moves(ui, second, study)
        return second

    def _draw_note(self, ui: Ui, area: Area, words: str) -> None:
        """Draw the coach's words. Their box keeps its height, so that the moves below stay put."""
        ui.announce("analysis", words)
        height = area.h if ui.upright else _NOTE_LINES * ui.leading(BODY) + 2 * Space.SMALL
        note = area.cut_top(height, Space.SMALL)
        ui.box(note, ui.theme.back, Radius.CONTROL)
        inside = note.inset(Space.MEDIUM, Space.SMALL)
        if links := self._links(ui):
            place_bottom(inside, links, Space.TIGHT)
        with scrolling(ui, "analyse:words", inside, by_keys=True) as rows:
            ui.paragraph(self.board.hand.complaint or words, rows, BODY)

    def _links(self, ui: Ui) -> Block | None:
        """Return the buttons that play out what is wrong with a move, and open its chapter."""
        mistake = self._study.mistake
        if not mistake:
            return None
        chapter = chapter_link(ui, self.go, mistake.idea)
        if not mistake.sequel:
            return chapter
        show = partial(self._show_why, mistake)
        why = button_block(ui, "analyse:why", tr("Show why"), show, height=Height.ROW)
        return row([why, chapter], _LINK_SHARES) if chapter else why

    def _draw_moves(self, ui: Ui, area: Area, study: Study) -> None:
        if study.drill:
            place_bottom(area, _drill_buttons(ui, study, study.drill), Space.SMALL)
        else:
            self._draw_buttons(ui, area.cut_bottom(Height.CONTROL, Space.SMALL), study)
        node = study.game.node
        place = area.cut_bottom(Height.CONTROL, Space.SMALL)
        commit = partial(study.comment, node)
        hint = tr("Add a comment")
        field(ui, _COMMENT, place, node.comment, commit, hint, most=MOST_COMMENT, subject=node)
        self._tree.draw(ui, area, study)

    def _draw_board(self, ui: Ui, area: Area, study: Study, analysis: Analysis | None) -> None:
        board = self.board
        drill = study.drill
        board.draw(ui, area)
        if board.busy:
            return
        if drill and drill.hides_answer:
            draw_move_arrow(
                ui, board.geometry, study.review.moves[drill.ply], RED, _MISTAKE_ARROW_SIZE
            )
        elif drill and study.shows_answer and (mistake := study.review.mistake(drill.ply)):
            draw_move_arrow(ui, board.geometry, mistake.better, RANK_COLOURS[0])
        if study.mistake and study.mistake.fault is not Fault.MISSES_WIN:
            draw_cells(ui, board.geometry, study.mistake.cells, RED)
        if analysis and board.hand.picked is None:
            draw_best_moves(
                ui, board.geometry, [line[0] for line in (analysis.line, *analysis.others)]
            )
            if analysis.exact:
                draw_results(ui, board.geometry, analysis.values)

    def _draw_title(self, ui: Ui, line: Area, study: Study, analysis: Analysis | None) -> None:
        more = partial(open_menu, ui, "analyse:more", self._menu(ui, study))
        button(ui, "analyse:more", line.cut_right(line.h, Space.SMALL), "", more, icon="more")
        game = study.game
        if game.outcome:
            words = ending(game.rules, game.outcome)[0]
        else:
            words = tr("{name} to move", name=game.rules.marks[game.rules.seat(game.position)])
        line.cut_left(ui.text(words, line, HEADLINE), Space.SMALL)
        if detail := _progress_words(study.drill, analysis):
            ui.text(detail, line, SMALL, ui.theme.muted, "right")

    def _draw_buttons(self, ui: Ui, line: Area, study: Study) -> None:
        game = study.game
        earlier = partial(study.step, -1) if game.ply else None
        button(ui, "analyse:earlier", line.cut_left(line.h, Space.SMALL), "", earlier, icon="back")
        later = partial(study.step, 1) if game.node.children else None
        button(ui, "analyse:later", line.cut_left(line.h, Space.SMALL), "", later, icon="chevron")
        if not study.on_main_line:
            button(ui, "analyse:game", line, tr("Back to the game"), study.back_to_game, True)
        elif not study.review.missing and study.review.mistakes(study.you):
            label = tr("Learn from your mistakes")
            button(ui, "analyse:drill", line, label, study.begin_drill, True)
        else:
            play_on = None if game.node.outcome else self._play_on
            button(ui, "analyse:play", line, tr("Play from here"), play_on)

    def _menu(self, ui: Ui, study: Study) -> list[Item | str]:
        game = study.game
        point = study.review.turning_point
        items = list[Item | str]()
        if not study.on_main_line:
            items.append(Item("promote", tr("Make this the main line"), study.promote))
        if game.ply:
            delete = self.services.studies.delete_move
            items.append(Item("delete", tr("Delete from this move"), delete, "Del"))
        if point is not None:
            visit = partial(study.visit, game.main_line[point + 1])
            items.append(Item("turning", tr("Go to the turning point"), visit))
        if not game.node.outcome:
            items.append(Item("play", tr("Play from here"), self._play_on))
        return [
            *items,
            Item("type", tr("Type a move"), partial(ask_for_move, ui, self.board.hand), "T"),
            Item("current", tr("Take it from my game"), self._take_game),
            Item("set up", tr("Set up a position"), partial(self.go, Route.SET_UP)),
            tr("Files"),
            Item("save", tr("Save the game"), self._save, f"{COMMAND_NAME}+S"),
            Item("copy", tr("Copy the game"), self._copy, f"{COMMAND_NAME}+C"),
        ]

    def _save(self) -> None:
        self.services.transfers.save_record(self._study.record, annotated=True)

    def _copy(self) -> None:
        clipboard.copy_and_say(self.services.notices, self._study.record.annotated_text())

    def _play_on(self) -> None:
        tree = self._study.game
        game = Game(tree.rules, tree.root.position, tree.line_to(tree.node))
        record = replace(self._study.record, game=game, clock=None)
        self.services.sessions.take_up(record, phrases("The game goes on from that move."))
        self.go(Route.PLAY)


def _progress_words(drill: Drill | None, analysis: Analysis | None) -> str:
    if drill:
        return tr("{rank} of {count}", rank=drill.number + 1, count=len(drill.plies))
    if analysis and analysis.exact:
        return tr("Exact")
    if analysis and analysis.work > 1:
        return tr("{count} positions", count=short_count(analysis.work))
    return ""


def _drill_buttons(ui: Ui, study: Study, drill: Drill) -> Block:
    reveal = partial(setattr, drill, "state", "shown") if drill.hides_answer else None
    label = tr("Done") if drill.number + 1 == len(drill.plies) else tr("Next")
    return button_row(
        button_block(ui, "analyse:show", tr("Show the move"), reveal),
        button_block(ui, "analyse:next", label, study.next_mistake, primary=not reveal),
    )
