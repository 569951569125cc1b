"""The coach's facts, in words."""

import pytest

from ai.rules import Position
from ai.search.analysis import Analysis, Value
from game.coach.wording import standing_text


@pytest.mark.parametrize(
    ("worth", "words"),
    [
        (0.05, "about level"),
        (0.2, "X seems slightly"),
        (-0.3, "O seems slightly"),
        (-0.5, "O seems to be ahead"),
    ],
)
def test_the_words_agree_with_the_number(worth, words):
    assert words in standing_text(Position(), Analysis({0: Value(worth)}, (0,), 1))
