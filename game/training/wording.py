"""What is said of an agent, in the window and by `policy info`."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from ..bridge import (
    GAME_COUNT,
    OPTIONS,
    SELF,
    AgentInfo,
    Settings,
    Skip,
    Tally,
    Training,
    Update,
    is_listable,
)
from ..players.wording import practice_label
from ..rules import CATALOGUE, GAMES, GridRules
from ..rules.notation import MARKS, move_name
from ..text.numbers import percent
from ..text.results import tally_words
from ..text.translation import local, phrases, tr, tr_n
from .report import CHALLENGES, Weakness, challenger
from .strength import Strength, character_ratings, passes, strengths

_SKIPS: Final = phrases(
    {
        Skip.SLIPPED_REPLY: (
            "The reply was a bad exploring move of its own. "
            "Learning from that would teach it to hope."
        ),
        Skip.CUT_OFF: "The record of the game stops before its next turn, so there is no target.",
        Skip.NO_ROW: (
            "The table is full, or the game strayed too far from known positions to be kept."
        ),
    }
)
_SOURCES: Final = phrases(
    {
        "q-learning": "r = 0. In s', max Q is {value:.3g}, and {move} supplies it.",
        "sarsa": "r = 0. In s' it played {move}, whose Q is {value:.3g}.",
    }
)
_PASSED_BACK: Final = phrases("r = 0. In s', {move} passes back {value:.3g}.")


_CHOICES: Final = phrases(
    {
        "on": "On",
        "off": "Off",
        "constant": "Constant",
        "schedule": "Schedule",
        "natural": "Natural",
        "q-learning": "Q-learning",
        "sarsa": "SARSA",
        "step": "Step",
        "sweep": "Sweep",
        "cells": "Cells",
        "lines": "Lines",
    }
)


def run_headline(
    name: str, rules: GridRules, run: Training, going: bool, found: Weakness | None = None
) -> tuple[str, bool]:
    """Return a run's headline, and whether it is news that a character has been passed.

    `found` is the result of the search for a game that the finished agent loses.
    """
    passed = _best_pass(rules, run)
    news = going and passed is not None and passed.recent
    if CATALOGUE[rules.name].solved and run.exam and not news:
        return tr(_exam_headline(found), name=name, share=percent(run.exam.share)), False
    if not passed:
        words = phrases("{name} is learning" if going else "{name} has finished training")
    elif passed.thinking:
        words = phrases(
            "Thinking ahead, {name} has just passed {character}"
            if news
            else "Thinking ahead, {name} has passed {character}"
        )
    else:
        words = phrases(
            "{name} has just passed {character}" if news else "{name} has passed {character}"
        )
    character = practice_label(passed.character, rules) if passed else ""
    return tr(words, name=name, character=character), news


class _Pass(NamedTuple):
    character: str
    thinking: bool
    recent: bool  # it came in one of the last two tests


def _best_pass(rules: GridRules, run: Training) -> _Pass | None:
    """Return the strongest character that practice has taken the agent past, if there is one."""
    recent = {point.games for point in run.rating_points[-2:]}
    found = [
        _Pass(character, thinking, games in recent)
        for thinking in (False, True)
        for character, games in passes(rules.name, run, thinking).items()
        if games
    ]
    ratings = character_ratings(rules.name)
    return max(found, key=lambda one: ratings[one.character], default=None)


def _exam_headline(found: Weakness | None) -> str:
    if found and found.unavoidable:
        return phrases("{name}: {share} in the exam, unbeatable moving first")
    if found and found.loss:
        return phrases("{name}: {share} in the exam, but it can be beaten")
    if found and found.proven:
        return phrases("{name}: {share} in the exam, and proven unbeatable")
    return phrases("{name}: {share} in the exam")


def opponent_label(settings: Settings, rules: GridRules) -> str:
    """Return the opponent of a run's test games, with the cubes that it starts with."""
    name = practice_label(settings.measure, rules)
    if not settings.test_handicap:
        return name
    return tr("{name} with a {cubes}-cube head start", name=name, cubes=settings.test_handicap)


def exam_note(rules: GridRules, settings: Settings) -> str:
    """Return what the exam shows on that board, and what it cannot."""
    if is_listable(rules):
        return tr("Solved positions. On a board this small, practice can meet every one of them")
    if not settings.spec.generalises:
        return tr("Solved endings. A table knows only positions it has met, so here it guesses")
    return tr("Solved endings that it has never practised. A right move keeps the result")


def exam_line(share: float, positions: int, chance: float, master: float | None) -> str:
    beside = f", Master's network {master:.1%}" if master else ""
    return (
        f"exam: {share:.1%} of {positions:,} positions right (a random move {chance:.1%}{beside})"
    )


def measure_lines(info: AgentInfo) -> Iterator[str]:
    """Yield the exam and the ratings at the end of an agent's last run."""
    for run in info.runs[-1:]:
        if exam := run.exam:
            yield exam_line(exam.share, exam.positions, exam.chance, exam.master)
        for thinking in (False, True):
            for last in strengths(info.game, run, thinking)[-1:]:
                yield _rating_line(info.game, run, last)


def _rating_line(game: str, run: Training, last: Strength) -> str:
    point = last.point
    how = f"thinking through {point.thinking:,} positions" if point.thinking else "at a glance"
    games = result_line(GAMES[game], point.opponent, point.tally)
    if point.games < run.games:
        how += f", after {point.games:,} games"
    if CATALOGUE[game].solved:
        return f"{how}, {games}"
    return f"rating {how}: {last.rating:.0f} ({last.low:.0f} to {last.high:.0f}); {games}"


def run_summary(rules: GridRules, settings: Settings) -> str:
    opponents = ", ".join(
        dict.fromkeys(practice_label(stage.against, rules) for stage in settings.stages)
    )
    return tr(
        "{game} · {learner} · practice against: {opponents}",
        game=tr(rules.title),
        learner=tr(settings.spec.title),
        opponents=opponents,
    )


def variable_title(name: str) -> str:
    """Return the title of a setting that an experiment can vary."""
    if name == "learner":
        return tr("Learner")
    if name == "against":
        return tr("Practises against")
    return tr(GAME_COUNT.label if name == "games" else OPTIONS[name.replace("-", "_")].label)


def size_of(info: AgentInfo) -> str:
    if not info.spec.has_table:
        return tr_n("{count:,} weight", "{count:,} weights", info.size)
    return tr_n("{count:,} position", "{count:,} positions", info.size)


def spelled(value: object) -> str:
    """Return a setting's value as it is written in every language."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return f"{value:g}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def shown(value: object) -> str:
    """Return a setting's value in the user's language. A choice with no label stays as typed."""
    text = spelled(value)
    if text in _CHOICES:
        return tr(_CHOICES[text])
    return text if isinstance(value, str) else local(text)


def _practice_of(info: AgentInfo, run: Training) -> Iterator[str]:
    left = run.games
    for index, stage in enumerate(run.settings.stages):
        games = min(left, stage.games)
        name = practice_label(stage.against, GAMES[info.game])
        if index and games <= 0:
            return
        if stage.against == SELF:
            yield tr_n(
                "It practised one game against itself.",
                "It practised {count:,} games against itself.",
                games,
            )
        else:
            yield tr_n(
                "It practised one game against {name}.",
                "It practised {count:,} games against {name}.",
                games,
                name=name,
            )
        left -= stage.games


def settings_of(run: Training) -> list[tuple[str, str]]:
    """Return the label and the value of each setting that the run used."""
    settings = run.settings
    unused = {
        "epsilon_end": settings.exploration == "constant",
        "test_handicap": not settings.test_handicap,
    }
    used = (option for option in settings.spec.options if not unused.get(option.name))
    return [(tr(option.label), shown(getattr(settings, option.name))) for option in used]


def history_of(info: AgentInfo) -> Iterator[str]:
    """Yield sentences on how the agent was trained, and what else was done to it."""
    for run in info.runs:
        yield " ".join(_practice_of(info, run))
        for games, name, value in run.adjustments:
            words = phrases("After {games:,} games, {setting} was set to {value:g}.")
            yield tr(words, games=games, setting=name, value=value)
    yield from (tr("Note: {note}", note=note) for note in info.notes)
    if info.lessons:
        yield tr_n(
            "It learned from one game with people.",
            "It learned from {count:,} games with people.",
            info.lessons,
        )


def result_line(rules: GridRules, opponent: str, tally: Tally) -> str:
    return _against(practice_label(opponent, rules), tally)


def _against(name: str, tally: Tally) -> str:
    if not tally.games:
        return tr("against {name}: stopped before it could be tested", name=name)
    return tr(
        "against {name}, {games:,} games: {tally}",
        name=name,
        games=tally.games,
        tally=tally_words(tally),
    )


def result_lines(info: AgentInfo) -> list[str]:
    """Return an agent's report card, or else the last point of its curve."""
    rules = GAMES[info.game]
    if info.report:
        return [result_line(rules, *result) for result in info.report]
    return [
        _against(opponent_label(run.settings, rules), run.curve[-1].tally) for run in info.runs[-1:]
    ]


def weakness_words(rules: GridRules, found: Weakness) -> str:
    if found.unavoidable:
        return tr(
            "Moving first, it is proven unbeatable. Moving second, even perfect play can be beaten."
        )
    if found.loss:
        moves = " ".join(move_name(rules, move) for move in found.loss.moves)
        if found.loss.ply > 12:
            return tr(
                "It can be beaten: as {mark} it loses a game of {plies} plies.",
                mark=MARKS[found.seat],
                plies=found.loss.ply,
            )
        return tr(
            "It can be beaten. As {mark} it loses to this line: {moves}",
            mark=MARKS[found.seat],
            moves=moves,
        )
    if found.proven:
        return tr(
            "Proven unbeatable: every line of play was tried, in both seats, and none beats it."
        )
    words = phrases(
        "{name} did not beat it in {count} games. On a board of this size that is no proof."
    )
    return tr(words, name=practice_label(challenger(rules), rules), count=CHALLENGES)


def update_lines(rules: GridRules, update: Update, settings: Settings) -> list[str]:
    """Return where the target comes from, and then the sum; or why the update was skipped."""
    symbol = "Q" if settings.spec.has_move_values else "V"
    if update.skipped:
        return [
            tr(_SKIPS[update.skipped]),
            tr("Skipped: {symbol} stays {value:.3g}", symbol=symbol, value=update.before),
        ]
    move = "?" if update.next_move is None else move_name(rules, update.next_move)
    gamma = settings.gamma
    if update.reward is not None:
        source = tr("r = {reward:g}, as the game ended before its next turn.", reward=update.reward)
        formula = "r" if symbol == "Q" else local(f"{gamma:g} × r")
    else:
        sentence = _SOURCES[settings.algorithm] if symbol == "Q" else _PASSED_BACK
        source = tr(sentence, value=update.next_value, move=move)
        formula = local(f"r + {gamma:g} × {_signed(update.next_value)}")
        traced = update.target - gamma * update.next_value
        if settings.trace and abs(traced) > 1e-3 * abs(update.target):
            formula = tr(
                "{formula} + {traced} from the trace",
                formula=formula,
                traced=local(_signed(traced)),
            )
    step = (
        f"{update.before:.3g} + {update.alpha:g} × ({update.target:.3g} - {_signed(update.before)})"
    )
    return [
        source,
        tr("target = {formula} = {target:.3g}", formula=formula, target=update.target),
        tr(
            "new {symbol} = {step} = {after:.3g}",
            symbol=symbol,
            step=local(step),
            after=update.after,
        ),
    ]


def _signed(number: float) -> str:
    return f"({number:.3g})" if number < 0 else f"{number:.3g}"
