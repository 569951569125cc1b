"""The environments, beside other libraries' tic-tac-toe. All times are the processor's.

A step is a random legal action and the reply, with an observation and a mask for the next.
"""

import random
import sys
import time
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Final

import numpy as np

from .figure import Figure

_SECONDS: Final = 2
_GAMES_AT_ONCE: Final = 1024
_WARM_UP: Final = 20  # calls, which build the tables and get the games out of their openings
_UNIT: Final = "steps a second"


def environments() -> Iterator[Figure]:
    if _installed("gymnasium"):
        for name, opponent in (("Quixo", "random"), ("Quixo", "oak"), ("TicTacToe", "random")):
            label = f"{name} against {opponent}"
            single = _speed(_single_steps(f"cubeline/{name}-v0", opponent))
            vector = _speed(_vector_steps(f"cubeline/{name}-v0", opponent))
            yield Figure(f"{label}, single environment", single, _UNIT)
            yield Figure(f"{label}, vector environment", vector, _UNIT)
            yield Figure(f"{label}, vector over single", vector / single, "times")
    if _installed("pettingzoo"):
        yield Figure("PettingZoo's tic-tac-toe", _speed(_pettingzoo_steps()), _UNIT)
    if _installed("pyspiel"):
        yield Figure("OpenSpiel's tic-tac-toe", _speed(_open_spiel_steps()), _UNIT)


def _installed(module: str) -> bool:
    found = find_spec(module) is not None
    if not found:
        print(f"{module} is not installed, so its figures are left out.", file=sys.stderr)
    return found


def _speed(steps: Iterator[int]) -> float:
    """Return the steps a second of a loop that yields how many it has just made."""
    for _ in range(_WARM_UP):
        next(steps)
    count = 0
    began = time.process_time()
    while (seconds := time.process_time() - began) < _SECONDS:
        count += next(steps)
    return count / seconds


def _any_action(mask: Any, rng: random.Random) -> int:
    return int(rng.choice(mask.nonzero()[0].tolist()))


def _single_steps(name: str, opponent: str) -> Iterator[int]:
    rng = random.Random(0)
    env = import_module("gymnasium").make(name, opponent=opponent)
    _, info = env.reset(seed=0)
    while True:
        _, _, terminated, _, info = env.step(_any_action(info["action_mask"], rng))
        if terminated:
            _, info = env.reset()
        yield 1


def _vector_steps(name: str, opponent: str) -> Iterator[int]:
    rng = np.random.default_rng(0)
    envs = import_module("gymnasium").make_vec(name, _GAMES_AT_ONCE, opponent=opponent)
    _, info = envs.reset(seed=0)
    resetting = 0  # a step that only resets a game is not counted
    while True:
        mask = info["action_mask"]
        actions = (rng.random(mask.shape, np.float32) + mask).argmax(axis=1)
        _, _, terminated, _, info = envs.step(actions)
        yield _GAMES_AT_ONCE - resetting
        resetting = int(terminated.sum())


def _pettingzoo_steps() -> Iterator[int]:
    rng = random.Random(0)
    env = import_module("pettingzoo.classic.tictactoe.tictactoe").env()
    while True:
        env.reset()
        seat = rng.choice(env.agents)
        steps = 0
        for agent in env.agent_iter():
            seen, _, terminated, _, _ = env.last()
            if terminated:
                break
            env.step(_any_action(seen["action_mask"], rng))
            steps += agent == seat
        yield steps


def _open_spiel_steps() -> Iterator[int]:
    rng = random.Random(0)
    game = import_module("pyspiel").load_game("tic_tac_toe")
    while True:
        state = game.new_initial_state()
        seat = rng.randrange(2)
        steps = 0
        while not state.is_terminal():
            if state.current_player() == seat:
                state.observation_tensor()
                state.legal_actions_mask()
                steps += 1
            state.apply_action(rng.choice(state.legal_actions()))
        yield steps
