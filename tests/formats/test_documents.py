"""The settings, the training form and the games on the boards, in every version."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from game.formats.schemas import Choices, Person, Profile
from tests.driver import Program

HERE = Path(__file__).parent


def opened(folder, version, file=None, **changes):
    shutil.copytree(HERE / version, folder)
    if file:
        (folder / file).write_text(json.dumps(json.loads((folder / file).read_bytes()) | changes))
    return closing(Program(folder))


def test_the_choices_of_version_1_go_to_its_one_player(folder):
    with opened(folder, "v1") as program:
        assert program.choices == Choices(starts="alternate", setup_cubes=2)


def test_the_choices_of_version_2_go_to_the_player_who_was_playing(folder):
    with opened(folder, "v2", "settings.json", clock=[180, 180, 2], fill_wins=True) as program:
        friends = Person(profile="55e84a21"), Person("Ben")
        assert program.choices == Choices(clock=(180, 180, 2), fill_wins=True, friends=friends)
        assert program.preferences.choices_of("") == Choices()


def test_levels_in_a_saved_game_become_characters(folder):
    names = ["person", "level:6"]
    with opened(folder, "v2", "games/quixo.json", seats=names, movers=names) as program:
        session = program.session_of("quixo")
        assert (str(session.seats[1].player), str(session.seats.of(1).mover)) == (
            "hickory",
            "hickory",
        )


def test_the_training_form_keeps_its_opponents(folder):
    settings = {
        "learner": "qtable",
        "stages": [{"against": "minimax", "games": 9}],
        "measure": "level:2",
    }
    with opened(folder, "v2", "training.json", game="quixo", settings=settings) as program:
        settings = program.plan.settings
        assert (settings.stages[0].against, settings.measure) == ("minimax:1", "pine")


@pytest.mark.parametrize("forfeit", ["", "It stopped."])
def test_a_finished_game_of_version_1_is_not_counted_again(folder, forfeit):
    moves = ["a1", "b1", "a2", "b2", *([] if forfeit else ["a3"])]
    changes = {"moves": moves, "ply": len(moves), "forfeit": forfeit}
    with opened(folder, "v1", "games/tictactoe.json", **changes) as program:
        session = program.session_of("tictactoe")
        assert session.counts
        session.go_to(2)
        assert not session.counts


def test_a_timed_game_of_version_2_can_be_taken_back(folder):
    with opened(folder, "v2") as program:
        program.switch("teams")
        program.undo()
        assert (program.game.ply, program.session.clock.left) == (0, (180, 62))


def test_version_3_comes_back_whole(folder):
    with opened(folder, "v3") as program:
        assert (program.notices, program.choices.clock) == ([], (180, 180, 2))
        assert program.plan.settings.measure == "minimax"
        assert (program.session.eligibility.rated_against, program.session.clock.left) == (
            "pine",
            (175, 186),
        )
        program.undo()
        assert program.session.clock.left == (178, 184)
        program.switch("tictactoe")
        assert program.session.seats.friends[0] == Person("Ann", "")
        assert (program.names, tuple(seat.wins for seat in program.session.seats)) == (
            ("Ann", "Bea"),
            (1, 0),
        )


def test_a_forfeit_too_long_for_a_record_is_refused_and_the_file_kept(folder):
    with opened(folder, "v3", "games/quixo.json", forfeit="x" * 10_001) as program:
        assert (program.session_of("quixo").game.moves, len(program.problems)) == ([], 1)
    assert len(list(folder.glob("games/quixo.damaged-*"))) == 1


def test_a_waiting_game_of_version_3_is_there_for_its_player(folder):
    (folder / "games").mkdir(parents=True)
    shutil.copy(next(HERE.glob("v3/waiting-*.json")), folder / "games")
    with closing(Program(folder)) as program:
        waiting = program.game_going(Profile(id="55e84a21"), "tictactoe")
        assert (program.notices, waiting.game.ply) == ([], 1)
        assert [seat.wins for seat in waiting.seats] == [1, 0]
