"""Playing and training as the window does it, without the window."""

import queue
import threading
import time
from contextlib import closing

import pytest

from ai.learning.run import Run
from ai.learning.settings import MOST_GAMES, Stage
from ai.players.base import Player
from ai.rules import legal_moves
from game.home import Home
from game.rules import GAMES
from game.rules.notation import move_name, parse_move
from game.sitting import AGENT, EASY, PERSON
from game.store.policies import save_agent
from game.training.plan import Plan
from tests.examples import MINI, TICTACTOE, small_agent

PATIENCE = 30  # seconds; only a failing test waits this long


class Slow(Player):
    """Ignores cancelling, waits to be released, then takes the last legal move."""

    def __init__(self, rules, asked):
        super().__init__(rules, None)
        self.asked, self.release, self.answered = asked, threading.Event(), threading.Event()

    def choose_many(self, positions):
        raise NotImplementedError

    def choose(self, turn, budget):
        self.budget = budget
        self.asked.put(self)
        self.release.wait(PATIENCE)
        self.answered.set()
        return legal_moves(self.rules, turn.position)[-1]


@pytest.fixture
def home(folder):
    with closing(Home(folder)) as home:
        home.host.switch("tictactoe")
        yield home


@pytest.fixture
def slow(home, monkeypatch):
    """A slow player who is thinking about the reply to a1. Whoever is hired later is a real one."""
    asked = queue.SimpleQueue()
    with monkeypatch.context() as patch:
        patch.setattr(home.host.seating, "hire", lambda _, game: Slow(game, asked))
        play(home, "a1")
        home.host.advance(10, True)
        player = asked.get(timeout=PATIENCE)
    yield player
    player.release.set()


def until(home, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        home.poll()
        home.host.advance(10, True)
        time.sleep(0.001)


def settle(home):
    until(home, lambda: not home.host.thinking)


def play(home, *texts):
    for text in texts:
        home.host.play(parse_move(home.host.game, home.host.sitting.match.position, text))


def played(home):
    match = home.host.sitting.match
    return [move_name(match.game, move) for move in match.moves[: match.ply]]


def messages(home):
    return " ".join(notice.text for notice in home.notices.items)


def finish(player):
    player.release.set()
    assert player.answered.wait(PATIENCE)


def train(home, games=MOST_GAMES, name="Pupil"):
    home.plan = Plan.usual(TICTACTOE).with_stage(0, Stage("self", games))
    home.train(name)
    home.trainer.paced = False
    until(home, lambda: home.trainer.progress.games > 0)
    return home.trainer


def test_it_opens_on_quixo_with_the_person_to_move_at_an_easy_level(folder):
    with closing(Home(folder)) as home:
        assert (home.host.game.name, home.host.sitting.level, messages(home)) == ("quixo", 1, "")
        assert home.host.sitting.person_to_move


def test_a_slow_players_move_lands_once_and_only_when_the_board_is_at_rest(home, slow):
    assert not home.host.advance(10, True)
    finish(slow)
    assert not home.host.advance(10, False)
    settle(home)
    assert not home.host.advance(10, True)
    assert played(home) == ["a1", "c1"]


@pytest.mark.parametrize("answered", [False, True], ids=["thinking", "answered"])
@pytest.mark.parametrize(
    ("change", "moves"),
    [
        (lambda host: host.new_game(), []),
        (lambda host: host.undo(), []),
        (lambda host: host.switch("quixo"), []),
        (lambda host: host.pause(True), ["a1"]),
        (lambda host: host.seat(1, PERSON), ["a1"]),
        # Perfect play has one reply to a corner, and it is not the slow player's.
        (lambda host: host.set_level(7), ["a1", "b2"]),
    ],
    ids=["new game", "undo", "other game", "pause", "person", "level"],
)
def test_a_change_while_the_computer_thinks_leaves_no_stray_move(home, slow, change, moves, answered):
    if answered:
        finish(slow)
    change(home.host)
    assert slow.budget.spent()
    finish(slow)
    settle(home)
    assert not home.host.advance(10, True)
    assert played(home) == moves


def test_after_undo_the_next_move_is_answered_while_the_old_thinking_drags_on(home, slow):
    home.host.undo()
    home.host.set_level(7)
    play(home, "c3")
    settle(home)
    assert played(home) == ["c3", "b2"]
    assert not slow.answered.is_set()


def test_the_computer_moves_when_its_game_is_come_back_to(home, slow):
    home.host.switch("quixo3")
    home.host.switch("tictactoe")
    settle(home)
    assert len(played(home)) == 2


def test_undo_and_redo_go_by_a_persons_turns_and_tell_the_picture(home):
    home.host.set_level(7)
    play(home, "a1")
    settle(home)
    changes = []
    home.host.on_change = lambda steps: changes.append(
        [(move_name(TICTACTOE, step.move), step.backwards) for step in steps]
    )
    for step in (home.host.undo, home.host.undo, home.host.redo, home.host.redo):
        step()
    assert changes == [[("b2", True), ("a1", True)], [("a1", False), ("b2", False)]]


def test_two_computers_finish_a_game_and_wait_while_it_is_looked_through(home):
    home.host.new_game(["minimax", "q"])
    settle(home)
    assert len(played(home)) == 9
    home.host.undo()
    assert (len(played(home)), home.host.thinking) == (8, False)
    home.host.pause(False)
    settle(home)
    assert home.host.sitting.match.outcome.winner is None


def test_who_starts_counts_at_once_before_a_move_and_otherwise_from_the_next_game(home):
    home.host.set_starts("them")
    settle(home)
    assert (len(played(home)), home.host.sitting.you) == (1, 1)
    home.host.play(home.host.sitting.match.legal_moves[0])
    home.host.set_starts("me")
    assert (len(played(home)), home.host.sitting.you) == (2, 1)
    home.host.set_starts("alternate")
    for you in (0, 1, 0):
        home.host.new_game()
        assert home.host.sitting.you == you


def test_a_game_given_up_for_a_new_one_can_be_had_back(home):
    play(home, "a1")
    home.host.new_game()
    _, go_back = home.notices.items[-1].action
    go_back()
    assert played(home) == ["a1"]


@pytest.mark.parametrize(
    ("player", "why"),
    [
        ("policy:{}/absent.npz", "no such file"),
        ("policy:{}/broken.npz", "damaged"),
        ("q", "no such file"),
        (AGENT + "gone", "no longer"),
        (AGENT + "mini", "does not play"),
    ],
)
def test_a_policy_that_cannot_be_played_gets_a_message_and_a_stand_in(
    home, tmp_path, monkeypatch, player, why
):
    monkeypatch.setattr("game.store.policies.POLICIES", tmp_path)
    (tmp_path / "broken.npz").write_text("junk")
    save_agent(small_agent(MINI), home.library.path("mini"))
    home.library.rescan()
    home.host.challenge("tictactoe", player.format(tmp_path))
    play(home, "a1")
    settle(home)
    assert why in messages(home)
    assert (len(played(home)), home.host.sitting.seats) == (2, [PERSON, EASY])


def test_everything_comes_back_after_reopening(folder):
    with closing(Home(folder)) as home:
        for name in reversed(GAMES):
            home.host.challenge(name, PERSON)
            for _ in range(3):
                home.host.play(home.host.sitting.match.legal_moves[-1])
            home.host.undo()
            home.host.seat(0, "minimuddled:0.3")
            home.host.pause(True)
        home.preferences.animation = "off"
        home.plan = Plan.usual(MINI).changed(gamma=0.5)
    with closing(Home(folder)) as again:
        assert (again.preferences, again.plan, messages(again)) == (home.preferences, home.plan, "")
        for name, sitting in again.host.sittings.items():
            assert sitting.match.positions == home.host.sittings[name].match.positions
            assert (sitting.match.ply, sitting.seats, sitting.paused) == (
                2,
                ["minimuddled:0.3", PERSON],
                True,
            )


def test_a_run_ends_by_itself_and_its_agent_is_named_and_saved(home):
    trainer = train(home, 20, name=" \n")
    until(home, lambda: not home.busy)
    assert (trainer.state, trainer.curve[0].games, trainer.curve[-1].games) == ("done", 0, 20)
    assert home.library[trainer.id].card.name == "Agent 1"
    assert home.library[trainer.id].size == home.library.path(trainer.id).stat().st_size


def test_a_paused_run_stands_still_can_be_played_and_goes_on_when_resumed(home):
    trainer = train(home, 10**7)
    trainer.pause(True)
    trainer.poll()
    points = len(trainer.curve)
    home.host.challenge("tictactoe", AGENT + trainer.id)
    play(home, "a1")
    settle(home)
    time.sleep(0.3)
    trainer.poll()
    # The step that was under way may still finish.
    assert len(trainer.curve) <= points + 1
    assert (trainer.state, len(played(home)), messages(home)) == ("paused", 2, "")
    trainer.pause(False)
    until(home, lambda: len(trainer.curve) > points + 1)
    assert trainer.state == "running"


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("stopped", [False, True])
def test_stopping_or_closing_keeps_what_was_learned(folder, paused, stopped):
    with closing(Home(folder)) as home:
        trainer = train(home)
        trainer.pause(paused)
        if stopped:
            trainer.stop()
            until(home, lambda: not home.training)
    with closing(Home(folder)) as home:
        card = home.library.load(trainer.id).card
        assert (card.name, card.games) == ("Pupil", trainer.curve[-1].games)
        assert card.size > 0


def test_starting_a_second_run_does_not_lose_the_first(folder):
    with closing(Home(folder)) as home:
        first = train(home, name="First")
        first.pause(True)
        train(home, name="Second")
    first.stop()
    with closing(Home(folder)) as home:
        assert {item.card.name for item in home.library.listings()} == {"First", "Second"}


def test_a_run_that_fails_is_reported_and_logged_and_keeps_what_was_learned(folder, monkeypatch):
    steps = Run.__iter__

    def failing(run):
        for progress in steps(run):
            yield progress
            if progress.games:
                raise MemoryError

    monkeypatch.setattr(Run, "__iter__", failing)
    with closing(Home(folder)) as home:
        trainer = train(home)
        until(home, lambda: not home.training)
    assert "Training has stopped" in messages(home)
    assert "MemoryError" in (folder / "logs/cubeline.log").read_text()
    assert home.library.path(trainer.id).exists()
