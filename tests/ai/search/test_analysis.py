"""Master's search."""

from dataclasses import replace
from functools import cache

import pytest

from ai import NEVER, CancelToken
from ai.players.base import Budget
from ai.rules import Position
from ai.search import best_first
from ai.search.analysis import Analyst
from ai.turn import Turn
from game.arena.match import play_game
from game.players.factory import master_policy, player_named
from game.rules.notation import move_name, position_text
from game.storage.solutions import solution_of
from tests import brute
from tests.ai.examples import choice, master
from tests.examples import MINI, OPENING, QUIXO, VECTORS, game_of, images, rng


@cache
def analyst_of(rules):
    return Analyst(rules, master_policy(rules), solution_of(rules))


def analysis(turn, work, rules=QUIXO, token=NEVER):
    return analyst_of(rules).analyse(turn, work, token)


def test_the_search_finds_a_long_win_through_the_table():
    boards = solution_of(QUIXO).sample(3000, rng(2))
    found = []
    for index in range(400):
        board = boards.one(index)
        start = Position(board.mine & ~1, board.theirs & ~1)  # with its first cell made blank
        known = analyst_of(QUIXO).knows(start.batch())[0]
        if not known and QUIXO.verdict(start.mine, start.theirs) == 0:
            found.append(analysis(Turn(start), 1).best.plies)
    assert max(found) > 7


@cache
def endings():
    """Return the last positions of games between middling players."""
    players = master(work=30), player_named("maple", QUIXO, rng())
    return [
        position_text(QUIXO, position)
        for _ in range(4)
        for position in play_game(QUIXO, players).positions[-8:-1]
    ]


def test_it_finds_every_short_result_takes_the_nearest_win_and_resists_longest():
    player = master()
    kinds = set()
    for text in endings():
        game = game_of(QUIXO, text)
        truth = brute.results(text, 5)
        found = analysis(game.turn, 300)
        for move, value in found.values.items():
            claimed = value.plies * int(value.worth) if value.proven and value.plies <= 5 else 0
            assert claimed == truth[move_name(QUIXO, move)]
        played = truth[choice(player, game)]
        wins = [plies for plies in truth.values() if plies > 0]
        otherwise = 0 if 0 in truth.values() else min(truth.values())
        assert played == min(wins, default=otherwise)
        kinds.add(played)
        for move in found.line if played else ():
            game.play(move)
        assert (game.ply, bool(game.outcome)) == (abs(played), bool(played))
    assert kinds >= {1, 3, 5, -2, -4}


def test_a_long_proof_holds_against_the_best_defence():
    players = (master(work=300), player_named("hickory", QUIXO, rng()))
    proofs = 0
    for _ in range(2):
        game = play_game(QUIXO, players)
        for ply in range(max(0, game.ply - 15) // 2 * 2, game.ply, 2):
            value = analysis(Turn(game.positions[ply]), 1500).best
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
    for board, image in images(rows, move):
        values = analysis(game_of(QUIXO, board).turn, 1).values
        assert {move_name(QUIXO, move): value for move, value in values.items()}[image] == (
            -1,
            True,
            1,
        )


def test_its_main_line_is_legal_and_begins_with_its_best_move():
    game = game_of(QUIXO, moves=OPENING)
    found = analysis(game.turn, 800)
    assert list(found.values) == game.legal_moves
    assert found.values[found.line[0]].rank == max(value.rank for value in found.values.values())
    assert (found.work, found.best.proven, len(found.line) > 2) == (800, False, True)
    for move in found.line:
        game.play(move)


def full_boards(rules):
    for seed in range(1000):
        cells = "".join(rng(seed).choice(list("XO"), rules.cells))
        text = (
            "/".join(cells[at : at + rules.size] for at in range(0, rules.cells, rules.size)) + " X"
        )
        if not game_of(rules, text).outcome:
            yield text


def fastest_win(rules, text):
    best = analysis(game_of(rules, text).turn, 1, rules).best
    return best.plies * best.wins


def test_a_win_that_the_quiet_rule_would_cut_short_is_not_claimed():
    for rules in (MINI, QUIXO):
        text = next(text for text in full_boards(rules) if 1 < fastest_win(rules, text) < 6)
        now = game_of(rules, text).position
        free = analysis(Turn(now), 300, rules).best
        # Ninety-nine other positions stand for a long quiet stretch.
        earlier = tuple(replace(now, mine=0, theirs=number) for number in range(99))
        cut = analysis(Turn(now, earlier), 300, rules).best
        assert (free.proven, free.plies > 1, cut.worth) == (True, True, 0)


def test_it_answers_when_it_is_cancelled_before_it_begins():
    token = CancelToken()
    token.cancel()
    assert analysis(game_of(QUIXO, moves=OPENING).turn, 10**6, token=token).work == 1


def test_a_full_tree_makes_way_and_the_search_goes_on(monkeypatch):
    monkeypatch.setattr(best_first, "_ROOM", 200)
    analyst = Analyst(QUIXO, master_policy(QUIXO), None)
    assert analyst.analyse(game_of(QUIXO, moves=OPENING).turn, 900, NEVER).work == 900
