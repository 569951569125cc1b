"""The self-test, which runs the window."""

from game import cli


def test_the_selftest_passes_and_fails_when_the_data_is_missing(monkeypatch, capsys, tmp_path):
    assert cli.main(["selftest"]) == 0
    monkeypatch.setattr("game.storage.policies.POLICIES", tmp_path)
    assert cli.main(["selftest"]) == 1
    assert "FAILED, data: Cannot read" in capsys.readouterr().out
