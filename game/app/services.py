"""Creates the application's services, ticks them, and closes them in order."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..formats.record import Record
from ..storage.atomic import sweep_drafts
from .lab.library import Library
from .notices import Notices
from .opened import Opened
from .people.achievements import Achievements
from .people.history import History
from .people.notebooks import Notebooks
from .people.profiles import Profiles
from .play.autosave import Autosave
from .play.chatter import Chatter
from .play.computers import Computers
from .play.session import Ended, SessionEvent
from .play.sessions import Sessions
from .play.teacher import Teacher
from .saver import Saver
from .study.analysis import Analyses
from .study.studies import Studies
from .tasks import Tasks
from .user_files import UserFiles

if TYPE_CHECKING:
    from .lab.experiments import Experiments
    from .lab.lab import Lab
    from .lab.tournaments import Tournaments
    from .opener import Opener
    from .play.messages import Messages
    from .play.python_files import PythonFiles, PythonRequest
    from .transfers import Transfers


class Services:
    """Everything that the screens work on, opened from the user's folder."""

    def __init__(self, folder: Path) -> None:
        sweep_drafts(folder)
        self.folder = folder
        self.notices = Notices()
        self.tasks = Tasks(self.notices.fail)
        self._saver = Saver(self.tasks, self.notices)
        self._files = UserFiles(folder, self._saver, self.notices)
        self.preferences = self._files.preferences
        self.progress = self._files.progress
        self.returning = self.progress.welcomed  # whether this is a later start than the first
        self.library = Library(folder / "agents", self.tasks, self._saver, self.notices)
        self.profiles = Profiles(self.progress, self.preferences)
        self.history = History(folder, self._saver, self.tasks, self.profiles.restore)
        autosave = Autosave(folder, self._saver, self.notices)
        self.sessions = Sessions(
            autosave, self.preferences, self.library, self.history, self.profiles, self.notices
        )
        # A damaged progress.json may have lost these players, and the history is still to be read.
        playing = [self.preferences.player, *(one.profile for one in self.sessions.all.values())]
        self.profiles.restore(dict.fromkeys(playing, ""))
        self.notebooks = Notebooks(
            folder, self.history, self.profiles, self._saver, self.tasks, self.notices
        )
        self.chatter = Chatter(self.preferences)
        # The chatter hears first, so that what it says is saved too.
        self.sessions.listeners.insert(0, self.chatter.heard)
        self.computers = Computers(
            self.sessions, self.preferences, self.library, self.tasks, self.notices
        )
        self.teacher = Teacher(self.sessions, self.notebooks, self.tasks, self.notices)
        self.analyses = Analyses(self.tasks, self.notices)
        self.studies = Studies(
            folder, self.analyses, self.tasks, self._saver, self.notices, self.profiles
        )
        self.show_opened: Callable[[Opened], object] = lambda _: None
        self.ask_about_player: Callable[[PythonFiles, PythonRequest], object] = lambda *_: None
        self.sessions.listeners.append(self._teach_opponent)

    # These are imported and made on first use, because the first screen needs none of them.

    @cached_property
    def lab(self) -> "Lab":
        from .lab.lab import Lab

        return Lab(self._files, self.library, self.tasks, self.notices)

    @cached_property
    def experiments(self) -> "Experiments":
        from .lab.experiments import Experiments

        return Experiments(self.folder / "experiments", self.tasks, self._saver, self.notices)

    @cached_property
    def tournaments(self) -> "Tournaments":
        from .lab.tournaments import Tournaments

        folder = self.folder / "tournaments"
        return Tournaments(folder, self.library, self.tasks, self._saver, self.notices)

    @cached_property
    def transfers(self) -> "Transfers":
        from .transfers import Transfers

        return Transfers(self.folder, self.library, self.tasks, self.notices)

    @cached_property
    def messages(self) -> "Messages":
        from .play.messages import Messages

        return Messages(self.sessions, self.profiles, self.notices)

    @cached_property
    def opener(self) -> "Opener":
        from .opener import Opener
        from .play.python_files import PythonFiles

        return Opener(
            self.sessions,
            self.messages,
            PythonFiles(
                self.sessions, self.computers, self.tasks, self.notices, self.ask_about_player
            ),
            self.studies,
            self.tournaments,
            self.transfers,
            self.preferences,
            self.notices,
            self.keep_record,
            self._open_curves,
            self.show_opened,
        )

    @property
    def achievements(self) -> Achievements | None:
        """The current player's achievements, or None while the history is loading."""
        return self.history.achievements(self.profiles.current.id)

    def keep_record(self, record: Record) -> None:
        self.history.keep(record, self.profiles.current.id)

    def tick(self, seconds: float, animating: bool) -> bool:
        """Let time pass, and return whether anything changed.

        A computer holds its move back while the window is `animating` the last one.
        """
        self.analyses.tick()
        self.studies.tick()
        # The clock goes first, so that the time just past is charged to whoever was to move in it.
        changes = (
            self.sessions.tick(seconds, animating),
            self.tasks.poll(),
            self.teacher.tick(),
            not self.teacher.holds and self.computers.tick(seconds, animating),
            self.notices.age(seconds),
        )
        self.notebooks.tick()
        return any(changes)

    def save_changes(self) -> None:
        self._files.save_changes(self.lab.plan if "lab" in vars(self) else self._files.plan)

    def save_now(self) -> Exception | None:
        """Write whatever is unsaved, as there may be room by now. Return what still fails."""
        self.save_changes()
        self.sessions.save_clock()
        self.tasks.wait("games", "agents")
        self._saver.retry()
        self.tasks.wait("games", "agents")
        return self._saver.last_error if self._saver.failing else None

    def close(self) -> Exception | None:
        """Stop all work and save. Return why something could not be saved, or None."""
        for name in vars(self).keys() & {"lab", "experiments", "tournaments"}:
            getattr(self, name).stop()
        # A transfer may be cut short, as its source is still there.
        self.tasks.cancel("thinking", "history", "notebooks", "dialogs", "transfers")
        self.tasks.wait("training", "experiments", "tournaments")
        self.computers.close()
        failure = self.save_now()
        self.tasks.close()
        return failure

    def _open_curves(self, path: Path, then: Callable[[], object]) -> None:
        self.experiments.open_file(path, self.library.listings(), then)

    def _teach_opponent(self, event: SessionEvent) -> None:
        """Pass a game that a person has finished against an agent to the lab."""
        session = event.session
        if isinstance(event, Ended) and session.you is not None and session.opponent.agent_id:
            self.lab.teach(session.opponent.agent_id, session.game)
