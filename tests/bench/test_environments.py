"""The benchmark of the environments."""

from game.bench import environments


def test_each_environment_is_measured_and_a_missing_library_is_named(monkeypatch, capsys):
    monkeypatch.setattr(environments, "_SECONDS", 0.02)
    monkeypatch.setattr(environments, "_GAMES_AT_ONCE", 8)
    monkeypatch.setattr(environments, "find_spec", lambda name: name != "pyspiel" or None)
    figures = list(environments.environments())
    assert len(figures) == 10 and all(figure.value > 0 for figure in figures)
    assert "pyspiel is not installed" in capsys.readouterr().err
