"""The game on each board, kept so that closing the window loses nothing."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from ...formats.record import Record
from ...formats.schemas import SavedGame
from ...rules import Game
from ...rules.catalogue import ALL_GAMES
from ...storage.atomic import new_id, write_file
from ...storage.documents import Document
from ...text.translation import tr
from ..notices import Notices
from ..people.history import RECORDS
from ..saver import Saver
from .saved_games import restored, saved_game
from .seats import Seats
from .session import Session


class Autosave:
    """Keeps a file for each board, and one for each game that waits for its player.

    If another copy of the program has changed that file, our game goes to the list of games.
    """

    def __init__(self, folder: Path, saver: Saver, notices: Notices) -> None:
        self._records = folder / RECORDS
        self._saver = saver
        self._notices = notices
        self._files = {
            name: Document(folder / "games" / f"{name}.json", SavedGame, notices.warn)
            for name in ALL_GAMES
        }
        self._latest: dict[str, SavedGame] = {}
        self._spares: WeakKeyDictionary[Session, Path] = WeakKeyDictionary()
        self._told = False
        self._games = folder / "games"
        self.waiting: dict[Session, Path] = {}  # the oldest first
        for path in sorted(self._games.glob("waiting-*.json")):
            if path.suffixes == [".json"]:  # and so is not a copy that was set aside
                self._load_waiting(path)

    def _load_waiting(self, path: Path) -> None:
        file = Document(path, SavedGame, self._notices.warn)
        if session := file.load(lambda saved: restored(saved.game, saved)):
            self.waiting[session] = path

    def put_aside(self, session: Session) -> None:
        """Keep a game that leaves its board while someone else plays."""
        path = self._games / f"waiting-{new_id()}.json"
        self.waiting[session] = path
        file = Document(path, SavedGame, self._notices.warn)
        self._saver.write(path, partial(file.save, saved_game(session)))

    def stop_waiting(self, session: Session) -> None:
        """Call this once the game is back on its board."""
        path = self.waiting.pop(session)
        self._saver.write(path, partial(path.unlink, missing_ok=True))

    def load(self, name: str) -> Session:
        rules = ALL_GAMES[name]
        stored = self._files[name].load(partial(restored, name))
        session = stored or Session(Game(rules), Seats.default(rules))
        self._latest[name] = saved_game(session)
        return session

    def save(self, session: Session, record: Record) -> None:
        saved = saved_game(session)
        if saved == self._latest[saved.game]:  # merely showing a board must not claim its file
            return
        self._latest[saved.game] = saved
        file = self._files[saved.game]
        spare = self._spares.setdefault(session, self._records / f"{new_id()}.txt")
        # A finished game is in the list anyway.
        text = replace(record.whole(), practice=True).text() if session.left_open else ""

        def write() -> bool:
            """Return whether the game had to go to the list of games."""
            if file.save(saved):
                return False
            if text:
                write_file(spare, text)
            else:
                spare.unlink(missing_ok=True)
            return bool(text)

        self._saver.write(file, write, self._written)

    def _written(self, displaced: bool) -> None:
        if displaced and not self._told:
            self._told = True
            self._notices.say(
                lambda: tr(
                    "Another copy of Cubeline has this board. Next time, this game will be under "
                    "Learn, Games."
                )
            )
