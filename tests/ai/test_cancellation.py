import pytest

from ai import NEVER, Budget, CancelledError, CancelToken


def test_a_parent_cancels_its_child_and_not_the_reverse():
    parent = CancelToken()
    first = CancelToken(parent)
    second = CancelToken(parent)
    first.cancel()
    assert (parent.cancelled, first.cancelled, second.cancelled) == (False, True, False)
    parent.cancel()
    with pytest.raises(CancelledError):
        second.check()


@pytest.mark.parametrize(("seconds", "cancelled"), [(0, True), (3600, False)])
def test_a_deadline_cancels(seconds, cancelled):
    token = CancelToken()
    token.cancel_after(seconds)
    assert token.cancelled == cancelled


def test_a_hurried_move_is_still_wanted():
    budget = Budget()
    budget.hurry()
    assert budget.limit.cancelled and not budget.cancelled


def test_the_shared_token_cannot_be_cancelled():
    with pytest.raises(TypeError):
        NEVER.cancel()
    assert not NEVER.cancelled
