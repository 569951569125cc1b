"""Which chapter comes next."""

import pytest

from game.coach.ideas import Idea, next_chapter
from game.formats.schemas import Profile


@pytest.mark.parametrize(
    ("finished", "following"),
    [
        ([], Idea.RULES),
        (["unknown"], Idea.RULES),
        (["rules"], Idea.MAKE_LINE),
        (["blanks"], Idea.SAFE_CUBE),
        (["make-line", "full-board"], Idea.STOP_LINE),
        (list(Idea)[1:], None),
    ],
)
def test_the_next_chapter_follows_the_last_one_finished(finished, following):
    assert next_chapter(Profile(chapters=finished)) is following
