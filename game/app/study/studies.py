"""The game on the Analyse screen. Once it has been worked on, it is kept in the user's folder."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final

from ...bridge import Analysis
from ...coach.facts import deepening
from ...coach.study import Study
from ...formats.record import Record
from ...rules.game import Node
from ...rules.grid import GridRules
from ...storage.analyses import SavedAnalysis
from ...storage.atomic import new_id
from ...text.translation import tr
from ..notices import Notices
from ..people.profiles import Profiles
from ..saver import Saver
from ..tasks import Question, Task, Tasks
from .analysis import Analyses
from .saved_analyses import SavedAnalyses

_UNDO_TOPIC: Final = "deleted move"


class Studies:
    """Holds the study, has its moves reviewed, and deepens the analysis of its present position."""

    def __init__(
        self,
        folder: Path,
        analyses: Analyses,
        tasks: Tasks,
        saver: Saver,
        notices: Notices,
        profiles: Profiles,
    ) -> None:
        self._analyses = analyses
        self._tasks = tasks
        self._notices = notices
        self._profiles = profiles
        self.saved = SavedAnalyses(folder, tasks, saver)
        self.current: Study | None = None
        self.undo: Callable[[], None] | None = None  # restores a deleted move
        self._id = ""  # under which the current study is saved, once it is changed
        self._owner = ""
        self._question = Question[None](tasks)
        self._deepest: tuple[Node, Analysis] | None = None
        self._watched = False

    @property
    def changed(self) -> bool:
        """Whether the current study is one of the saved analyses."""
        return self._id in self.saved

    @property
    def analysis(self) -> Analysis | None:
        """The deepest analysis so far of the present position, or None."""
        node = self.current and self.current.game.node
        return self._deepest[1] if self._deepest and self._deepest[0] is node else None

    def open(self, record: Record) -> None:
        """Begin a new analysis of the game."""
        if self.current and self.changed:
            self._notices.say(lambda: tr("The last analysis is kept under Learn, in Your games."))
        self._show(new_id(), record)

    def open_saved(self, saved: SavedAnalysis) -> None:
        self._show(saved.id, saved.record)

    def open_latest(self) -> None:
        """Open the analysis that the player last changed, if there is one."""
        if self.saved.loading:
            self._tasks.wait("games")
        if owned := self.saved.owned_by(self._profiles.current.id):
            self.open_saved(owned[-1])

    def close_if_foreign(self) -> None:
        """Close a study that another player opened, so that changes go to whoever makes them."""
        if self._owner != self._profiles.current.id:
            self._close()

    def delete(self, saved: SavedAnalysis) -> None:
        self.saved.delete(saved)
        if saved.id == self._id:
            self._close()
        undo = partial(self.saved.restore, saved)
        self._notices.say(lambda: tr("The analysis was deleted."), (lambda: tr("Undo"), undo))

    def delete_move(self) -> None:
        """Delete the present move and all that follows, and offer an undo until the next change."""
        if not self.current:
            return
        before = replace(self.current.record, game=self.current.game.whole_copy())
        self.current.delete()
        self.undo = partial(self._put_back, before)
        self._notices.say(
            lambda: tr("The move was deleted, with all that follows it."),
            (lambda: tr("Undo"), self.undo),
            topic=_UNDO_TOPIC,
        )

    def watch(self) -> bool:
        """Work on the study, until a pass of the loop fails to call this.

        Return whether the review moved on.
        """
        if not self.current:
            return False
        self._watched = True
        review = self.current.review
        game = self.current.game
        before = review.done
        self._analyses.fill(review)
        if game.node.outcome:
            self._question.cancel()
        else:
            # While the review needs the processor, the first answer will do.
            deep = not review.missing
            think = partial(self._deepen, game.rules, game.node, deep)
            self._question.ask((game.node, deep), think)
        return review.done != before

    def tick(self) -> None:
        if not self._watched:
            self._question.cancel()
        self._watched = False

    def _show(self, analysis_id: str, record: Record) -> None:
        self._forget_undo()
        self._id = analysis_id
        self._owner = self._profiles.current.id
        # The study carries its own id, as a field may commit to it after another has been opened.
        self.current = Study(record, partial(self._save, analysis_id, self._owner))

    def _close(self) -> None:
        self._forget_undo()
        self.current = None

    def _put_back(self, record: Record) -> None:
        # Clicking Undo first closes an open comment, and that change ends the offer.
        if self.undo:
            self.saved.save(self._id, replace(record, profile=self._owner))
            self._show(self._id, record)

    def _save(self, analysis_id: str, owner: str, study: Study) -> None:
        self._forget_undo()
        self.saved.save(analysis_id, replace(study.record, profile=owner))

    def _forget_undo(self) -> None:
        self.undo = None
        self._notices.clear(_UNDO_TOPIC)

    def _deepen(self, rules: GridRules, node: Node, deep: bool, task: Task) -> None:
        for analysis in islice(deepening(rules, node.turn, task), None if deep else 1):
            task.report(setattr, self, "_deepest", (node, analysis))
