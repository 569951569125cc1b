"""What the screens share."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...app.notices import GAME_TOPIC
from ...app.services import Services
from ...app.transfers import is_policy
from ...bridge import InputError, quoted
from ...formats.annotations import is_annotated
from ...formats.reader import certain_part, read_all
from ...formats.record import Record
from ...players.external.python import ANY_NAME
from ...players.spec import Kind, PlayerSpec
from ...rules.catalogue import DEFAULT_GAME, GAMES
from ...storage.outputs import RECORD_OUTPUT
from ...text.translation import explain, phrases, tr, tr_n
from ..context import Ui
from ..controls import Action
from ..keys import Key
from ..layout import Area
from ..routes import Go, Route
from ..theme import BODY, BUTTON, DISPLAY, HEADLINE, LARGE
from ..widgets.buttons import button


class View:
    """A part of the window that works on the services, and can lead to another screen."""

    def __init__(self, services: Services, go: Go) -> None:
        self.services = services
        self.go = go

    def open_review(self, record: Record) -> None:
        self.services.studies.open(record)
        self.go(Route.ANALYSE_OPENED)

    def choose_file(self) -> None:
        self.services.transfers.choose_to_open(self.open_file)

    def open_file(self, path: Path) -> None:
        try:
            if os.path.isdir(path):  # noqa: PTH112 (it never raises, whatever the name)
                self.services.tournaments.add_folder(path)
                self.go(Route.TOURNAMENT)
            elif path.suffix.lower() == ".py":
                self._offer_python(path)
            elif is_policy(path):
                self.services.transfers.import_file(path, partial(self.go, Route.AGENTS))
            else:
                self.open_records(read_all(path, self.services.sessions.current.game.rules))
        except InputError as error:
            self.refuse_records(error, partial(explain, error))

    def refuse_records(self, error: InputError, words: Callable[[], str]) -> None:
        """Say why a text cannot be opened, and offer the part of it that is certain."""
        certain = certain_part(error)
        offer = (lambda: tr("Open what is certain"), partial(self.open_records, certain))
        self.services.notices.clear(GAME_TOPIC)
        self.services.notices.say(words, offer if certain else None, seconds=30, topic=GAME_TOPIC)

    def _offer_python(self, path: Path) -> None:
        def play() -> None:
            player = PlayerSpec(Kind.PYTHON, text=f"{path.absolute()}:{ANY_NAME}")
            game = self.services.preferences.game
            self.services.sessions.challenge(game if game in GAMES else DEFAULT_GAME, player)
            self.go(Route.PLAY)

        def warning() -> str:
            return tr(
                "Playing {name} runs the code in that file. Do so only if you trust it.",
                name=quoted(path.name),
            )

        self.services.notices.say(warning, (lambda: tr("Run it, and play"), play), seconds=30)

    def open_records(self, records: list[Record]) -> None:
        """One game is opened. Several are added to the list of games, where they count towards nothing."""
        self.services.notices.clear(GAME_TOPIC)
        if len(records) == 1:
            self.open_record(records[0])
        else:
            self._add_to_games(records)

    def save_record(self, record: Record, annotated: bool = False) -> None:
        text = record.annotated_text() if annotated else record.text()
        self.services.transfers.save_as(record.game.rules.name, RECORD_OUTPUT, text.encode())

    def _add_to_games(self, records: list[Record]) -> None:
        notices = self.services.notices
        for record in records:
            self.services.keep_record(record)
        notices.say(
            lambda: tr_n(
                "One game was added to your games.",
                "{count} games were added to your games.",
                len(records),
            )
        )
        self.services.sessions.switch(records[-1].game.rules.name)
        self.go(Route.GAMES)

    def open_record(self, record: Record) -> None:
        """A game that is finished or annotated is for analysis, and another is played on."""
        if record.game.outcome or is_annotated(record.game):
            self.open_review(record)
        else:
            self.services.sessions.take_up(record, phrases("That game is now on the board."))
            self.go(Route.PLAY)


class Screen(View, ABC):
    """What the navigation leads to."""

    margin: float = 20
    tab: Route | None = None  # the one that is lit while it shows, if it has none of its own

    projected = False  # whether it fills the screen, at twice the size and with no navigation

    @abstractmethod
    def draw(self, ui: Ui, area: Area) -> Area:
        """Returns the corner in which notices would cover the least."""

    def enter(self, route: Route, agent_id: str) -> None:
        """It is about to be shown."""

    def update(self, seconds: float) -> bool:
        """Let time pass while it is shown, and say whether it needs drawing again."""
        return False

    def key(self, ui: Ui, key: Key) -> bool:
        """A key that no control wanted. True if it was used."""
        return False


def panel(ui: Ui, area: Area) -> Area:
    """Draws a panel, and returns the area inside it."""
    ui.box(area, ui.theme.panel, 14)
    return area.inset(18, 16)


def board_and_side(
    ui: Ui, area: Area, narrowest: float = 212, upright_height: float = 400
) -> tuple[Area, Area]:
    """The board gets nine tenths of the height or more, if that leaves the side at least so wide."""
    if ui.upright:
        board = area.cut_top(min(area.w, area.h - upright_height)).inset(10)
        return board.middle(board.h, board.w), area.inset(12)
    room = area.w - 28
    size = max(min(area.h * 0.94, room - 348), min(area.h * 0.905, room - narrowest))
    width = min(room - size - (20 if room - size > 320 else 0), 400)
    spare = area.w - size - width
    board = Area(area.x + spare * 0.34, area.centery - size / 2 - 2, size, size)
    height = max(size, area.h * 0.905)
    return board, Area(
        board.right + min(spare * 0.33, 36), area.centery - height / 2 - 2, width, height + 4
    )


def header(ui: Ui, area: Area) -> tuple[Area, Area]:
    """Cuts a header off the top. Returns where its words go and where its buttons go, which may overlap."""
    if ui.upright:
        return area.cut_top(62, 6), area.cut_top(46, 14)
    line = area.cut_top(62, 14)
    return line, Area(line.x, line.y + 4, line.w, 46)


def header_button(
    ui: Ui, name: str, line: Area, label: str, click: Action | None, primary: bool = False
) -> None:
    """As wide as its label, and cut off the right of the line."""
    place = line.cut_right(min(ui.width(label, BUTTON), 150) + (36 if line.w > 640 else 22), 8)
    button(ui, name, place, label, click, primary, style=BUTTON)


def header_words(
    ui: Ui, words: Area, buttons: Area, headline: str, detail: str, lit: bool = False
) -> None:
    """In the room that the buttons have left."""
    ui.announce("headline", headline)
    room = Area(words.x + 4, words.y, words.w if ui.upright else buttons.w - 8, words.h)
    ui.text(headline, room.cut_top(38, 2), HEADLINE, ui.theme.accent if lit else None)
    ui.text(detail, Area(room.x, room.y + 6, words.w, 22), BODY, ui.theme.muted)


def main_and_side(ui: Ui, area: Area, upright_height: float = 480) -> tuple[Area, Area]:
    """Draws two panels, and returns the areas inside them."""
    side = (
        area.cut_bottom(upright_height, 16)
        if ui.upright
        else area.cut_right(min(400, area.w * 0.2 + 130), 16)
    )
    return panel(ui, area), panel(ui, side)


def title(ui: Ui, area: Area, words: str, detail: str = "") -> None:
    """Cuts a screen's title off the top of the area."""
    ui.text(words, area.cut_top(46, 0 if detail else 12), DISPLAY)
    if detail:
        ui.text(detail, area.cut_top(26, 14), LARGE, ui.theme.muted)
