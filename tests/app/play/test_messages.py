"""Two people on two computers, who send each other the game."""

import textwrap
from contextlib import closing

import pytest

from game.app.play.setup import Terms
from game.formats.schemas import Person
from tests.app.play.races import RACE
from tests.driver import Program


def begin(program, handicap=0):
    friends = Person(profile=""), Person(remote=True)
    program.begin("quixo", ["person", "person"], Terms(handicap), friends)


@pytest.fixture
def ann(tmp_path):
    with closing(Program(tmp_path / "ann")) as program:
        program.profiles.rename(program.profiles.current, "Ann")
        program.choose(clock=(60, 60, 0))
        begin(program)
        yield program


@pytest.fixture
def ben(tmp_path):
    with closing(Program(tmp_path / "ben")) as program:
        program.profiles.rename(program.profiles.current, "Ben")
        yield program


def exchange(first, second, moves):
    """Return the messages of those moves, which the two make in turn."""
    messages = []
    for move in moves:
        first.move(move)
        messages.append(first.message)
        second.paste(f"Hello!\n{messages[-1]}\nYour turn")
        first, second = second, first
    return messages


def test_a_whole_game_and_its_rematch_count_on_both_computers(ann, ben):
    exchange(ann, ben, [*RACE, "e4-a4"])
    assert (ann.names, ben.names) == (("Ann", "Ben"), ("Ann", "Ben"))
    assert (ann.score, ben.score, ann.session.clock) == ((1, 0), (1, 0), None)
    assert [one.filters for one in ben.past_games] == [("all", "lost")]
    ben.rematch()
    exchange(ben, ann, [*RACE, "e4-a4"])  # with the same moves as before
    assert (ann.score, ben.score, ann.messages, ben.messages) == ((1, 1), (1, 1), [], [])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda sent: sent[-1], "Nothing is new"),
        (lambda sent: sent[1], "older message"),
        (lambda sent: sent[-1].replace("2. e4-a4", "2. e5-a5"), "move 2: it has e5-a5, not e4-a4"),
        (lambda sent: sent[-1].replace("1. e4-a4", "1. e5-a5"), "move 1: it has e5-a5, not e4-a4"),
        (lambda sent: "e4-a4", "Nothing is new"),
        (lambda sent: "a5-e5", "it is your turn"),
    ],
)
def test_a_message_that_does_not_continue_the_game_changes_nothing(ann, ben, change, said):
    ben.paste(change(exchange(ann, ben, RACE[:3])))
    assert (ben.moves, said in ben.messages[-1]) == (RACE[:3], True)


def test_a_game_that_departs_can_be_opened_and_the_old_one_is_kept(ann, ben):
    ben.paste(exchange(ann, ben, RACE[:3])[-1].replace("2. e4-a4", "2. e5-a5"))
    ben.notices[-1].action[1]()
    assert (ben.moves[-1], ben.session.seats.remote.name) == ("e5-a5", "Ann")
    assert [one.plies for one in ben.past_games] == [3]


def test_a_reply_may_quote_the_last_message_or_be_just_a_move(ann, ben):
    (first,) = exchange(ann, ben, RACE[:1])
    ben.move(RACE[1])
    ann.paste(f"{ben.message}\nAnn wrote:\n{textwrap.indent(first, '> ')}")
    ann.move(RACE[2])
    ann.go_to(0)
    assert RACE[1] in ann.message
    ann.paste("I play a1-e1!")
    assert ann.moves == RACE[:4]


def test_a_resignation_ends_the_game_once_even_if_it_crosses_a_move(ann, ben):
    exchange(ann, ben, RACE[:3])
    ann.session.resign(0)
    ben.move(RACE[3])
    ben.paste(ann.message)
    ben.paste(ann.message)
    assert (ben.game.outcome, ben.score) == (ann.game.outcome, (0, 1))
    ann.paste(ben.message)
    assert "after this one has ended" in ann.messages[-1]


def test_a_handicap_travels_with_the_first_message(ann, ben):
    begin(ann, handicap=-3)
    ben.paste(ann.message)
    exchange(ben, ann, RACE[:2])
    assert (ann.moves, ann.game.position, ben.game.handicap) == (RACE[:2], ben.game.position, 3)
    assert ben.names[0] == "Ben"


def test_the_game_goes_on_after_another_on_that_board_and_after_a_restart(ann, ben, tmp_path):
    exchange(ann, ben, RACE[:2])
    ben.challenge("quixo", "balsa")
    exchange(ann, ben, RACE[2:4])
    ben.close()
    with closing(Program(tmp_path / "ben")) as again:
        exchange(ann, again, [*RACE[4:], "e4-a4"])
        assert (again.score, again.session.seats.remote.name) == ((1, 0), "Ann")


def test_on_the_board_each_move_that_is_pasted_slides(window, ann, monkeypatch):
    copied = []
    monkeypatch.setattr("game.ui.clipboard.paste", lambda: ann.message)
    monkeypatch.setattr("game.ui.clipboard.copy", copied.append)
    for ours, theirs in (RACE[:2], RACE[2:4]):
        ann.move(ours)
        window.press("ctrl+v")
        assert window.board.motion.busy
        window.play(theirs)
        window.click("copy")
        ann.paste(copied[-1])
    assert ann.moves == RACE[:4]
