"""A handicap game in the window."""

from contextlib import closing
from dataclasses import replace

import pytest

from game.app.play.setup import Setup, Terms
from game.arena.glicko import CHARACTER_RATINGS, NEWCOMER
from game.arena.handicaps import effective_rating
from game.formats.reader import read_record
from tests.app.people.records import store
from tests.driver import Program
from tests.examples import QUIXO

BEGUN = "X: person\nO: pine\nHandicap: 4\n1. a1-a5 e1-e5"
WON = read_record(f"{BEGUN}\nResigned: O", QUIXO)


def test_an_opened_game_is_autosaved_and_copied_with_its_handicap(folder):
    with closing(Program(folder)) as program:
        program.open_record(read_record(BEGUN, QUIXO))
    with closing(Program(folder)) as program:
        assert (program.game.handicap, program.moves) == (4, ["a1-a5", "e1-e5"])
        assert "Handicap: 4\n" in program.record


def test_a_win_with_a_handicap_does_not_count_as_a_level_one(folder):
    store(folder, "given", WON)
    with closing(Program(folder)) as program:
        assert [(entry.handicap, entry.winner) for entry in program.past_games] == [(4, 0)]
        assert not program.standing("quixo", "pine").stars
        even = CHARACTER_RATINGS["pine"]
        even = even._replace(value=effective_rating(even.value, 4))
        assert program.achievements.ratings == [NEWCOMER, NEWCOMER.after([(even, 1)])]


def test_the_list_of_games_and_the_analysis_name_the_handicap(window):
    window.history.add(replace(WON, date="2026-01-01"))
    window.save()
    window.click("tab:learn", "learn:games")
    assert "handicap of 4" in window.text
    window.click("finished:0")
    window.press("home")
    assert "X has a handicap of 4." in window.text


def test_a_handicap_start_with_no_move_is_not_kept_as_an_unfinished_game(folder):
    with closing(Program(folder)) as program:
        program.open_record(read_record("Handicap: 3", QUIXO))
        program.new_game()
        assert program.past_games == []


@pytest.mark.parametrize("opponent", ["oak", "person"])
@pytest.mark.parametrize("handicap", [3, -8])
def test_either_seat_can_have_the_handicap_and_keeps_it_in_a_rematch(folder, opponent, handicap):
    with closing(Program(folder)) as program:
        program.choose(setup_cubes=2)
        program.begin("quixo", ["person", opponent], Terms(handicap))
        program.move("a1-a5")
        program.rematch()
    with closing(Program(folder)) as program:
        session = program.session
        assert (session.handicap, session.to_move.number) == (handicap, handicap < 0)
        assert (session.game.position.mine.bit_count(), session.setup) == (abs(handicap), Setup())


def test_a_rematch_changes_who_starts(folder):
    with closing(Program(folder)) as program:
        program.challenge("tictactoe", "balsa")
        for players in (["balsa", "person"], ["person", "balsa"]):
            program.session.resign(program.session.you)
            program.rematch()
            assert program.players == players
