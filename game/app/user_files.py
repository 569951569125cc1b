"""The settings, the training form and the progress: loaded at the start, saved as they change."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy, deepcopy
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from ..formats.salvage import salvaged_profiles
from ..formats.schemas import Choices, LearnProgress, Preferences, Profile, Stored, StoredPlan
from ..storage.documents import Document, Json
from ..training.plan import Plan, guests_of
from .notices import Notices
from .people.profiles import MOST_PROFILES
from .saver import Saver


class UserFiles:
    """The three files. Another copy of the program may be running, so each save is merged."""

    def __init__(self, folder: Path, saver: Saver, notices: Notices) -> None:
        self._saver = saver
        self._settings_file = Document(folder / "settings.json", Preferences, notices.warn)
        self._plan_file = Document(folder / "training.json", StoredPlan, notices.warn)
        self._progress_file = Document(folder / "progress.json", LearnProgress, notices.warn)
        self.preferences = self._settings_file.load(copy) or Preferences()
        self.plan = (
            self._plan_file.load(partial(Plan.from_stored, refuse=self._plan_file.refuse_value))
            or Plan.usual()
        )
        self._saved_preferences = copy(self.preferences)
        self._saved_progress = self._progress_file.load(copy) or LearnProgress([Profile()])
        self.progress = deepcopy(self._saved_progress)
        if damaged := self._progress_file.damaged:
            self.progress.profiles = salvaged_profiles(damaged)[:MOST_PROFILES]
        self._chosen = set(self._settings_file.refused)  # the settings that this copy has changed
        self._choosers: set[str] = set()  # the players whose choices it has changed

    def save_changes(self, plan: Plan) -> None:
        """Save whatever differs from when it was last saved."""
        if self.preferences != self._saved_preferences:
            self._save_preferences()
        if self.progress != self._saved_progress:
            self._saved_progress = deepcopy(self.progress)
            self._save(self._progress_file, self._saved_progress, _merged_progress)
        # The settings for training further would not suit a new agent, and no file names a program.
        if plan != self.plan and not (plan.start or guests_of(plan.settings)):
            self.plan = plan
            self._save(self._plan_file, plan.stored(), lambda ours, theirs: theirs | ours)

    def _save_preferences(self) -> None:
        before = self._saved_preferences
        now = copy(self.preferences)
        self._saved_preferences = now
        self._chosen |= {
            name for name in now.__struct_fields__ if getattr(now, name) != getattr(before, name)
        }
        self._choosers |= {
            one for one in now.choices if now.choices[one] != before.choices.get(one)
        }
        merge = partial(_merged_settings, set(self._chosen), set(self._choosers))
        self._save(self._settings_file, now, merge)

    def _save(
        self, file: Document[Any], content: Stored, merge: Callable[[Json, Json], Json]
    ) -> None:
        self._saver.write(file, partial(file.save, content, merge))


def _merged_settings(chosen: set[str], choosers: set[str], ours: Json, theirs: Json) -> Json:
    merged = ours | theirs | {name: ours[name] for name in chosen}
    with suppress(msgspec.ValidationError):
        their_choices = theirs.get("choices", {})
        msgspec.convert(their_choices, dict[str, Choices])
        changed = {player: ours["choices"][player] for player in choosers}
        merged["choices"] = ours["choices"] | their_choices | changed
    return merged


def _merged_progress(ours: Json, theirs: Json) -> Json:
    profiles: dict[str, Profile] = {}
    for one in msgspec.convert([*theirs["profiles"], *ours["profiles"]], list[Profile]):
        other = profiles.get(one.id, one)
        later = one if one.edited >= other.edited else other
        profiles[one.id] = later
        later.solved = list(dict.fromkeys([*other.solved, *one.solved]))
        later.first_tries = other.first_tries | one.first_tries
        later.days = sorted({*other.days, *one.days})
        later.chapters = list(dict.fromkeys([*other.chapters, *one.chapters]))
    return theirs | ours | {"profiles": msgspec.to_builtins(list(profiles.values()))}
