"""The named players on this computer."""

import secrets
import time
from typing import Final

import msgspec

from ...bridge import InputError
from ...formats.schemas import LearnProgress, Preferences, Profile
from ...storage.policies import checked_name, clean_name
from ...text.translation import tr
from ..problems import AppProblem

MOST_PROFILES: Final = 1000  # that progress.json may hold


def _given(text: str) -> str:
    """Return the name that was typed, or refuse one that is empty or too long."""
    name = checked_name(text)
    if not name:
        raise InputError(AppProblem.EMPTY_NAME)
    return name


class Profiles:
    """Adds, renames and removes players, and knows who is playing."""

    def __init__(self, progress: LearnProgress, preferences: Preferences) -> None:
        self._progress = progress
        self._preferences = preferences

    @property
    def all(self) -> list[Profile]:
        """Return those who have not been removed. There is always at least one."""
        profiles = self._progress.profiles
        return [one for one in profiles if not one.removed] or profiles[:1]

    @property
    def current(self) -> Profile:
        return next((one for one in self.all if one.id == self._preferences.player), self.all[0])

    def with_id(self, profile_id: str) -> Profile:
        """Return that player, even if removed. For an unknown id, return the current player."""
        return next((one for one in self._progress.profiles if one.id == profile_id), self.current)

    def name_of(self, profile: Profile) -> str:
        return clean_name(profile.name) or tr(
            "Player {number}", number=self._progress.profiles.index(profile) + 1
        )

    def add(self) -> Profile:
        profile = Profile(secrets.token_hex(4))
        self._progress.profiles.append(profile)
        return profile

    def named(self, name: str) -> Profile:
        """Return the player of that name, who is added if there is none."""
        name = _given(name)
        for profile in self.all:
            if clean_name(profile.name).casefold() == name.casefold():
                return profile
        profile = self.add()
        self.rename(profile, name)
        return profile

    def restore(self, names: dict[str, str]) -> None:
        """Add the players, given by id, whom other files know and `progress.json` has lost."""
        profiles = self._progress.profiles
        known = {one.id: one for one in profiles}
        for profile_id, name in names.items():
            try:
                found = msgspec.convert({"id": profile_id, "name": name}, Profile)
            except msgspec.ValidationError:
                continue  # we never wrote it, and it would make the file unreadable
            if profile_id in known:
                known[profile_id].name = known[profile_id].name or name
            elif len(profiles) < MOST_PROFILES:
                profiles.append(found)

    def rename(self, profile: Profile, name: str) -> None:
        profile.name = _given(name)
        profile.edited = time.time()

    def set_removed(self, profile: Profile, removed: bool) -> None:
        """Remove a player or bring one back. Their games and puzzles stay on disk."""
        profile.removed = removed
        profile.edited = time.time()
