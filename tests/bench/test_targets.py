"""The benchmark of a network's strength, at a tiny length."""

from game.bench import targets
from game.bench.targets import Contest, Length


def in_turn(work, jobs, token):
    return ((index, work(job, token)) for index, job in enumerate(jobs))


def test_agents_are_kept_and_used_again(tmp_path, monkeypatch):
    short = Length(0.05, False, (Contest("random", 2, positions=2),))
    monkeypatch.setattr(targets, "_SEEDS", (1,))
    monkeypatch.setattr(targets, "in_processes", in_turn)
    monkeypatch.setattr(targets, "_GAMES_BETWEEN_LENGTHS", 2)
    monkeypatch.setattr(targets, "QUICK", short)
    monkeypatch.setattr(targets, "LONG", short)
    trained, *first = targets.targets([short], tmp_path / "agents")
    assert "the whole run" in trained.name
    assert list(targets.targets([short], tmp_path / "agents")) == first
    assert [figure.name for figure in first[-3::2]] == [
        "0.05 s, thinking through 2, against random, median",
        "0.05 s against 0.05 s, both at a glance, median",
    ]
