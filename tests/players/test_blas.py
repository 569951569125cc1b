"""Our players use one BLAS thread, and leave their caller's setting as it was."""

import threading
from contextlib import closing

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import game as cubeline
from ai import RandomPlayer
from game.app.tasks import Tasks
from game.players.blas import one_blas_thread


def blas_threads():
    return {one["num_threads"] for one in threadpool_info() if one["user_api"] == "blas"}


def step_an_environment():
    with closing(cubeline.gymnasium_env(opponent="random")) as env:
        _, info = env.reset(seed=1)
        env.step(info["action_mask"].argmax())


def step_a_vector_environment():
    import gymnasium

    with closing(gymnasium.make_vec("cubeline/Quixo-v0", 4)) as envs:
        _, info = envs.reset(seed=1)
        envs.step(info["action_mask"].argmax(axis=1))


def ask_a_named_player():
    cubeline.player("random")(cubeline.Game())


@pytest.mark.skipif(not blas_threads(), reason="threadpoolctl does not know this BLAS")
@pytest.mark.parametrize(
    "play", [step_an_environment, step_a_vector_environment, ask_a_named_player]
)
def test_an_opponent_has_one_thread_and_its_caller_keeps_the_rest(monkeypatch, play):
    seen = set()
    choose = RandomPlayer.choose_many

    def watched(*arguments):
        seen.update(blas_threads())
        return choose(*arguments)

    monkeypatch.setattr(RandomPlayer, "choose_many", watched)
    with threadpool_limits(2, "blas"):
        play()
        assert seen == {1}
        assert blas_threads() == {2}


class Accelerate(threading.local):
    """Like macOS's, it has a mode for each thread: 0 for many threads, and 1 for one."""

    mode = 0

    def BLASGetThreading(self):
        return self.mode

    def BLASSetThreading(self, mode):
        self.mode = mode


@pytest.fixture
def accelerate(monkeypatch):
    library = Accelerate()
    monkeypatch.setattr("game.players.blas._accelerate", lambda: library)
    return library


def test_accelerate_is_limited_and_set_back(accelerate):
    with one_blas_thread():
        assert accelerate.mode == 1
    assert accelerate.mode == 0


def test_accelerate_is_limited_on_the_windows_working_threads(accelerate):
    seen = []
    done = threading.Event()
    with closing(Tasks(pytest.fail)) as tasks:
        tasks.start(
            "thinking", lambda _: (seen.append(accelerate.mode), done.set()), lambda _: None
        )
        done.wait(30)
    assert seen == [1]
