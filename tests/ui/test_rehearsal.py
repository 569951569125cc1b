"""The self-test, which runs the window."""

from game import cli
from game.cli import selftest


def test_the_selftest_passes_and_fails_when_the_data_is_missing(monkeypatch, capsys, tmp_path):
    assert cli.main(["selftest"]) == 0
    monkeypatch.delitem(selftest._CHECKS, "processes")
    monkeypatch.delitem(selftest._CHECKS, "window")
    monkeypatch.setattr("game.storage.policies.POLICIES", tmp_path)
    assert cli.main(["selftest"]) == 1
    assert "FAILED, data: Cannot read" in capsys.readouterr().out
