"""The vector environment, beside the single one."""

import zlib
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import game as cubeline
from game.api.registration import IDS
from game.rules.catalogue import GAMES

QUIXO = "cubeline/Quixo-v0"
FULL_BOARD = "XOXOX/OXOXO/XOOOX/OXOXO/XOXOX O"


def by_position(game):
    """Play a move that looks random, but is fixed by the board and the seat."""
    moves = game.legal_moves
    return moves[zlib.crc32(game.position.encode()) % len(moves)]


def endings(game):
    """Return the reason with which each legal move would end the game, or None."""
    found = {}
    for move in game.legal_moves:
        game.play(move)
        found[move] = game.outcome and game.outcome.reason
        game.undo()
    return found


def stubborn(game):
    """Play on for as long as it can, which takes the game's history."""
    return next((move for move, end in endings(game).items() if not end), game.legal_moves[0])


def random_actions(info, rng):
    """Return legal actions, and now and then any action."""
    mask = info["action_mask"] | (rng.random((len(info["seat"]), 1)) < 0.01)
    return (rng.random(mask.shape) * mask).argmax(axis=1)


def compare(name, opponent, count, steps, choose, options=None, seed=1):
    """Check every step of each game against a single environment. Return the endings met."""
    rng = np.random.default_rng(seed)
    envs = gymnasium.make_vec(name, count, opponent=opponent)
    singles = [gymnasium.make(name, opponent=opponent) for _ in range(count)]
    planes, info = envs.reset(seed=seed, options=options)
    rewards = np.zeros(count)
    terminated = np.zeros(count, bool)
    fresh = ~terminated
    actions = None
    reasons = set()
    for step in range(steps):
        for index, single in enumerate(singles):
            if fresh[index]:
                # One game alone must also draw the same seats from the same seed.
                seat = {"seat": info["seat"][index]} if count > 1 else {}
                seen, told = single.reset(
                    seed=None if step else seed, options={**(options or {}), **seat}
                )
                result = [0, False]
            else:
                seen, *result, _, told = single.step(actions[index])
            assert [rewards[index], terminated[index]] == result
            assert np.array_equal(planes[index], seen)
            assert all(np.array_equal(info[key][index], told[key]) for key in told)
            reasons.add(told["reason"])
        fresh = terminated
        actions = choose(info, rng)
        planes, rewards, terminated, truncated, info = envs.step(actions)
        assert planes in envs.observation_space and not truncated.any()
    return reasons - {None}


@pytest.mark.parametrize(
    ("name", "reasons"),
    [
        (QUIXO, {"line", "illegal action"}),
        ("cubeline/Quixo4-v0", {"line", "opponent's line", "illegal action"}),
        ("cubeline/Quixo3-v0", {"line", "opponent's line", "illegal action"}),
        ("cubeline/TicTacToe-v0", {"line", "full board", "illegal action"}),
    ],
)
def test_it_plays_the_same_games_as_the_single_environment(name, reasons):
    assert compare(name, by_position, 8, 120, random_actions) >= reasons


def test_repetitions_draw_alike_in_games_that_began_at_different_times():
    def mostly_first(info, rng):
        first = info["action_mask"].argmax(axis=1)
        return np.where(rng.random(len(first)) < 0.2, random_actions(info, rng), first)

    assert "repetition" in compare(QUIXO, lambda game: game.legal_moves[0], 6, 130, mostly_first)


def test_quiet_plies_draw_alike_and_a_function_knows_the_history():
    def no_line(info, rng):
        actions = []
        for position in info["position"]:
            ends = endings(cubeline.Game("quixo", position))
            quiet = [cubeline.Game().legal_moves.index(move) for move in ends if not ends[move]]
            actions.append(rng.choice(quiet or [0]))
        return actions

    options = {"position": FULL_BOARD, "seat": 0}
    assert "no blank turned" in compare(QUIXO, stubborn, 2, 110, no_line, options)


@pytest.mark.parametrize("opponent", ["random", "cherry", "oak", "minimax:4"])
def test_one_game_alone_repeats_the_single_environments_seed(opponent):
    name = "cubeline/Quixo3-v0" if opponent == "minimax:4" else QUIXO
    assert compare(name, opponent, 1, 80, random_actions)


def test_a_game_that_the_opponents_first_move_ends_terminates_on_its_first_step():
    options = {"position": "XX./OO./... X", "seat": 1}
    assert compare("cubeline/TicTacToe-v0", "minimax", 2, 6, random_actions, options) == {"line"}


def test_a_seed_repeats_a_batch_and_both_seats_are_drawn():
    envs = gymnasium.make_vec(QUIXO, 64, opponent="cherry")
    first, again, other = (envs.reset(seed=seed)[1] for seed in (1, 1, 2))
    assert first["position"].tolist() == again["position"].tolist() != other["position"].tolist()
    assert set(first["seat"]) == {0, 1}


@pytest.mark.parametrize("actions", [[0], [0, 44], [-1, 0], [0.0, 1.0], [[0], [1]], "a1-a5"])
def test_wrong_actions_are_refused_and_nothing_is_played(actions):
    envs = gymnasium.make_vec(QUIXO, 2)
    envs.reset(options={"seat": 0})
    with pytest.raises(cubeline.InputError, match="whole number"):
        envs.step(actions)
    assert envs.step([0, 1])[0].sum(axis=(1, 2)).tolist() == [[1, 1], [1, 1]]


def test_it_needs_a_game_and_a_reset():
    with pytest.raises(cubeline.InputError, match="num_envs"):
        gymnasium.make_vec(QUIXO, 0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        gymnasium.make_vec(QUIXO, 1).step([0])


def test_gymnasiums_wrappers_read_it_and_it_renders_each_game():
    envs = gymnasium.make_vec("cubeline/TicTacToe-v0", 2, render_mode="ansi")
    envs = DictInfoToList(RecordEpisodeStatistics(envs))
    envs.reset(seed=1, options={"position": "XX./OO./... X"})
    *_, infos = envs.step(np.array([2, 0]))
    assert [(info["episode"]["r"], info["reason"]) for info in infos] == [
        (1, "line"),
        (-1, "illegal action"),
    ]
    assert [frame.splitlines()[0] for frame in envs.render()] == ["3 X X X", "3 X X ."]


def test_single_environments_play_in_new_processes_as_they_do_here():
    games = []
    for mode, more in (("sync", {}), ("async", {"context": "spawn"})):
        with closing(gymnasium.make_vec(QUIXO, 2, mode, more, opponent="oak")) as envs:
            _, info = envs.reset(seed=1)
            *_, info = envs.step(info["action_mask"].argmax(axis=1))
            games.append(info["position"].tolist())
    assert games[0] == games[1]


def test_every_game_for_two_has_an_id():
    assert sorted(IDS.values()) == sorted(GAMES)
