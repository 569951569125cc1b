"""Scores, their uncertainty, and Elo."""

import math

from ..bridge import Tally


def interval(tally: Tally) -> tuple[float, float]:
    """95% for the score. An added win and loss keep a run of equal results from looking certain."""
    padded = tally.plus(Tally(1, 0, 1))
    variance = (padded.won + padded.drawn / 4) / padded.games - padded.score**2
    margin = 1.96 * math.sqrt(variance / padded.games)
    return max(0, min(padded.score - margin, tally.score)), min(1, max(padded.score + margin, tally.score))


def elo(score: float) -> float:
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else math.copysign(math.inf, score - 0.5)


def summary(tally: Tally) -> str:
    low, high = interval(tally)
    return (
        f"{tally.won} won, {tally.drawn} drawn, {tally.lost} lost, score {tally.score:.1%} (95%: "
        f"{low:.1%} to {high:.1%}), "
        f"Elo {elo(tally.score):+.0f} ({elo(low):+.0f} to {elo(high):+.0f})"
    )
