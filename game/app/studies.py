"""The game on the Analyse screen. Once it has been worked on, it is kept in the user's folder."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from ..bridge import Analysis, InputError
from ..coach.facts import deepening
from ..coach.study import Study
from ..formats.reader import read_file
from ..formats.record import Record
from ..rules.catalogue import DEFAULT_GAME, GAMES
from ..rules.game import Node
from ..rules.grid import GridRules
from ..storage.atomic import write_file
from ..text.translation import tr
from .analysis import Analyses
from .notices import Notices
from .saver import Saver
from .tasks import Question, Task, Tasks


class Studies:
    """Holds the study, has its moves reviewed, and deepens the analysis of its present position."""

    def __init__(
        self,
        folder: Path,
        analyses: Analyses,
        tasks: Tasks,
        saver: Saver,
        notices: Notices,
        keep: Callable[[Record], object],
    ) -> None:
        """`keep` adds a record to the list of games."""
        self._path, self._analyses = folder / "analysis.txt", analyses
        self._saver, self._notices, self._keep = saver, notices, keep
        self.undo: Callable[[], None] | None = None  # of the last deletion or replacement
        self.current: Study | None = None
        self._saved_edits = 0
        self._question = Question[None](tasks)
        self._deepest: tuple[Node, Analysis] | None = None
        self._watched = False

    @property
    def analysis(self) -> Analysis | None:
        """The deepest so far, of the present position."""
        node = self.current and self.current.game.node
        return self._deepest[1] if self._deepest and self._deepest[0] is node else None

    def open(self, record: Record) -> None:
        if not (self.current and self.current.edits and self.current.commented):
            self.replace(Study(record), tr("The last analysis was discarded."))
            return
        self._keep(self.current.record)
        self._saver.write(self._path, partial(self._path.unlink, missing_ok=True))
        self._notices.say(tr("The last analysis was added to your games."))
        self.current, self._saved_edits, self.undo = Study(record), 0, None

    def open_saved(self) -> None:
        """The one that was last worked on, if there is one."""
        try:
            if self._path.exists():
                self.current = Study(read_file(self._path, GAMES[DEFAULT_GAME]))
                self.current.edits = self._saved_edits = 1
        except (InputError, OSError) as error:
            self._notices.fail(error)

    def replace(self, study: Study, words: str) -> None:
        """One that has been worked on is offered back."""
        old, self.current, self._saved_edits = self.current, study, 0
        self.undo = partial(self.replace, old, tr("The analysis is back.")) if old and old.edits else None
        if self.undo:
            self._notices.say(words, (tr("Undo"), self.undo))

    def delete_move(self) -> None:
        if self.current:
            study = Study(self.current.record)
            study.delete()
            self.current.edits += 1
            self.replace(study, tr("The move was deleted, with all that follows it."))

    def watch(self) -> bool:
        """Work on the study while every pass of the loop asks for it. True if the review moved on."""
        if not (study := self.current):
            return False
        review, game, before, self._watched = study.review, study.game, study.review.done, True
        review.update(partial(self._analyses.known, review.rules))
        missing = [turn for turn, analysis in zip(review.turns, review.analyses, strict=True) if not analysis]
        self._analyses.want(review.rules, missing[-1:])
        if game.node.outcome:
            self._question.cancel()
        else:
            # While the review needs the processor, the first answer will do.
            self._question.ask(
                (game.node, not missing), partial(self._deepen, game.rules, game.node, not missing)
            )
        return review.done != before

    def tick(self) -> None:
        if not self._watched:
            self._question.cancel()
        self._watched = False

    def save_changes(self) -> None:
        if self.current and self.current.edits != self._saved_edits:
            self._saved_edits = self.current.edits
            self._saver.write(
                self._path, partial(write_file, self._path, self.current.record.annotated_text())
            )

    def _deepen(self, rules: GridRules, node: Node, deep: bool, task: Task) -> None:
        for analysis in islice(deepening(rules, node.turn, task), None if deep else 1):
            task.report(setattr, self, "_deepest", (node, analysis))
