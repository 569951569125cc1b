"""Nothing lost and nothing stuck: kills, full disks, a second copy, and a monkey."""

import errno
import os
import subprocess
import sys
from contextlib import closing

import pytest

from game.home import Home
from game.store.folders import ROOT
from tests import monkey
from tests.examples import small_agent

# A script of its own, because forking is safe only in a process with no other threads.
KILLER = """
import itertools, os, random, signal, sys, time
from contextlib import closing
from pathlib import Path
from game.home import Home
from tests.examples import named, small_agent

folder, agent, dice, seen = Path(sys.argv[1]), small_agent(), random.Random(0), set()

def save(home, count):
    home.preferences.window = [count, count]
    if home.host.sitting.match.outcome:
        home.host.new_game()
    home.host.play(home.host.sitting.match.legal_moves[0])
    home.library.save("pupil", named(agent, str(count)))
    home.save_changes()
    while home.busy:
        home.poll()
        time.sleep(0.0002)

with closing(Home(folder)) as home:
    home.host.switch("tictactoe")
    save(home, 1)
for _ in range(200):
    ready, saving = os.pipe()
    if not (child := os.fork()):
        home = Home(folder)
        os.write(saving, b"!")
        for count in itertools.count(home.preferences.window[0] + 1):
            save(home, count)
    os.close(saving)
    assert os.read(ready, 1)
    os.close(ready)
    time.sleep(dice.uniform(0, 0.02))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    with closing(Home(folder)) as home:
        assert home.notices.items == [], home.notices.items
        count = home.preferences.window[0]
        assert count >= max(seen, default=1) and home.library.load("pupil").policy.size == agent.policy.size
        seen.add(count)
    assert home.archive.unreadable == 0
print(len(seen), len(list(folder.rglob("*.part"))))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_killed_200_times_while_saving_it_always_starts_with_whole_data(folder):
    done = subprocess.run(
        [sys.executable, "-c", KILLER, folder], cwd=ROOT, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    states, caught_writing = map(int, done.stdout.split())
    assert states > 1 and caught_writing > 0
    for draft in folder.rglob("*.part"):
        os.utime(draft, (0, 0))
    Home(folder).close()
    assert not list(folder.rglob("*.part"))


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS], ids=errno.errorcode.get)
def test_a_disk_that_takes_nothing_gets_one_message_and_play_goes_on(window, folder, monkeypatch, code):
    def refuse(_):
        raise OSError(code, os.strerror(code))

    window.play("e3-a3")
    window.until(lambda: not window.home.busy)
    kept = (folder / "games/quixo.json").read_bytes()
    monkeypatch.setattr(os, "fsync", refuse)
    window.host.play(window.match.legal_moves[0])
    window.settle()
    window.until(lambda: not window.home.busy)
    assert os.strerror(code).lower() in window.home.notices.items[0].text
    window.click("notice:0:close", "undo")
    window.until(lambda: not window.home.busy)
    assert (window.home.notices.items, len(window.moves)) == ([], 2)
    assert (folder / "games/quixo.json").read_bytes() == kept


def test_two_copies_lose_none_of_each_others_agents_games_or_puzzles(folder):
    copies = Home(folder), Home(folder)
    for number, home in enumerate(copies):
        home.library.save(f"agent-{number}", small_agent())
        home.progress.solved.append(f"puzzle {number}")
        home.host.play(number)
        home.host.play(home.host.sitting.match.legal_moves[-1])
        home.host.switch("tictactoe")
        for move in (0, 3, 1, 4, 2):
            home.host.play(move)
        home.close()
    with closing(Home(folder)) as home:
        assert len(home.library.listings()) == 2
        assert sorted(home.progress.solved) == ["puzzle 0", "puzzle 1"]
        assert home.host.sittings["quixo"].match.moves == copies[0].host.sittings["quixo"].match.moves
    assert sorted((entry.game, entry.finished, entry.plies) for entry in home.archive.entries) == [
        ("quixo", False, 2),
        ("tictactoe", True, 5),
        ("tictactoe", True, 5),
    ]


def test_a_monkey_breaks_nothing(tmp_path):
    assert monkey.run(tmp_path, 4000, seed=0).keys() >= {"play", "learn", "train", "agents", "settings"}
