"""The test for the draws by rule."""

import numpy as np

from ai.draws import draw_test
from tests.examples import QUIXO

# Occurrences, quiet plies, and whether that draws by repetition and by quiet plies.
CASES = [(1, 0, False, False), (2, 99, False, False), (3, 4, True, False), (1, 100, False, True)]


def test_a_third_occurrence_or_a_hundred_quiet_plies_draws():
    for occurrences, quiet_plies, by_repetition, by_quiet in CASES:
        found = draw_test(QUIXO, occurrences, quiet_plies)
        assert found == (by_repetition, by_quiet)
        assert found.drawn == (by_repetition or by_quiet)


def test_an_array_gives_what_its_numbers_do():
    occurrences, quiet_plies, by_repetition, by_quiet = np.array(CASES).T
    assert np.array_equal(draw_test(QUIXO, occurrences, quiet_plies), [by_repetition, by_quiet])
