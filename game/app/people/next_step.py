"""The one thing that is worth doing now, as a function of how a player stands."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Final

from ...coach.ideas import Idea
from ...players.spec import neighbour
from ...rules import CATALOGUE, DEFAULT_GAME
from .achievements import Achievements, StarHunt
from .entries import Entry
from .matching import Challenge, matches, worth
from .stars import Star

_GAMES_BEFORE_DAILY: Final = 3  # the puzzle of the day is not for someone's first minutes
_STUDY_EVERY: Final = 4  # games, for someone who is not losing


@dataclass(frozen=True)
class Mistakes:
    """The player's own mistakes that are due."""

    count: int


@dataclass(frozen=True)
class Daily:
    """The puzzle of the day."""

    streak: int


Study = Idea | Mistakes | Daily
Step = Study | StarHunt | Challenge


@dataclass(frozen=True)
class PlayerState:
    """All that the choice depends on."""

    game: str  # the board on show
    achievements: Achievements
    games: Sequence[Entry] = ()  # those against characters that count, the oldest first
    ended: Entry | None = None  # the game that has just ended, or None at a start
    matched: bool = False  # whether the player is in a run of Match me games
    chapters: Collection[str] = ()  # that are finished
    mistakes: int = 0  # that are due
    daily: Daily | None = None  # unless it is solved
    day: int = 0  # any count of days, so that one start differs from the next


def next_step(now: PlayerState) -> Step:
    """Return what to propose. Study is never proposed after two games in a row."""
    studies = _studies(now)
    if not (now.ended and now.ended.character):
        if now.daily and now.daily.streak:
            return now.daily
        return studies[now.day % len(studies)] if studies else _any_game(now)
    game = _game_after(now, now.ended, now.ended.character)
    turn = _study_turn(now, now.ended)
    return game if turn is None or not studies else studies[(now.day + turn) % len(studies)]


def _studies(now: PlayerState) -> list[Study]:
    daily = now.daily if len(now.games) >= _GAMES_BEFORE_DAILY else None
    mistakes = Mistakes(now.mistakes) if now.mistakes else None
    return [one for one in (mistakes, _chapter(now), daily) if one]


def _chapter(now: PlayerState) -> Idea | None:
    """Return the first unfinished chapter, but for those that the player's wins have outgrown."""
    characters = CATALOGUE[DEFAULT_GAME].characters
    beaten = [
        rank for rank, name in enumerate(characters, 1) if _has_beaten(now, name, DEFAULT_GAME)
    ]
    # Whoever has finished any chapter knows how to move.
    outgrown = max((max(beaten, default=0) + 1) // 2, 1 if now.chapters else 0)
    return next((idea for idea in list(Idea)[outgrown:] if idea not in now.chapters), None)


def _study_turn(now: PlayerState, ended: Entry) -> int | None:
    """Return a number that goes up with each pause for study, or None if none is due.

    One is due after every second loss in a row, and now and then after a run without a loss.
    """
    if not ended.counts:
        return None
    if _is_loss(ended):
        losses = len(list(takewhile(_is_loss, reversed(now.games))))
        return None if losses % 2 else losses // 2
    turn, since = divmod(len(now.games), _STUDY_EVERY)
    return None if since or any(map(_is_loss, now.games[-_STUDY_EVERY:])) else turn


def _game_after(now: PlayerState, ended: Entry, character: str) -> StarHunt | Challenge:
    achievements = now.achievements
    match = achievements.match(now.game)
    # After a loss, a harder game would be no comfort.
    easier = matches(now.game)[match] < worth(now.game, character, ended.cubes)
    if now.matched or (_is_loss(ended) and easier):
        return match
    harder = neighbour(character, now.game, 1)
    may_go_up = ended.winner == ended.you and _has_beaten(now, character, now.game)
    if may_go_up and harder and harder.character:
        character = character if _has_beaten(now, harder.character, now.game) else harder.character
    elif ended.cubes:
        return match
    return achievements.next_star(now.game, character) or _any_game(now)


def _any_game(now: PlayerState) -> StarHunt | Challenge:
    star = None if now.matched else now.achievements.next_star(now.game)
    return star or now.achievements.match(now.game)


def _has_beaten(now: PlayerState, character: str, game: str) -> bool:
    return Star.WIN in now.achievements.standings[game, character].stars


def _is_loss(entry: Entry) -> bool:
    return entry.winner not in (None, entry.you)
