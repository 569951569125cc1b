"""Ctrl+C while worker processes start."""

import os
import signal
import subprocess
import sys
import time

import pytest

from game.installation import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_ctrl_c_while_a_tournaments_workers_start_prints_only_how_far_it_got():
    command = [
        sys.executable,
        ROOT / "main.py",
        "match",
        "pine",
        "oak",
        "random",
        "--games",
        "1000",
    ]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as program:
        children = ROOT / f"/proc/{program.pid}/task/{program.pid}/children"
        while len(children.read_text().split()) < 2:  # the first is Python's resource tracker
            time.sleep(0.005)
        time.sleep(0.05)
        os.killpg(program.pid, signal.SIGINT)
        said = program.communicate(timeout=60)[1]
    assert (
        program.returncode == 130
        and "Traceback" not in said
        and "stopped after 0 of 3000 games" in said
    )
