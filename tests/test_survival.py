"""Nothing lost and nothing stuck: kills, full disks, a second copy, and a monkey."""

import errno
import os
import subprocess
import sys
from contextlib import closing

import pytest

from game.home import Home
from game.reader import read_file, read_record
from game.record import Record
from game.store.folders import ROOT
from game.training.plan import Plan
from tests import monkey
from tests.examples import QUIXO, match_of, small_agent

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


def test_what_a_full_disk_refused_is_saved_at_the_close(folder, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "full")

    home = Home(folder)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", refuse)
        home.library.save("kept", small_agent())
        home.library.save("deleted", small_agent())
        home.host.play(0)
        home.host.new_game()
        home.host.play(1)
        home.preferences.theme = "light"
        home.save_changes()
        while home.busy:
            home.poll()
    home.delete_agent("deleted")
    home.close()
    with closing(Home(folder)) as home:
        assert [listing.id for listing in home.library.listings()] == ["kept"]
        assert (home.host.sitting.match.moves, home.preferences.theme) == ([1], "light")
    assert [entry.plies for entry in home.archive.entries] == [1]


def test_a_second_copy_keeps_a_game_that_it_was_looking_through(folder):
    with closing(Home(folder)) as second:
        with closing(Home(folder)) as first:
            first.host.set_level(3)
        for _ in range(3):
            second.host.play(second.host.sitting.match.legal_moves[0])
        second.host.go_to(0)
    with closing(Home(folder)) as home:
        pass
    assert [entry.plies for entry in home.archive.entries] == [3]


def test_a_copy_writes_only_the_settings_that_were_changed_in_it(folder):
    with closing(Home(folder)) as second:
        with closing(Home(folder)) as first:
            first.preferences.theme = "light"
        second.host.switch("tictactoe")
        second.save_changes()
        second.preferences.sound = False
    with closing(Home(folder)) as home:
        chosen = home.preferences
        assert (chosen.theme, chosen.game, chosen.sound) == ("light", "tictactoe", False)


def test_training_further_does_not_become_the_next_fresh_run(folder):
    with closing(Home(folder)) as home:
        usual, home.plan = home.plan, Plan.further(small_agent().card, "pupil")
    with closing(Home(folder)) as home:
        assert home.plan == usual


def test_a_position_with_no_moves_is_kept_when_it_makes_way(folder):
    with closing(Home(folder)) as home:
        home.open_record(read_record("X...O/...../...../...../..... X", QUIXO))
        position = home.host.sitting.match.position
        home.host.new_game()
    assert [read_file(entry.path, QUIXO).match.position for entry in home.archive.entries] == [position]


@pytest.mark.parametrize(
    ("named", "seated"),
    [("person", "person"), ("level:5", "level:5"), ("cmd:x", "level:1"), ("Ann", "level:1")],
)
def test_a_game_that_was_left_goes_on_with_its_person_or_level(folder, named, seated):
    with closing(Home(folder)) as home:
        home.open_record(read_record(f"X: {named}\nO: person\ne3-a3", QUIXO))
        assert [home.host.sitting.player(side) for side in (0, 1)] == [seated, "person"]


def test_a_forfeit_that_was_undone_is_not_in_the_record():
    match = match_of(QUIXO, moves=["e3-a3"])
    match.forfeit = "it stopped"
    match.go_to(0)
    assert read_record(Record(match).text(), QUIXO).match.outcome is None


def test_a_suggested_level_is_for_the_board_that_earned_it(folder):
    with closing(Home(folder)) as home:
        home.host.switch("tictactoe")
        for _ in range(3):
            home.host.new_game()
            for move in (0, 3, 1, 4, 2):
                home.host.play(move)
        home.host.switch("quixo")
        home.notices.items[-1].action[1]()
        assert [home.host.sittings[game].level for game in ("tictactoe", "quixo")] == [2, 1]


def test_a_monkey_breaks_nothing(tmp_path):
    assert monkey.run(tmp_path, 4000, seed=0).keys() >= {"play", "learn", "train", "agents", "settings"}
