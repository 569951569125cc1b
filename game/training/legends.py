"""The words of a comparison: its legend, its titles and its tables."""

from collections.abc import Sequence
from typing import Final

from ..bridge import LEARNERS, OPTIONS, SELF, Settings
from ..formats.curves import RunCurve, Test
from ..players.wording import practice_label
from ..rules.catalogue import GAMES
from ..text.translation import local, phrases, tr, tr_n
from .comparison import METRICS, Comparison, Estimate, Group
from .presets import GRID, LESSONS
from .wording import opponent_label, shown, variable_title

_EXPLORATION: Final = ("exploration", "epsilon", "epsilon-end")


def _exploration_words(curve: RunCurve) -> str:
    kind, start, end = map(curve.fact, _EXPLORATION)
    if kind == "constant" or end in (start, ""):
        words = phrases("Exploration {start}, constant")
    elif start != "" and end > start:
        words = phrases("Exploration {start}, rising to {end}")
    elif kind == "natural":
        words = phrases("Exploration {start}, decaying with visits to {end}")
    else:
        words = phrases("Exploration {start}, decaying to {end}")
    return tr(words, start=shown(start), end=shown(end))


def _setting_words(curve: RunCurve, column: str) -> str:
    value = curve.fact(column)
    spec = LEARNERS.get(curve.fact("learner"))
    if column == "learner":
        return tr(spec.title) if spec else str(value)
    if column == "against" and value == SELF:
        return tr("Practice: itself")
    if column == "against":
        return tr("Practice: {name}", name=practice_label(value, GAMES[curve.test.game]))
    if column in _EXPLORATION:
        return _exploration_words(curve)
    if column == "alpha" and spec and spec.rate_decays:
        return tr("Learning rate {value}, decaying", value=shown(value))
    return tr("{setting}: {value}", setting=variable_title(column), value=shown(value))


def _varied(curve: RunCurve) -> list[str]:
    known = {*OPTIONS, "games", "against", "learner"}
    return [name for name in curve.fact("varied").split() if name.replace("-", "_") in known]


def legend(group: Group) -> str:
    """Return what sets the group's runs apart in plain words, or else the name of the first."""
    curve = group.curves[0]
    name: str = curve.fact("agent")
    lesson = LESSONS.get(curve.fact("lesson"))
    if lesson and name in lesson.runs:
        return tr(lesson.runs[name].label)
    if not (varied := _varied(curve)):
        return name
    prefix, found, _ = name.rpartition(f"{varied[0]} ")  # from --name
    words = "; ".join(dict.fromkeys(_setting_words(curve, column) for column in varied))
    return prefix + words if found else name


def experiment_title(curve: RunCurve) -> str:
    """Return what the experiment that the run belongs to is about."""
    if lesson := LESSONS.get(curve.fact("lesson")):
        return tr(lesson.title)
    varied = ", ".join(map(variable_title, _varied(curve))) or curve.fact("agent")
    return f"{tr(GAMES[curve.test.game].title)} · {varied}"


def opponent_words(test: Test) -> str:
    settings = Settings(measure=test.opponent, test_handicap=test.handicap)
    return opponent_label(settings, GAMES[test.game])


def view_name(view: str) -> str:
    return tr("Each opponent") if view == GRID else tr(METRICS[view].title)


def view_title(comparison: Comparison, view: str) -> str:
    if view == GRID:
        return tr("Games lost against each opponent")
    if METRICS[view].tested:
        name = opponent_words(comparison.test)
        return tr("{metric} against {name}", metric=view_name(view), name=name)
    return view_name(view)


def method_words(comparison: Comparison, view: str) -> str:
    """Return how the figures were made."""
    sentences = [f"{tr(GAMES[comparison.test.game].title)}."]
    if any(len(group.curves) > 1 for group in comparison.groups):
        sentences.append(tr("Means over the seeds, with 95% intervals."))
    else:
        sentences.append(tr("One run each, so there are no intervals."))
    if view != GRID:
        words = phrases("The area is the mean height of the curve over {games:,} games.")
        sentences.append(tr(words, games=comparison.shared_games))
    if comparison.left_out:
        sentences.append(
            tr_n(
                "One run had other test games, and is left out.",
                "{count} runs had other test games, and are left out.",
                comparison.left_out,
            )
        )
    return " ".join(sentences)


def estimate_words(estimate: Estimate, decimals: int | None = None) -> tuple[str, str]:
    """Return the mean, and its margin if it has one. With no `decimals` it is a share."""
    mean, margin = estimate
    if decimals is None:
        return local(f"{mean:.1%}"), "" if margin is None else local(f"± {100 * margin:.1f}")
    spread = "" if margin is None else local(f"± {margin:,.{decimals}f}")
    return local(f"{mean:,.{decimals}f}"), spread


def summary(comparison: Comparison, metric: str, others: Sequence[str] = ()) -> list[list[str]]:
    """Return a heading, and each group's last point and area. `others` add their last points."""

    def cell(estimate: Estimate, name: str) -> str:
        return " ".join(estimate_words(estimate, METRICS[name].decimals)).strip()

    rows = (
        [
            legend(group),
            str(len(group.curves)),
            cell(group.last(metric), metric),
            cell(group.area(metric, comparison.shared_games), metric),
            *(cell(group.last(name), name) for name in others),
        ]
        for group in comparison.groups
    )
    heading = ["", tr("Runs"), tr("Last point"), tr("Area under the curve")]
    return [[*heading, *map(view_name, others)], *rows]
