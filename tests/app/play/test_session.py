"""Turns, undo and redo, with a computer that thinks in the background."""

import queue
import threading
from contextlib import closing

import pytest

from ai.players.base import Player
from ai.rules import legal_moves
from game.app.play.session import Ended, Moved, Thinking
from game.rules.catalogue import GAMES
from game.storage.policies import save_agent
from game.training.plan import Plan
from tests.driver import Program
from tests.examples import MINI, TICTACTOE, game_of, small_agent

PATIENCE = 30  # seconds; only a failing test waits this long


def messages(program):
    return " ".join(program.messages)


class Slow(Player):
    """Ignores cancelling, waits to be released, then takes the last legal move."""

    def __init__(self, rules, asked):
        super().__init__(rules, None)
        self.asked, self.release, self.answered = asked, threading.Event(), threading.Event()

    def choose_many(self, turns):
        raise NotImplementedError

    def choose(self, turn, budget):
        self.budget = budget
        self.asked.put(self)
        self.release.wait(PATIENCE)
        self.answered.set()
        return legal_moves(self.rules, turn.position)[-1]


@pytest.fixture
def program(folder):
    with closing(Program(folder)) as program:
        program.switch("tictactoe")
        yield program


@pytest.fixture
def slow(program, monkeypatch):
    """A slow player who is thinking about the reply to a1. Whoever is made later is a real one."""
    asked = queue.SimpleQueue()
    with monkeypatch.context() as patch:
        patch.setattr(
            "game.app.play.computers.make_player", lambda _, rules, rng: Slow(rules, asked)
        )
        program.move("a1")
        program.tick()
        player = asked.get(timeout=PATIENCE)
    yield player
    player.release.set()


def finish(player):
    player.release.set()
    assert player.answered.wait(PATIENCE)


def test_it_opens_on_quixo_with_the_person_to_move_at_an_easy_level(folder):
    with closing(Program(folder)) as program:
        assert (program.game.rules.name, program.opponent, messages(program)) == (
            "quixo",
            "balsa",
            "",
        )
        assert program.session.person_to_move


def test_a_slow_players_move_lands_once_and_only_when_the_board_is_at_rest(program, slow):
    assert not program.tick()
    finish(slow)
    assert not program.tick(animating=True)
    program.settle()
    assert not program.tick()
    assert program.moves == ["a1", "c1"]


@pytest.mark.parametrize("answered", [False, True], ids=["thinking", "answered"])
@pytest.mark.parametrize(
    ("change", "moves"),
    [
        (lambda program: program.new_game(), []),
        (lambda program: program.undo(), []),
        (lambda program: program.switch("quixo"), []),
        (lambda program: program.pause(True), ["a1"]),
        (lambda program: program.set_seat(1, "person"), ["a1"]),
        # Perfect play has one reply to a corner, and it is not the slow player's.
        (lambda program: program.set_opponent("ebony"), ["a1", "b2"]),
    ],
    ids=["new game", "undo", "other game", "pause", "person", "level"],
)
def test_a_change_while_the_computer_thinks_leaves_no_stray_move(
    program, slow, change, moves, answered
):
    if answered:
        finish(slow)
    change(program)
    assert slow.budget.limit.cancelled
    finish(slow)
    program.settle()
    assert not program.tick()
    assert program.moves == moves


def test_after_undo_the_next_move_is_answered_while_the_old_thinking_drags_on(program, slow):
    program.undo()
    program.set_opponent("ebony")
    program.move("c3")
    program.settle()
    assert program.moves == ["c3", "b2"]
    assert not slow.answered.is_set()


def test_the_computer_moves_when_its_game_is_come_back_to(program, slow):
    program.switch("quixo3")
    program.switch("tictactoe")
    program.settle()
    assert len(program.moves) == 2


def test_undo_and_redo_go_by_a_persons_turns(program):
    program.set_opponent("ebony")
    program.move("a1")
    program.settle()
    seen = [
        (step(), program.moves)[1]
        for step in (program.undo, program.undo, program.redo, program.redo)
    ]
    assert seen == [[], [], ["a1", "b2"], ["a1", "b2"]]


def test_two_computers_finish_a_game_and_wait_while_it_is_looked_through(program):
    program.new_game(["minimax", "q"])
    program.settle()
    assert len(program.moves) == 9
    program.undo()
    assert (len(program.moves), program.thinking) == (8, False)
    program.pause(False)
    program.settle()
    assert program.game.outcome.winner is None


def test_who_starts_counts_from_the_next_game(program):
    for starts, you in (("them", 1), ("me", 0), ("alternate", 1), ("alternate", 0)):
        program.choose(starts=starts)
        program.new_game()
        assert program.session.you == you


def test_a_game_given_up_for_a_new_one_can_be_had_back(program):
    program.move("a1")
    program.new_game()
    _, go_back = program.notices[-1].action
    go_back()
    assert program.moves == ["a1"]


@pytest.mark.parametrize(
    ("player", "why"),
    [
        ("policy:{}/absent.npz", "No such file"),
        ("policy:{}/broken.npz", "damaged"),
        ("q", "No such file"),
        ("agent:gone", "no longer"),
        ("agent:mini", "does not play"),
    ],
)
def test_a_policy_that_cannot_be_played_gets_a_message_and_a_stand_in(
    program, tmp_path, monkeypatch, player, why
):
    monkeypatch.setattr("game.storage.policies.POLICIES", tmp_path)
    (tmp_path / "broken.npz").write_text("junk")
    save_agent(small_agent(MINI), program.library.path("mini"))
    program.library.rescan()
    program.challenge("tictactoe", player.format(tmp_path))
    program.move("a1")
    program.settle()
    assert why in messages(program)
    assert (len(program.moves), program.seats) == (2, ["person", "balsa"])


def test_everything_comes_back_after_reopening(folder):
    with closing(Program(folder)) as program:
        for name in reversed(GAMES):
            program.challenge(name, "person")
            for _ in range(3):
                program.move(program.game.legal_moves[-1])
            program.undo()
            program.set_seat(0, "minimuddled:0.3")
            program.pause(True)
        program.preferences.animation = "off"
        program.plan = Plan.usual(MINI).changed(gamma=0.5)
    with closing(Program(folder)) as again:
        assert (again.preferences, again.plan, messages(again)) == (
            program.preferences,
            program.plan,
            "",
        )
        for name in GAMES:
            session = again.session_of(name)
            assert session.game.positions == program.session_of(name).game.positions
            assert (session.game.ply, list(map(str, session.seats.players)), session.paused) == (
                2,
                ["minimuddled:0.3", "person"],
                True,
            )


def test_a_session_tells_its_listeners_of_moves_thinking_and_the_end(program):
    heard = []
    program.set_up(game_of(TICTACTOE, "XX./OO./X.. X"), ["person", "minimax"])
    program.listen(lambda event: heard.append(type(event)))
    program.move("c1")
    program.settle()
    assert heard == [Moved, Thinking, Ended, Moved]


@pytest.mark.parametrize("spelling", ["Walnut", " WALNUT "])
def test_a_character_counts_however_it_is_spelled(program, spelling):
    program.challenge("tictactoe", spelling)
    program.move("a1", "b1", "a2", "b2", "a3")
    assert (program.opponent, program.standing("tictactoe", "walnut").tally.won) == ("walnut", 1)


@pytest.mark.parametrize("rules", [TICTACTOE, MINI])
def test_an_agent_whose_file_is_named_like_a_built_in_player_is_not_taken_for_it(folder, rules):
    save_agent(small_agent(rules), folder / "agents/q.npz")
    before = (folder / "agents/q.npz").read_bytes()
    with closing(Program(folder)) as program:
        program.preferences.set_pupil("q", True)
        program.challenge("tictactoe", "q")
        program.move("a1", "b1", "a2", "b2", "a3")
    assert (program.problems, (folder / "agents/q.npz").read_bytes()) == ([], before)


def test_an_ending_is_listed_once_however_often_it_is_replayed(folder):
    for moves in (["a1", "b1", "a2", "b2", "a3"], ["a3"], ["c3", "b3"], ["a3"]):
        with closing(Program(folder)) as program:
            program.switch("tictactoe")
            program.set_seat(1, "person")
            program.move(*moves)
            program.go_to(4)
            program.save()
    assert [entry.plies for entry in program.past_games] == [5, 6]
