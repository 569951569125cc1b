"""Opens whatever the player chooses, drops or pastes: games, agents, curves and Python players."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Final

from ..bridge import InputError, quoted
from ..formats.annotations import is_annotated
from ..formats.reader import certain_part, read_all
from ..formats.record import Record
from ..formats.schemas import Preferences
from ..rules.catalogue import DEFAULT_GAME, GAMES
from ..text.translation import explain, phrases, tr, tr_n
from .lab.tournaments import Tournaments
from .notices import GAME_TOPIC, Notices, Words
from .opened import Opened
from .play.messages import Messages
from .play.python_files import PythonFiles, PythonRequest
from .play.sessions import Sessions
from .study.studies import Studies
from .transfers import Transfers, is_curves, is_policy

_OFFER_SECONDS: Final = 30


@dataclass
class Opener:
    """Hands each kind of file to the service that keeps that kind, and then calls `show`."""

    _sessions: Sessions
    _messages: Messages
    _python_files: PythonFiles
    _studies: Studies
    _tournaments: Tournaments
    _transfers: Transfers
    _preferences: Preferences
    _notices: Notices
    _keep_record: Callable[[Record], None]
    _open_curves: Callable[[Path, Callable[[], object]], None]
    show: Callable[[Opened], object]

    def choose_file(self) -> None:
        """Ask for a file in the system's dialog, and open it."""
        self._transfers.choose_to_open(self.open_file)

    def open_file(self, path: Path) -> None:
        """Open a file or a folder, or say in a notice why it cannot be opened."""
        try:
            if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
                self._tournaments.add_folder(path)
                self.show(Opened.FOLDER_OF_PLAYERS)
            elif path.suffix.lower() == ".py":
                self._offer_python(path)
            elif is_curves(path):
                self._open_curves(path, partial(self.show, Opened.CURVES))
            elif is_policy(path):
                self._transfers.import_file(path, partial(self.show, Opened.AGENT))
            else:
                self._open_records(read_all(path, self._sessions.current.game.rules))
        except InputError as error:
            self._refuse(error, partial(explain, error))

    def paste(self, text: str) -> None:
        """Open or continue the game in a pasted text, or say why it cannot be read."""
        try:
            records = self._messages.read(text)
            self._notices.clear(GAME_TOPIC)
            if len(records) > 1 or not self._messages.receive(records[0], self.open_record):
                self._open_records(records)
        except InputError as error:
            cause = partial(explain, error)
            self._refuse(error, lambda: tr("Cannot paste that. {cause}", cause=cause()))

    def open_record(self, record: Record) -> None:
        """Analyse a game that is finished or annotated, and put any other on the board."""
        if record.game.outcome or is_annotated(record.game):
            self.analyse(record)
        else:
            self._sessions.take_up(record, phrases("That game is now on the board."))
            self.show(Opened.GAME_TO_PLAY)

    def analyse(self, record: Record) -> None:
        """Open a game for analysis."""
        self._studies.open(record)
        self.show(Opened.ANALYSIS)

    def _open_records(self, records: list[Record]) -> None:
        """Open one game, or add several to the list of games, where they count towards nothing."""
        self._notices.clear(GAME_TOPIC)
        if len(records) == 1:
            self.open_record(records[0])
            return
        for record in records:
            self._keep_record(record)
        self._notices.say(
            lambda: tr_n(
                "One game was added to your games.",
                "{count} games were added to your games.",
                len(records),
            )
        )
        self._sessions.switch(records[-1].game.rules.name)
        self.show(Opened.SEVERAL_GAMES)

    def _refuse(self, error: InputError, words: Words) -> None:
        """Say why a text cannot be opened, and offer the part of it that is certain."""
        certain = certain_part(error)
        offer = (lambda: tr("Open what is certain"), partial(self._open_records, certain))
        self._notices.clear(GAME_TOPIC)
        self._notices.say(words, offer if certain else None, _OFFER_SECONDS, GAME_TOPIC)

    def _offer_python(self, path: Path) -> None:
        def play() -> None:
            game = self._preferences.game if self._preferences.game in GAMES else DEFAULT_GAME
            self._python_files.play(
                PythonRequest(path, game, partial(self.show, Opened.GAME_TO_PLAY))
            )

        def warning() -> str:
            return tr(
                "Playing {name} runs the code in that file. Do so only if you trust it.",
                name=quoted(path.name),
            )

        self._notices.say(warning, (lambda: tr("Run it, and play"), play), _OFFER_SECONDS)
