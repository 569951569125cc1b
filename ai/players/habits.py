"""Statistics that show how a character plays, from games against a common opponent."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Final, NamedTuple

import numpy as np

from ..cancellation import NEVER
from ..learning.evaluation import Tally
from ..models.folding import pack
from ..models.network import NetworkPolicy
from ..rules import GOING, LOST, WORTH_TO_MOVER, Position, Positions, Rules, children, marked, play
from ..search.analysis import with_twins
from ..search.draws import Draws
from ..search.forced import forced_scores
from ..search.tree import PROVEN, WIN
from .base import Budget, Player, Turn
from .characters import make_character
from .landmarks import landmarks_of
from .minimuddled import Minimuddled
from .traps import sets_trap

_OPPONENT_RATE: Final = 0.15
_OPPONENT_DEPTH: Final = 2
_SLIP_PLIES: Final = 4
_FINISH_MOVES: Final = 5
_ASKINGS: Final = 5  # of each position with a win in one, as a lapse is a matter of chance


class Habit(StrEnum):
    """A statistic. All but the last are shares, from 0 to 1."""

    WINS_TAKEN = "wins_taken"  # of positions with a win in one, on either side
    THREATS_BLOCKED = "threats_blocked"  # of turns facing a win in one that can be stopped
    ROWS_BUILT = "rows_built"  # moves that lengthen its longest row
    BLANKS_TURNED = "blanks_turned"  # of turns on which it can turn one
    CORNERS_HELD = "corners_held"  # the share that is its own after its move
    LINES_BROKEN = (
        "lines_broken"  # moves that shorten the opponent's longest line, if over half full
    )
    CENTRE_HELD = "centre_held"  # as for the corners
    DIAGONAL_THREATS = "diagonal_threats"  # moves that leave it a diagonal one cube short
    TRAPS_SET = "traps_set"  # of turns on which it can set one
    SLIPS = "slips"  # moves that needlessly let the opponent force a win within two moves
    EARLY_THREATS = (
        "early_threats"  # of turns with a threat and a blank on offer, bar the finish of a win
    )
    MOVES_PER_WIN = "moves_per_win"  # all its moves, divided by the games that it wins


class Signature(NamedTuple):
    """The habit that marks a character out, and whether its figure is the highest or the lowest."""

    habit: Habit
    highest: bool = True


SIGNATURES: Final = {
    "balsa": Signature(Habit.WINS_TAKEN, highest=False),
    "pine": Signature(Habit.THREATS_BLOCKED, highest=False),
    "cherry": Signature(Habit.BLANKS_TURNED),
    "walnut": Signature(Habit.CORNERS_HELD),
    "birch": Signature(Habit.LINES_BROKEN),
    "oak": Signature(Habit.CENTRE_HELD),
    "maple": Signature(Habit.DIAGONAL_THREATS),
    "hickory": Signature(Habit.TRAPS_SET),
    "rosewood": Signature(Habit.EARLY_THREATS, highest=False),
    "ebony": Signature(Habit.MOVES_PER_WIN, highest=False),
}


# How many games to measure: the weakest lose quickly, and Ebony thinks for a second a move.
HABIT_GAMES: Final = dict.fromkeys(SIGNATURES, 20) | {
    "balsa": 40,
    "pine": 40,
    "cherry": 40,
    "ebony": 4,
}


def measure_habits(
    name: str, rules: Rules, policy: NetworkPolicy | None, games: int, seed: int = 0
) -> dict[Habit, float]:
    """The mean of each habit that it had a chance to show, over that many games from each seat in turn."""
    own, other = np.random.default_rng(seed).spawn(2)
    player = make_character(name, rules, own, policy)
    opponent = Minimuddled(rules, other, _OPPONENT_RATE, _OPPONENT_DEPTH)
    tally = Tally()
    moves = 0
    samples: dict[Habit, list[float]] = {habit: [] for habit in Habit}
    for game in range(games):
        seat = game % 2
        plies, winner = _play_game(rules, (opponent, player) if seat else (player, opponent))
        tally = tally.plus(Tally.of(winner, seat))
        moves = moves + len(plies[seat::2])
        for left, (turn, move) in enumerate(reversed(plies[seat::2])):
            for habit, sample in _observe(
                rules, turn, move, winner == seat and left < _FINISH_MOVES
            ):
                samples[habit].append(sample)
        samples[Habit.WINS_TAKEN] += _wins_taken(player, [turn.position for turn, _ in plies])
    if tally.won:
        samples[Habit.MOVES_PER_WIN].append(moves / tally.won)
    return {habit: float(np.mean(found)) for habit, found in samples.items() if found}


def _wins_taken(player: Player, positions: list[Position]) -> list[float]:
    """A weak player seldom has a win of its own to miss, so it is asked about the opponent's too."""
    rules = player.rules
    mine, theirs, _ = np.array(positions, np.uint32).T
    asked = Positions(mine, theirs, 0).take(
        np.flatnonzero(rules.can_win(mine, theirs)).repeat(_ASKINGS)
    )
    if not asked.size:
        return []
    return list(
        rules.verdict(*rules.after(asked.mine, asked.theirs, player.choose_many(asked))) == LOST
    )


def _play_game(
    rules: Rules, players: tuple[Player, Player]
) -> tuple[list[tuple[Turn, int]], int | None]:
    """Each turn with the move that was played, and the winner."""
    turn = Turn(Position())
    plies = []
    while True:
        side = turn.position.side
        move = players[side].choose(turn, Budget())
        plies.append((turn, move))
        drawn = turn.drawing_moves(rules)[move]
        turn = turn.after(rules, move)
        verdict = rules.verdict(turn.position.mine, turn.position.theirs)
        if drawn or verdict != GOING:
            return plies, {1: side, 0: None, -1: 1 - side}[int(WORTH_TO_MOVER[verdict])]


def _observe(rules: Rules, turn: Turn, move: int, finishing: bool) -> Iterator[tuple[Habit, float]]:
    """A sample of each habit that the turn gives a chance to show."""
    now = turn.position
    geometry = landmarks_of(rules)
    batch = now.batch()
    then = play(rules, now, move)
    forced = forced_scores(rules, pack(rules, batch), _SLIP_PLIES, Draws(rules, turn), NEVER)
    scores = with_twins(rules, now, forced[0])
    if scores.max() == WIN - 1:
        return
    if scores.max() > 2 - WIN and rules.can_win(batch.theirs, batch.mine)[0]:
        yield Habit.THREATS_BLOCKED, scores[move] > 2 - WIN
    if scores.max() > -PROVEN:
        yield Habit.SLIPS, scores[move] < -PROVEN
    if rules.verdict(then.mine, then.theirs) != GOING:
        return

    legal, after = children(rules, batch)
    moves = rules.moves[legal[0]]
    safe = scores[moves] > -PROVEN
    blanks = marked(after.mine, after.theirs) > marked(now.mine, now.theirs)
    threats = safe & rules.can_win(after.theirs, after.mine) & blanks.any() & (not finishing)
    traps = sets_trap(rules, turn, moves[safe])
    for habit, offered in (
        (Habit.BLANKS_TURNED, moves[blanks]),
        (Habit.EARLY_THREATS, moves[threats]),
        (Habit.TRAPS_SET, moves[safe][traps]),
    ):
        if offered.size:
            yield habit, move in offered
    for habit, cells in (
        (Habit.CORNERS_HELD, geometry.corners),
        (Habit.CENTRE_HELD, geometry.centre),
    ):
        yield habit, (then.theirs & cells).bit_count() / cells.bit_count()

    mine, theirs, mine_after, theirs_after = geometry.counts(
        np.array([now.mine, now.theirs, then.theirs, then.mine])
    )
    yield Habit.ROWS_BUILT, mine_after[geometry.rows].max() > mine[geometry.rows].max()
    yield Habit.DIAGONAL_THREATS, mine_after[geometry.diagonals].max() == geometry.size - 1
    if theirs.max() > geometry.size / 2:
        yield Habit.LINES_BROKEN, theirs_after.max() < theirs.max()
