"""Statistics that show how each character plays, from games against a common opponent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import Final, NamedTuple

import numpy as np

from .. import bridge as ai
from ..arena.match import play_game
from ..players.factory import player_named
from ..rules import GAMES, GridRules
from .figure import Figure

_OPPONENT: Final = "minimuddled:0.15:2"
_SAFE_PLIES: Final = 4  # a move is safe if no loss is forced within this many
_FINISH_MOVES: Final = 5
_ASKINGS: Final = 5  # of each position with a win in one, as a lapse is a matter of chance


class Habit(StrEnum):
    """A statistic. All but the last are shares, from 0 to 1."""

    WINS_TAKEN = auto()  # of positions with a win in one, on either side
    THREATS_BLOCKED = auto()  # of turns facing a win in one that can be stopped
    BLANKS_TURNED = auto()  # of turns on which it can turn one
    CORNERS_HELD = auto()  # the share that is its own after its move
    LINES_BROKEN = auto()  # moves that shorten the opponent's longest line, if over half full
    CENTRE_HELD = auto()  # as for the corners
    DIAGONAL_THREATS = auto()  # moves that leave it a diagonal one cube short
    TRAPS_SET = auto()  # of turns on which it can set one
    EARLY_THREATS = auto()  # of turns with a threat and a blank on offer, bar the finish of a win
    MOVES_PER_WIN = auto()  # all its moves, divided by the games that it wins


class Signature(NamedTuple):
    """The habit that marks a character out, and whether its figure is the highest or the lowest."""

    habit: Habit
    highest: bool = True
    games: int = 20  # to measure: the weakest lose quickly, and Ebony thinks for a second a move


SIGNATURES: Final = {
    "balsa": Signature(Habit.WINS_TAKEN, highest=False, games=40),
    "pine": Signature(Habit.THREATS_BLOCKED, highest=False, games=40),
    "cherry": Signature(Habit.BLANKS_TURNED, games=40),
    "walnut": Signature(Habit.CORNERS_HELD),
    "birch": Signature(Habit.LINES_BROKEN),
    "oak": Signature(Habit.CENTRE_HELD),
    "maple": Signature(Habit.DIAGONAL_THREATS),
    "hickory": Signature(Habit.TRAPS_SET),
    "rosewood": Signature(Habit.EARLY_THREATS, highest=False),
    "ebony": Signature(Habit.MOVES_PER_WIN, highest=False, games=4),
}


def habits() -> Iterator[Figure]:
    """Yield the statistic that sets each character apart, beside the others' figures."""
    rules = GAMES["quixo"]
    means = {name: measure_habits(name, rules, one.games) for name, one in SIGNATURES.items()}
    for name, (habit, highest, _) in SIGNATURES.items():
        others = [mean[habit] for other, mean in means.items() if other != name and habit in mean]
        nearest = max(others) if highest else min(others)
        scale, unit = (1, "") if habit is Habit.MOVES_PER_WIN else (100, "%")
        label = f"{name}, {habit.replace('_', ' ')}"
        yield Figure(label, scale * means[name][habit], unit)
        yield Figure(f"{label}, median of the others", scale * float(np.median(others)), unit)
        yield Figure(f"{label}, nearest of the others", scale * nearest, unit)


def measure_habits(name: str, rules: GridRules, games: int) -> dict[Habit, float]:
    """Return the mean of each habit that the character had a chance to show, from both sides."""
    own_rng, other_rng = np.random.default_rng(0).spawn(2)
    player = player_named(name, rules, own_rng)
    opponent = player_named(_OPPONENT, rules, other_rng)
    wins = 0
    moves = 0
    samples: dict[Habit, list[float]] = defaultdict(list)
    for number in range(games):
        side = number % 2
        game = play_game(rules, (opponent, player) if side else (player, opponent))
        won = game.outcome is not None and game.outcome.winner == side
        wins += 1 if won else 0
        turn = ai.Turn(rules.start)
        for ply, move in enumerate(game.moves):
            if turn.position.side == side:
                moves += 1
                finishing = won and game.ply - ply <= 2 * _FINISH_MOVES
                for habit, sample in _observe(rules, turn, move, finishing):
                    samples[habit].append(sample)
            turn = turn.after(rules, move)
        samples[Habit.WINS_TAKEN] += _wins_taken(player, game.positions[:-1])
    if wins:
        samples[Habit.MOVES_PER_WIN].append(moves / wins)
    return {habit: float(np.mean(found)) for habit, found in samples.items() if found}


def _wins_taken(player: ai.Player, positions: Sequence[ai.Position]) -> list[float]:
    """Return, for each time that the player is shown a win in one, whether it takes the win.

    A weak player seldom has a win of its own to miss, so it is shown the opponent's too.
    """
    rules = player.rules
    mine = np.array([position.mine for position in positions], np.uint32)
    theirs = np.array([position.theirs for position in positions], np.uint32)
    winnable = np.flatnonzero(rules.can_win(mine, theirs))
    if not winnable.size:
        return []
    asked = ai.Positions(mine, theirs, 0).take(winnable.repeat(_ASKINGS))
    after = rules.after(asked.mine, asked.theirs, player.choose_many(ai.Turns.of(asked)))
    return list(rules.verdict(*after) == ai.LOST)


def _observe(
    rules: GridRules, turn: ai.Turn, move: int, finishing: bool
) -> Iterator[tuple[Habit, float]]:
    """Yield a sample of each habit that the turn gives a chance to show."""
    now = turn.position
    batch = now.batch()
    then = ai.play(rules, now, move)
    forced = ai.forced_scores(rules, turn.batch(rules), _SAFE_PLIES, ai.NEVER)
    [scores] = ai.with_twins(rules, batch, forced)
    if scores.max() == ai.WINS_AT_ONCE:
        return
    if scores.max() > ai.LOSES_TO_REPLY and rules.can_win(batch.theirs, batch.mine)[0]:
        yield Habit.THREATS_BLOCKED, scores[move] > ai.LOSES_TO_REPLY
    if rules.verdict(then.mine, then.theirs) == ai.GOING:
        for habit, offered in _offers(rules, turn, scores, finishing).items():
            if offered.size:
                yield habit, move in offered
        yield from _board_habits(rules, now, then)


def _offers(
    rules: GridRules, turn: ai.Turn, scores: ai.Array, finishing: bool
) -> dict[Habit, ai.Array]:
    """Return the moves that would show each of the habits that are a choice of move."""
    now = turn.position
    legal, after = ai.children(rules, now.batch())
    moves = rules.moves[legal[0]]
    safe = scores[moves] > -ai.PROVEN
    blanks = ai.marked(after.mine, after.theirs) > ai.marked(now.mine, now.theirs)
    early = blanks.any() and not finishing
    traps = ai.sets_trap(rules, turn.batch(rules), np.zeros_like(moves[safe]), moves[safe])
    return {
        Habit.BLANKS_TURNED: moves[blanks],
        Habit.EARLY_THREATS: moves[safe & rules.can_win(after.theirs, after.mine) & early],
        Habit.TRAPS_SET: moves[safe][traps],
    }


def _board_habits(
    rules: GridRules, now: ai.Position, then: ai.Position
) -> Iterator[tuple[Habit, float]]:
    """Yield what the board shows after a move. In `then`, the mover's cubes are `theirs`."""
    marks = ai.landmarks_of(rules)
    for habit, cells in ((Habit.CORNERS_HELD, marks.corners), (Habit.CENTRE_HELD, marks.centre)):
        yield habit, (then.theirs & cells).bit_count() / cells.bit_count()
    other_before, other, own = marks.counts(np.array([now.theirs, then.mine, then.theirs]))
    yield Habit.DIAGONAL_THREATS, own[marks.diagonals].max() == marks.size - 1
    if other_before.max() > marks.size / 2:
        yield Habit.LINES_BROKEN, other.max() < other_before.max()
