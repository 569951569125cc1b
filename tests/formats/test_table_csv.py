"""A table as CSV."""

import csv

from game import cli
from game.storage.policies import save_agent
from tests.ai.learning.examples import WON, taught


def test_a_table_is_exported_with_its_visits(tmp_path):
    save_agent(taught(WON, 0)[0], tmp_path / "a.npz")
    assert (
        cli.main(["policy", "table", str(tmp_path / "a.npz"), "--out", str(tmp_path / "t.csv")])
        == 0
    )
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["move"], row["visits"]) for row in rows if float(row["value"]) == 0.5] == [
        ("a3", "1")
    ]
