"""The opponents: what all of them must do, then what each one promises."""

import threading
from collections import Counter
from functools import cache

import numpy as np
import pytest

from ai import NEVER, CancelToken
from ai.learning.evaluation import measure
from ai.learning.proof import worst_result
from ai.models.entries import Entries
from ai.models.folding import Folding
from ai.models.tabular import MoveTable
from ai.players.base import Budget, Turn
from ai.players.policy import PolicyPlayer
from ai.rules import GOING, WON, Position, legal_mask, legal_moves, play
from ai.search.alphabeta import AlphaBeta
from ai.search.lookahead import PROVEN, WIN, estimate, move_scores
from ai.search.solver import solve
from game.arena.match import fair_opening, play_game
from game.players.factory import player_named, practice_opponents
from game.rules.catalogue import GAMES
from game.rules.game import Ending, Game
from game.rules.notation import move_name, parse_move, parse_position, position_text
from game.storage.policies import load_agent, shipped_path
from tests import oracle
from tests.examples import (
    MINI,
    OPENING,
    QUIXO,
    SHUFFLE,
    TICTACTOE,
    VECTORS,
    batch_of,
    every_board,
    game_of,
    images,
    random_game,
    rng,
)

BATCHED = ["random", "minimax", "minimax:2", "minimax-fixed", "minimuddled", "q", "balsa", "maple"]
PLAYERS = [*BATCHED, "pine", "walnut", "oak", "hickory", "ebony"]
every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
small_games = pytest.mark.parametrize("rules", [TICTACTOE, MINI], ids=["tictactoe", "quixo3"])
NO_DRAWS = np.zeros(len(QUIXO.moves), bool)


def choices(name, rules, game, count=20):
    player = player_named(name, rules, rng())
    return Counter(move_name(rules, player.choose(game.turn, Budget())) for _ in range(count))


def unfinished_boards(rules):
    boards = every_board(rules)
    return boards.take(rules.verdict(boards.mine, boards.theirs) == GOING)


@cache
def negamax(position, depth, ply=0):
    """Plain and unpruned, with the product's estimate at the leaves."""
    after = [play(QUIXO, position, move) for move in legal_moves(QUIXO, position)]
    batch, scores = batch_of(after), []
    for child, verdict, guess in zip(
        after, QUIXO.verdict(batch.mine, batch.theirs), estimate(QUIXO, batch), strict=True
    ):
        if verdict != GOING:
            scores.append((WIN - ply - 1) * (-1 if verdict == WON else 1))
        else:
            scores.append(
                -int(guess) if depth == 1 else -max(negamax(child, depth - 1, ply + 1).values())
            )
    return dict(zip(legal_moves(QUIXO, position), scores, strict=True))


@cache
def wins_within(board, plies):
    """Whether the side to move can force a win in so many plies, by the oracle."""
    if result := oracle.result(board):
        return result == board.side
    return plies > 0 and any(
        loses_within(oracle.after(board, move), plies - 1) for move in oracle.moves(board)
    )


@cache
def loses_within(board, plies):
    if result := oracle.result(board):
        return result == oracle.other(board.side)
    return plies > 0 and all(
        wins_within(oracle.after(board, move), plies - 1) for move in oracle.moves(board)
    )


@every_game
@pytest.mark.parametrize("name", PLAYERS)
def test_every_player_plays_a_legal_game_to_its_end_and_repeats_it_from_a_seed(rules, name):
    # The deepest characters join late on the large board, where a whole game would take long.
    opening = (
        random_game(rules, 3).moves[:-4] if rules is QUIXO and name in ("hickory", "ebony") else []
    )
    seat = PLAYERS.index(name) % 2

    def playout():
        players = player_named(name, rules, rng(1)), player_named("random", rules, rng(2))
        return play_game(rules, players[::-1] if seat else players, opening, None)

    game, history = playout(), [oracle.empty(rules.size, rules.slides)]
    for move in game.moves:
        assert move_name(rules, move) in oracle.moves(history[-1])
        history.append(oracle.after(history[-1], move_name(rules, move)))
    assert oracle.ending(history) == {0: "X", 1: "O", None: "draw"}[game.outcome.winner]
    assert playout().moves == game.moves


@every_game
@pytest.mark.parametrize("name", BATCHED)
def test_every_player_gives_a_batch_legal_moves(rules, name):
    positions = batch_of(
        position for seed in range(3) for position in random_game(rules, seed).positions[:-1:2]
    )
    moves = practice_opponents(rules)(name, rng()).choose_many(positions)
    assert legal_mask(rules, positions)[np.arange(positions.size), moves].all()


@every_game
@pytest.mark.parametrize("name", [*PLAYERS, "minimax:12"])
def test_every_player_still_moves_when_it_has_no_time(rules, name):
    game = random_game(rules, 0)
    game.go_to(4)
    assert player_named(name, rules, rng()).choose(game.turn, Budget(0)) in game.legal_moves


def test_a_search_that_would_never_end_stops_when_it_is_cancelled():
    searching, answers = threading.Event(), []

    class Watched(CancelToken):
        @property
        def cancelled(self):
            searching.set()
            return super().cancelled

    budget, player = Budget(), player_named("minimax:12", QUIXO, rng())
    budget.limit = Watched(budget)
    thread = threading.Thread(
        target=lambda: answers.append(player.choose(Turn(Position()), budget)), daemon=True
    )
    thread.start()
    assert searching.wait(30)
    budget.cancel()
    thread.join(30)
    assert answers[0] in legal_moves(QUIXO, Position())


@small_games
def test_minimax_takes_the_nearest_win_and_the_farthest_loss_that_the_oracle_finds(rules):
    boards, player, met = unfinished_boards(rules), player_named("minimax", rules, rng()), set()
    for index in rng().choice(boards.size, 120):
        position = boards.one(index)
        board = oracle.read(position_text(rules, position), rules.slides)
        after = oracle.after(board, move_name(rules, player.choose(Turn(position), Budget())))
        for plies in range(1, 10 if rules is TICTACTOE else 4):
            assert wins_within(board, plies) == loses_within(after, plies - 1), board
            assert loses_within(board, plies) == wins_within(after, plies - 1), board
            met.add((wins_within(board, plies), loses_within(board, plies)))
    assert len(met) == 3


@small_games
def test_minimax_gives_nothing_away_on_any_small_board(rules):
    boards = unfinished_boards(rules)
    moves = player_named("minimax", rules, rng()).choose_many(boards)
    scores = solve(rules).move_scores(boards)[np.arange(boards.size), moves]
    assert (scores == solve(rules).scores(boards)).all()


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize(("seed", "back"), [(0, 1), (1, 3), (2, 6), (4, 12)])
def test_the_searches_on_the_large_board_equal_a_plain_negamax(depth, seed, back):
    position = random_game(QUIXO, seed).positions[-1 - back]
    expected = negamax(position, depth)
    best = {move for move, score in expected.items() if score == max(expected.values())}
    full = move_scores(QUIXO, position.batch(), depth)[0]
    pruned = AlphaBeta(QUIXO, NEVER).move_scores(position, depth, NO_DRAWS)
    assert {move: full[move] for move in expected} == expected
    assert set(np.flatnonzero(pruned == pruned.max())) == best
    assert player_named(f"minimax:{depth}", QUIXO, rng()).choose(Turn(position), Budget()) in best


def test_a_deep_alpha_beta_finds_the_best_moves_that_the_solver_does():
    boards = unfinished_boards(MINI)
    distance = WIN - abs(solve(MINI).scores(boards))
    for plies in range(2, 7):
        for index in np.flatnonzero(distance == plies)[::40][:4]:
            exact = solve(MINI).move_scores(boards.one(index).batch())[0]
            found = AlphaBeta(MINI, NEVER).move_scores(boards.one(index), 6, NO_DRAWS[: len(exact)])
            assert found.max() == exact.max()
            assert ((found == found.max()) == (exact == exact.max())).all()


def test_minimax_takes_a_win_at_once_on_the_large_board():
    board = oracle.read("XXXX./...../..O../.OO../..... X")
    assert {
        oracle.result(oracle.after(board, move))
        for move in choices("minimax:4", QUIXO, game_of(QUIXO, board))
    } == {"X"}


def test_minimax_varies_among_equal_moves_and_the_fixed_one_does_not():
    assert len(choices("minimax", TICTACTOE, Game(TICTACTOE), 200)) == 9
    assert set(choices("minimax", TICTACTOE, game_of(TICTACTOE, None, ["b2"]), 100)) == {
        "a1",
        "a3",
        "c1",
        "c3",
    }
    assert len(choices("minimax", QUIXO, Game(QUIXO), 10)) > 1
    for rules in GAMES.values():
        players = (player_named("minimax-fixed", rules, rng(seed)) for seed in range(6))
        assert len({player.choose(Turn(Position()), Budget()) for player in players}) == 1


@pytest.mark.parametrize(("rows", "move"), [vector[:2] for vector in VECTORS[:3]])
def test_no_search_completes_the_opponents_line_even_along_with_its_own(rows, move):
    for board, slide in images(rows, move):
        position = parse_position(QUIXO, str(board))
        losing = parse_move(QUIXO, position, slide)
        for depth in (1, 2):
            assert move_scores(QUIXO, position.batch(), depth)[0, losing] == 1 - WIN
        scores = AlphaBeta(QUIXO, NEVER).move_scores(position, 3, NO_DRAWS)
        assert scores[losing] < min(-PROVEN, scores.max())
        assert losing not in player_named("balsa", QUIXO, rng()).choose_many(
            batch_of([position] * 200)
        )


def test_the_solver_counts_a_double_line_as_lost():
    for board, slide in images("XXO/OO./...", "c1-c3"):
        position = parse_position(MINI, str(board))
        assert (
            solve(MINI).move_scores(position.batch())[0, parse_move(MINI, position, slide)]
            == 1 - WIN
        )


def test_a_turn_marks_just_the_moves_that_would_draw():
    game = game_of(QUIXO, None, [*OPENING, *SHUFFLE, SHUFFLE[0]])
    marked, drawing = set(np.flatnonzero(game.turn.drawing_moves(QUIXO))), set()
    for move in game.legal_moves:
        game.play(move)
        if game.outcome and game.outcome.reason == Ending.REPETITION:
            drawing.add(move)
        game.go_to(7)
    assert marked == drawing != set()


@pytest.mark.parametrize("name", ["minimax", "minimax:3"])
def test_minimax_takes_a_draw_by_repetition_when_it_is_lost(name):
    boards = unfinished_boards(MINI)
    position = boards.one(int(np.argmax(solve(MINI).scores(boards) == 2 - WIN)))
    escape = np.flatnonzero(solve(MINI).move_scores(position.batch())[0] == 2 - WIN)[-1]
    twice, player = play(MINI, position, escape), player_named(name, MINI, rng())
    turn = Turn(position, (twice, position, twice))
    assert {play(MINI, position, player.choose(turn, Budget())) for _ in range(10)} == {twice}


@pytest.mark.parametrize(
    ("name", "rate"),
    [("minimuddled", 0.1), ("minimuddled:0", 0), ("minimuddled:0.5", 0.5), ("minimuddled:1", 1)],
)
def test_minimuddled_plays_at_random_at_its_rate(name, rate):
    # After a corner only the centre holds, so seven random moves in eight show.
    game = game_of(TICTACTOE, None, ["a1"])
    moves = player_named(name, TICTACTOE, rng()).choose_many(batch_of([game.position] * 8000))
    assert np.mean(moves != parse_move(TICTACTOE, game.position, "b2")) == pytest.approx(
        rate * 7 / 8, abs=0.02
    )
    assert 1 - choices(name, TICTACTOE, game, 600)["b2"] / 600 == pytest.approx(
        rate * 7 / 8, abs=0.07
    )


def test_a_table_breaks_ties_at_random_and_plays_at_random_where_it_knows_nothing():
    folding = Folding(TICTACTOE, symmetry=False)
    keys, columns = folding.keys(Position().batch()), np.array([1, 2, 5], np.uint8)
    entries = Entries(
        keys,
        np.ones(1, np.uint32),
        np.array([3], np.uint8),
        columns,
        np.array([0.5, 0.2, 0.5], np.float32),
    )
    player, unknown = PolicyPlayer(MoveTable(folding, entries), rng()), Position(1, 2, 0)
    moves = player.choose_many(batch_of([Position(), unknown] * 3000))
    assert np.bincount(moves[::2]) / 3000 == pytest.approx([0, 0.5, 0, 0, 0, 0.5], abs=0.04)
    assert np.bincount(moves[1::2]) / 3000 == pytest.approx([0, 0, *[1 / 7] * 7], abs=0.03)


def test_the_shipped_tic_tac_toe_table_loses_no_line_in_either_seat():
    policy = load_agent(shipped_path(TICTACTOE, "q")).policy

    @cache
    def can_lose(board, mark):
        if result := oracle.result(board):
            return result == oracle.other(mark)
        moves = oracle.moves(board)
        if board.side == mark:
            scores = policy.scores(parse_position(TICTACTOE, str(board)).batch())[0]
            moves = [move_name(TICTACTOE, move) for move in np.flatnonzero(scores == scores.max())]
        return any(can_lose(oracle.after(board, move), mark) for move in moves)

    assert not any(can_lose(oracle.empty(3, slides=False), mark) for mark in "XO")
    assert [worst_result(policy, seat) for seat in (0, 1)] == [0, 0]


def test_the_shipped_mini_quixo_table_always_wins_when_it_starts():
    policy = load_agent(shipped_path(MINI, "q")).policy
    assert [worst_result(policy, seat) for seat in (0, 1)] == [1, -1]


def test_the_shipped_quixo_table_is_small_and_clearly_beats_random():
    tally = measure(player_named("q", QUIXO, rng(1)), player_named("random", QUIXO, rng(2)), 4000)
    assert tally.won / tally.games > 0.8
    assert shipped_path(QUIXO, "q").stat().st_size <= 5_000_000


@small_games
def test_match_openings_vary_and_leave_the_result_with_best_play_as_it_was(rules):
    openings = {tuple(fair_opening(rules, 4, rng(seed))) for seed in range(20)}
    positions = batch_of(
        game_of(rules, None, [move_name(rules, move) for move in moves]).position
        for moves in openings
    )
    assert len(openings) > 10
    assert set(np.sign(solve(rules).scores(positions))) == {1 if rules is MINI else 0}
