"""Scores, their uncertainty, and Elo."""

import math

from ..bridge import Tally


def interval(tally: Tally, distinct: int | None = None) -> tuple[float, float]:
    """95% for the score. A game that is repeated is no new evidence, so only `distinct` games count."""
    weight = distinct / tally.games if distinct else 1
    # An added win and loss keep a run of equal results from looking certain.
    won, drawn, games = weight * tally.won + 1, weight * tally.drawn, weight * tally.games + 2
    score = (won + drawn / 2) / games
    margin = 1.96 * math.sqrt(((won + drawn / 4) / games - score**2) / games)
    return max(0, min(score - margin, tally.score)), min(1, max(score + margin, tally.score))


def elo(score: float) -> float:
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else math.copysign(math.inf, score - 0.5)


def expected_score(lead: float) -> float:
    """For a lead in Elo."""
    return 1 / (1 + math.pow(10, -lead / 400))


def summary(tally: Tally, distinct: int | None = None) -> str:
    low, high = interval(tally, distinct)
    return (
        f"{tally.won} won, {tally.drawn} drawn, {tally.lost} lost, score {tally.score:.1%} (95%: "
        f"{low:.1%} to {high:.1%}), "
        f"Elo {elo(tally.score):+.0f} ({elo(low):+.0f} to {elo(high):+.0f})"
    )
