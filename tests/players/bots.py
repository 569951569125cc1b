"""Programs and Python files that play, and ways to watch their processes."""

import json
import shlex
import sys
from pathlib import Path

from game import cli

FIRST = "def move(game):\n    print('thinking')\n    return game.legal_moves[0]\n"


RANDOM = "import random\n\ndef move(game):\n    return random.choice(game.legal_moves)\n"


def player(source):
    Path("my bot.py").write_text(source)
    return f"cmd:{shlex.join([sys.executable, 'my bot.py'])}"


def match(capsys, *words):
    assert cli.main(["match", "--json", *words]) == 0
    out, error = capsys.readouterr()
    return json.loads(out), error


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True
