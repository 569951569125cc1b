"""Nothing lost and nothing stuck: kills, full disks, and a second copy of the program."""

import errno
import os
import subprocess
import sys
from contextlib import closing

import pytest

from game.formats.reader import read_file, read_record
from game.formats.record import Record
from game.installation import ROOT
from game.training.plan import Plan
from tests.driver import Program
from tests.examples import QUIXO, game_of, small_agent

# A script of its own, because forking is safe only in a process with no other threads.
KILLER = """
import itertools, os, random, signal, sys, time
from contextlib import closing
from pathlib import Path
from tests.driver import Program
from tests.examples import named, small_agent

folder, agent, dice, seen = Path(sys.argv[1]), small_agent(), random.Random(0), set()

def save(program, count):
    program.preferences.window = count, count
    if program.game.outcome:
        program.new_game()
    program.move(program.game.legal_moves[0])
    program.library.save("pupil", named(agent, str(count)))
    program.save()

with closing(Program(folder)) as program:
    program.switch("tictactoe")
    save(program, 1)
    began = time.perf_counter()
    save(program, 2)
    one_save = time.perf_counter() - began  # so that the kills spread over a whole save
for _ in range(50):
    ready, saving = os.pipe()
    if not (child := os.fork()):
        program = Program(folder)
        os.write(saving, b"!")
        for count in itertools.count(program.preferences.window[0] + 1):
            save(program, count)
    os.close(saving)
    assert os.read(ready, 1)
    os.close(ready)
    time.sleep(dice.uniform(0, 3 * one_save))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    with closing(Program(folder)) as program:
        assert program.notices == [], program.notices
        count = program.preferences.window[0]
        assert count >= max(seen, default=1)
        assert program.agent("pupil").policy.size == agent.policy.size
        seen.add(count)
    assert program.history.index.unreadable == []
print(len(seen), len(list(folder.rglob("*.part"))))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_killed_50_times_while_saving_it_always_starts_with_whole_data(folder):
    done = subprocess.run(
        [sys.executable, "-c", KILLER, folder],
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    states, caught_writing = map(int, done.stdout.split())
    assert states > 1 and caught_writing > 0
    for draft in folder.rglob("*.part"):
        os.utime(draft, (0, 0))
    Program(folder).close()
    assert not list(folder.rglob("*.part"))


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS], ids=errno.errorcode.get)
def test_a_disk_that_takes_nothing_gets_one_message_and_play_goes_on(
    window, folder, monkeypatch, code
):
    def refuse(_):
        raise OSError(code, os.strerror(code))

    window.play("e3-a3")
    window.until(lambda: not window.busy)
    kept = (folder / "games/quixo.json").read_bytes()
    monkeypatch.setattr(os, "fsync", refuse)
    window.move(window.game.legal_moves[0])
    window.settle()
    window.until(lambda: not window.busy)
    assert os.strerror(code) in window.notices[0].text
    window.click("notice:0:close", "undo")
    window.until(lambda: not window.busy)
    assert (window.notices, len(window.moves)) == ([], 2)
    assert (folder / "games/quixo.json").read_bytes() == kept


def test_two_copies_lose_none_of_each_others_agents_games_or_puzzles(folder):
    copies = Program(folder), Program(folder)
    for number, program in enumerate(copies):
        program.library.save(f"agent-{number}", small_agent())
        program.profiles.current.solved.append(f"puzzle {number}")
        program.move(number)
        program.move(program.game.legal_moves[-1])
        program.switch("tictactoe")
        for move in (0, 3, 1, 4, 2):
            program.move(move)
        program.close()
    with closing(Program(folder)) as program:
        assert len(program.library.listings()) == 2
        assert sorted(program.profiles.current.solved) == ["puzzle 0", "puzzle 1"]
        assert program.session_of("quixo").game.moves == copies[0].session_of("quixo").game.moves
    assert sorted((entry.game, entry.finished, entry.plies) for entry in program.past_games) == [
        ("quixo", False, 2),
        ("tictactoe", True, 5),
        ("tictactoe", True, 5),
    ]


def test_what_a_full_disk_refused_is_saved_at_the_close(folder, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "full")

    program = Program(folder)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", refuse)
        program.library.save("kept", small_agent())
        program.library.save("deleted", small_agent())
        program.move("e3-a3", "a1-e1", "e4-a4")
        program.new_game()
        program.move(1)
        program.preferences.theme = "light"
        program.save()
    program.delete_agent("deleted")
    program.close()
    with closing(Program(folder)) as program:
        assert [listing.id for listing in program.library.listings()] == ["kept"]
        assert (program.game.moves, program.preferences.theme) == ([1], "light")
    assert [entry.plies for entry in program.past_games] == [3]


def test_a_second_copy_keeps_a_game_that_it_was_looking_through(folder):
    with closing(Program(folder)) as second:
        with closing(Program(folder)) as first:
            first.set_seat(first.session.seats.opponent.number, "walnut")
        for _ in range(3):
            second.move(second.game.legal_moves[0])
        second.go_to(0)
    with closing(Program(folder)) as program:
        pass
    assert [entry.plies for entry in program.past_games] == [3]


def test_a_copy_writes_only_the_settings_that_were_changed_in_it(folder):
    with closing(Program(folder)) as second:
        with closing(Program(folder)) as first:
            first.preferences.theme = "light"
        second.switch("tictactoe")
        second.save()
        second.preferences.sound = False
    with closing(Program(folder)) as program:
        chosen = program.preferences
        assert (chosen.theme, chosen.game, chosen.sound) == ("light", "tictactoe", False)


def test_training_further_does_not_become_the_next_fresh_run(folder):
    with closing(Program(folder)) as program:
        usual, program.plan = program.plan, Plan.further(small_agent().info, "pupil")
    with closing(Program(folder)) as program:
        assert program.plan == usual


def test_a_position_with_no_moves_is_kept_when_it_makes_way(folder):
    with closing(Program(folder)) as program:
        program.open_record(read_record("X...O/...../...../...../..... X", QUIXO))
        position = program.game.position
        program.new_game()
    assert [read_file(entry.path, QUIXO).game.position for entry in program.past_games] == [
        position
    ]


@pytest.mark.parametrize(
    ("named", "seated"),
    [("person", "person"), ("oak", "oak"), ("cmd:x", "balsa"), ("Ann", "balsa")],
)
def test_a_game_that_was_left_goes_on_with_its_person_or_level(folder, named, seated):
    with closing(Program(folder)) as program:
        program.open_record(read_record(f"X: {named}\nO: person\ne3-a3", QUIXO))
        assert program.players == [seated, "person"]


def test_a_forfeit_that_was_undone_is_not_in_the_record():
    game = game_of(QUIXO, moves=["e3-a3"])
    game.forfeit("it stopped")
    game.go_to(0)
    assert read_record(Record(game).text(), QUIXO).game.outcome is None


def test_two_copies_that_move_at_the_same_moment_lose_neither_game(tmp_path):
    for attempt in range(15):
        copies = Program(tmp_path / str(attempt)), Program(tmp_path / str(attempt))
        for number, copy in enumerate(copies):
            copy.move(number)
        for copy in copies:
            copy.close()
        with closing(Program(tmp_path / str(attempt))) as program:
            program.save()
            listed = [read_file(entry.path, QUIXO).game for entry in program.past_games]
            assert sorted(game.moves for game in (program.game, *listed)) == [[0], [1]]


def test_merely_viewing_a_board_does_not_claim_it(folder):
    with closing(Program(folder)) as player:
        with closing(Program(folder)) as onlooker:
            onlooker.switch("tictactoe")
        player.switch("tictactoe")
        player.move("b2")
    with closing(Program(folder)) as program:
        assert program.moves == ["b2"]
