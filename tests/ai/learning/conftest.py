import pytest


@pytest.fixture
def cheap_curves(monkeypatch):
    """Give each point of a curve its fewest test games. That changes nothing that is learned."""
    monkeypatch.setattr("ai.learning.measuring._SECONDS_PER_TEST", 1e-6)


@pytest.fixture
def few_points(monkeypatch, cheap_curves):
    """Measure a short run only a few times, since that costs more than its practice."""
    monkeypatch.setattr("ai.learning.schedule._FEWEST_POINTS", 2)
