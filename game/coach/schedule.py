"""When a mistake comes back, by the Free Spaced Repetition Scheduler."""

from datetime import UTC, date, datetime, time
from functools import lru_cache
from typing import Final

from ..formats.notebook import MOST_MISTAKES, OwnMistake

_LEARNT_DAYS: Final = 21  # a mistake that could be left for longer than this is put right


def due_day(mistake: OwnMistake, today: date) -> date | None:
    """Return the day from which the mistake is due, or None if it has been put right."""
    # A try in the future comes of a clock that was wrong, and would put the mistake off for good.
    tries = tuple(sorted(one for one in mistake.tries.items() if one[0] <= today))
    return _due_after(tries) if tries else today


@lru_cache(maxsize=2 * MOST_MISTAKES)
def _due_after(tries: tuple[tuple[date, bool], ...]) -> date | None:
    """Replay the tries. Only they are stored, so two copies of the program can pool theirs."""
    from fsrs import Card, Rating, Scheduler  # here, because importing it would delay the start

    # Whole days, with no steps of minutes: a puzzle is tried again at once until it is solved.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = Card(card_id=0)
    for day, right in tries:
        rating = Rating.Good if right else Rating.Again
        card, _ = scheduler.review_card(card, rating, datetime.combine(day, time(), UTC))
    due = card.due.date()
    last_day, _ = tries[-1]
    return None if (due - last_day).days > _LEARNT_DAYS else due
