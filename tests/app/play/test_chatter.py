"""The characters' faces and remarks."""

from contextlib import closing
from itertools import groupby

import pytest

from game.coach.moods import Mood, mood_of
from tests.driver import Program
from tests.examples import QUIXO, game_of, random_game


@pytest.mark.parametrize(
    ("position", "mood"),
    [
        ("...../XXXX./...../...../..... O", Mood.WORRIED),
        ("...../OOOO./...../...../..... X", Mood.PLEASED),
        ("...../OOOO./XXXX./...../..... X", Mood.WORRIED),
        ("OOOOO/...../...../...../..... X", Mood.CHEERING),
        ("XXXXX/...../...../...../..... O", Mood.BEATEN),
        ("X..../...../...../...../..... O", Mood.THINKING),
    ],
)
def test_a_face_follows_the_position(position, mood):
    assert mood_of(game_of(QUIXO, position), 1, thinking=True) is mood


@pytest.mark.parametrize("chatter", [True, False])
def test_a_character_speaks_now_and_then_never_twice_the_same_and_not_if_told_to_be_quiet(
    folder, chatter
):
    total = 0
    with closing(Program(folder)) as program:
        program.preferences.chatter = chatter
        for seed in range(6 if chatter else 1):
            program.new_game()
            said = [program.speech]
            for move in random_game(QUIXO, seed).moves:
                program.move(move)
                said.append(program.speech)
            lines = [line for line, _ in groupby(said) if line]
            assert len(set(lines)) == len(lines) <= len(said) // 5 + 3
            total += len(lines)
    assert total > 12 if chatter else total == 0
