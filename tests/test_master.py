"""Master and its search."""

from functools import cache

import numpy as np
import pytest

from ai import NEVER
from ai.players.base import Budget, Turn
from ai.players.master import Master
from ai.rules import GOING, LOST, children
from ai.search import analysis
from ai.search.analysis import Analyst
from game.arena.match import play_game
from game.players.factory import master_policy, player_named
from game.rules.catalogue import GAMES, rules_named
from game.rules.notation import move_name, position_text
from tests import brute
from tests.examples import (
    MINI,
    OPENING,
    QUIXO,
    SHUFFLE,
    TICTACTOE,
    VECTORS,
    batch_of,
    game_of,
    images,
    random_game,
    rng,
)

FILL = rules_named("quixo", "fill")


def master(rules=QUIXO, work=300, seed=0):
    return Master(rules, rng(seed), master_policy(rules), work)


def choice(player, game):
    return move_name(game.rules, player.choose(game.turn, Budget()))


@cache
def endings():
    """The last positions of games between middling players."""
    players = master(work=30), player_named("maple", QUIXO, rng())
    return [
        position_text(QUIXO, position)
        for _ in range(4)
        for position in play_game(QUIXO, players, [], None).positions[-8:-1]
    ]


@pytest.mark.parametrize("rules", [*GAMES.values(), FILL], ids=[*GAMES, "fill"])
def test_can_win_agrees_with_playing_every_move(rules):
    played = [
        position for seed in range(40) for position in random_game(rules, seed).positions[:-1]
    ]
    cells = rng().choice(3, (3000, rules.cells), p=[0.08, 0.46, 0.46])
    dense = zip(
        *(((cells == mark) @ (1 << np.arange(rules.cells))).tolist() for mark in (1, 2)),
        [0] * 3000,
        strict=True,
    )
    positions = batch_of([*played, *dense])
    positions = positions.take(rules.verdict(positions.mine, positions.theirs) == GOING)
    legal, after = children(rules, positions)
    wins = np.zeros(legal.shape, bool)
    wins[legal] = rules.verdict(after.mine, after.theirs) == LOST
    assert 0 < wins.any(axis=1).mean() < 1
    assert np.array_equal(rules.can_win(positions.mine, positions.theirs), wins.any(axis=1))


def test_it_finds_every_short_result_takes_the_nearest_win_and_resists_longest():
    player, kinds = master(), set()
    for text in endings():
        game, truth = game_of(QUIXO, text), brute.results(text, 5)
        for move, value in player.analyse(game.turn, Budget()).values.items():
            claimed = value.plies * int(value.worth) if value.proven and value.plies <= 5 else 0
            assert claimed == truth[move_name(QUIXO, move)]
        played, wins = truth[choice(player, game)], [plies for plies in truth.values() if plies > 0]
        assert played == (min(wins) if wins else 0 if 0 in truth.values() else min(truth.values()))
        kinds.add(played)
        for move in player.analyse(game.turn, Budget()).line if played else ():
            game.play(move)
        assert (game.ply, bool(game.outcome)) == (abs(played), bool(played))
    assert kinds >= {1, 3, 5, -2, -4}


def test_a_long_proof_holds_against_the_best_defence():
    players, proofs = (master(work=300), player_named("hickory", QUIXO, rng())), 0
    for _ in range(3):
        game = play_game(QUIXO, players, [], None)
        for ply in range(max(0, game.ply - 15) // 2 * 2, game.ply, 2):
            value = master(work=1500).analyse(Turn(game.positions[ply]), Budget()).best
            if value.wins and value.plies > 5:
                replay = game_of(QUIXO, position_text(QUIXO, game.positions[ply]))
                while not replay.outcome:
                    replay.play(master(work=3000).choose(replay.turn, Budget()))
                assert (replay.outcome.winner, replay.ply <= value.plies) == (0, True)
                proofs += 1
                break
    assert proofs


@pytest.mark.parametrize(("rows", "move"), [vector[:2] for vector in VECTORS if vector[3]])
def test_a_double_line_is_a_proven_loss(rows, move):
    player = master(work=1)
    for board, image in images(rows, move):
        values = player.analyse(game_of(QUIXO, board).turn, Budget(200)).values
        assert {move_name(QUIXO, move): value for move, value in values.items()}[image] == (
            -1,
            True,
            1,
        )


def test_its_main_line_is_legal_and_begins_with_its_best_move():
    game = game_of(QUIXO, moves=OPENING)
    found = master(work=800).analyse(game.turn, Budget())
    assert list(found.values) == game.legal_moves
    assert found.values[found.line[0]].rank == max(value.rank for value in found.values.values())
    assert (found.work, found.best.proven, len(found.line) > 2) == (800, False, True)
    for move in found.line:
        game.play(move)


@pytest.mark.parametrize(
    ("rows", "repeats"),
    [("XX.../.OOO./.OOO./.O.../...OO", True), ("XX.../.XXX./.XX../...../...OO", False)],
)
def test_it_repeats_when_it_is_worse_and_not_when_it_has_chances(rows, repeats):
    game = game_of(QUIXO, f"{rows} O", ["d1-e1", *SHUFFLE, *SHUFFLE][:-2])
    game.play_text(choice(master(), game))
    assert bool(game.outcome) == repeats


def full_boards(rules):
    for seed in range(1000):
        cells = "".join(rng(seed).choice(list("XO"), rules.cells))
        text = (
            "/".join(cells[at : at + rules.size] for at in range(0, rules.cells, rules.size)) + " X"
        )
        if not game_of(rules, text).outcome:
            yield text


def fastest_win(rules, text):
    best = master(rules, work=1).analyse(game_of(rules, text).turn, Budget()).best
    return best.plies * best.wins


def test_a_win_that_the_quiet_rule_would_cut_short_is_not_claimed():
    for rules in (MINI, QUIXO):
        text = next(text for text in full_boards(rules) if 1 < fastest_win(rules, text) < 6)
        now, analyst = game_of(rules, text).position, Analyst(rules, master_policy(rules))
        free = analyst.analyse(Turn(now), 300, NEVER).best
        # Ninety-nine other positions stand for a long quiet stretch.
        earlier = tuple(now._replace(mine=0, theirs=number) for number in range(99))
        cut = analyst.analyse(Turn(now, earlier), 300, NEVER).best
        assert (free.proven, free.plies > 1, cut.worth) == (True, True, 0)


def test_it_varies_its_openings_and_repeats_by_seed():
    first = [choice(master(work=50, seed=seed), game_of(QUIXO)) for seed in (0, 0, 1, 2, 3, 4)]
    assert first[0] == first[1]
    assert len(set(first)) > 2


def test_it_answers_when_it_is_cancelled_before_it_begins():
    budget, game = Budget(), game_of(QUIXO, moves=OPENING)
    budget.cancel()
    assert player_named("master", QUIXO, rng()).analyse(game.turn, budget).work == 1


def test_a_full_tree_makes_way_and_the_search_goes_on(monkeypatch):
    monkeypatch.setattr(analysis, "_ROOM", 200)
    assert master(work=900).analyse(game_of(QUIXO, moves=OPENING).turn, Budget()).work == 900


def test_it_sets_the_most_traps_when_tic_tac_toe_is_level():
    assert {choice(master(TICTACTOE, seed=seed), game_of(TICTACTOE)) for seed in range(30)} == {
        "a1",
        "a3",
        "c1",
        "c3",
    }


def test_it_is_perfect_on_the_small_boards():
    for rules, winner in ((TICTACTOE, None), (MINI, 0)):
        for seed in range(5):
            game = play_game(
                rules,
                (master(rules, seed=seed), player_named("minimax", rules, rng(seed))),
                [],
                None,
            )
            assert (game.outcome.winner, game.ply) == (winner, 7 if rules is MINI else 9)


@pytest.mark.parametrize("name", ["master", "minimax", "maple"])
def test_searching_players_take_the_last_blank_when_that_wins(name):
    game = game_of(FILL, "XOXO./OXOXO/OXOXO/XOXOX/XOXOO X")
    game.play(player_named(name, FILL, rng()).choose(game.turn, Budget(200)))
    assert (game.outcome.winner, game.outcome.reason) == (0, "last blank")
