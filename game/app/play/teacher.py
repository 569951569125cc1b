"""The character as a teacher: its stops in a teaching game, and its look back at a lost one."""

from collections.abc import Callable
from functools import partial

from ...bridge import Analysis, Value
from ...coach.facts import coach_analysis
from ...coach.teaching import Correction, Patience, correction_of, last_chance
from ...rules import Node
from ..notices import Notices
from ..people.notebooks import Notebooks
from ..tasks import Question, Task, Tasks
from .session import Changed, SessionEvent
from .sessions import Sessions


class Teacher:
    """Holds the correction that is on show in the current session, if there is one."""

    def __init__(
        self, sessions: Sessions, notebooks: Notebooks, tasks: Tasks, notices: Notices
    ) -> None:
        self._sessions = sessions
        self._notebooks = notebooks
        self._tasks = tasks
        self._notices = notices
        self.correction: Correction | None = None
        # An answer is a tuple, so that "no correction" differs from "not known yet".
        self._judgement = Question[tuple[Correction | None]](tasks)
        self._analysis = Question[Analysis](tasks)
        self._looking: Task | None = None
        self._passed: Node | None = None  # the position to which the character may reply
        sessions.listeners.append(self._heard)

    def tick(self) -> bool:
        """Judge the person's move in a teaching game, and return whether it brought a stop."""
        session = self._sessions.current
        if self.correction or not (self.holds and session.teaching):
            return False
        node = session.game.node
        judge = partial(correction_of, session.game.rules, node)
        answer = self._judgement.ask(node, lambda task: (judge(task),), self._failed)
        if not answer:
            return False
        [correction] = answer
        if correction and session.teaching.stops_for(correction):
            self.correction = correction
        else:
            self._passed = node
        return self.correction is not None

    @property
    def holds(self) -> bool:
        """Whether the character's reply must wait."""
        session = self._sessions.current
        due = session.teaches and session.thinking and session.moved_last is not None
        return due and session.game.node is not self._passed

    def win(self) -> Value | None:
        """Return the proven win that the person has in a teaching game, once it is known."""
        session = self._sessions.current
        game = session.game
        if not (session.teaches and session.person_to_move) or session.setup:
            return None
        think = partial(coach_analysis, game.rules, game.turn)
        analysis = self._analysis.ask(game.node, think, self._failed)
        return analysis.best if analysis and analysis.best.wins else None

    def look_back(self, side: int, otherwise: Callable[[], None]) -> None:
        """Show where that side lost the game, or call `otherwise` if no move plainly did."""

        def found(correction: Correction | None) -> None:
            self._looking = None
            self.correction = correction
            if not correction:
                otherwise()

        self._stop_looking()
        search = partial(last_chance, self._sessions.current.game.copy(), side)
        self._looking = self._tasks.start("thinking", search, found)

    def _stop_looking(self) -> None:
        if self._looking:
            self._looking.cancel()
        self._looking = None

    def try_again(self) -> None:
        """Go back to before the correction's move. From there on it is a teaching game."""
        session = self._sessions.current
        if correction := self.correction:
            if not session.game.outcome:  # or else the game's record has the move
                self._notebooks.note_taken_back(session.game.rules, correction.node)
            session.teach(Patience(correction.ply))
            session.go_to(correction.ply, looking=False)

    def dismiss(self) -> None:
        """Put the correction away, and let the move stand."""
        session = self._sessions.current
        self.correction = None
        self._passed = session.game.node
        if session.teaching:
            session.teaching.declined = True

    def _heard(self, event: SessionEvent) -> None:
        if isinstance(event, Changed):
            self.correction = None
            self._stop_looking()
            if event.session.game.node is not self._passed:
                self._passed = None

    def _failed(self, error: Exception) -> None:
        self._sessions.current.teaching = None
        self._notices.fail(error)
