"""The game on each board, kept so that closing the window loses nothing."""

from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from game.match import Match
from game.notices import Notices
from game.record import Record
from game.rules import GAMES
from game.rules.grid import GridGame
from game.sitting import VERSION, Sitting
from game.store.archive import FOLDER, write_text
from game.store.documents import Document
from game.store.library import new_id
from game.worker import Worker


class SavedGames:
    """If another copy of the program has taken a board's file, this copy's games go to the list of games."""

    def __init__(self, folder: Path, saver: Worker, notices: Notices) -> None:
        self._folder, self._saver, self._notices = folder, saver, notices
        self._spares: WeakKeyDictionary[Sitting, Path] = WeakKeyDictionary()
        self._told = False
        self._files = {
            name: Document(
                folder / "games" / f"{name}.json", f"The saved {game.title} game", VERSION, notices.warn
            )
            for name, game in GAMES.items()
        }

    def load(self, game: GridGame) -> Sitting:
        return self._files[game.name].load(partial(Sitting.from_json, game=game)) or Sitting(Match(game))

    def save(self, sitting: Sitting, record: Record) -> None:
        match, data = sitting.match, sitting.to_json()
        file = self._files[match.game.name]
        spare = self._spares.setdefault(sitting, self._folder / FOLDER / f"{new_id()}.txt")
        text = record.whole().text() if sitting.left_open else ""  # a finished game is in the list anyway

        def write() -> bool:
            if not file.changed_elsewhere():
                file.save(data)
            elif text:
                write_text(text, spare)
                return True
            elif spare.exists():
                spare.unlink()
            return False

        self._saver.write(file, write, self._written)

    def _written(self, aside: bool) -> None:
        if aside and not self._told:
            self._told = True
            self._notices.say(
                "Another copy of Cubeline has this board. Next time, this game will be under Learn, Games."
            )
