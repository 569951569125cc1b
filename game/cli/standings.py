"""The results of `match`, as text or as JSON."""

import json
import math
from collections.abc import Iterator

from ..arena.match import MatchResult
from ..arena.rating import elo, interval, summary
from ..arena.round_robin import Standings
from ..bridge import Tally
from .arguments import aligned


def report(standings: Standings, duel: bool, as_json: bool, handicap: int = 0) -> str:
    """Return the results of a round robin, or with `duel` those of a single match."""
    if not duel:
        return json.dumps(_table_json(standings)) if as_json else "\n".join(_table_lines(standings))
    if as_json:
        return json.dumps({**_match_json(standings.results[0, 1]), "handicap": handicap})
    return "\n".join(_match_lines(standings, handicap))


def _tally_json(tally: Tally) -> dict[str, object]:
    return {"wins": tally.won, "draws": tally.drawn, "losses": tally.lost, "score": tally.score}


def _match_json(result: MatchResult) -> dict[str, object]:
    lead = elo(result.tally.score)
    return {
        **_tally_json(result.tally),
        "interval": interval(result.tally, result.distinct),
        "elo": lead if math.isfinite(lead) else None,
        "forfeits": result.forfeits,
        "distinct": result.distinct,
    }


def _table_json(standings: Standings) -> dict[str, object]:
    names = standings.names
    pairs = [
        {"first": names[one], "second": names[other], **_match_json(standings.results[one, other])}
        for one, other in sorted(standings.results)
    ]
    table = [
        {
            "name": names[row.entrant],
            "rating": round(row.rating, 1),
            "interval": [round(row.low, 1), round(row.high, 1)],
            **_tally_json(row.tally),
            "forfeits": row.forfeits,
        }
        for row in standings.table()
    ]
    return {"pairs": pairs, "standings": table}


def _variety(standings: Standings) -> str:
    results = standings.results.values()
    distinct = sum(result.distinct for result in results)
    openings = " or ".join(map(str, sorted({result.opening for result in results})))
    return f"distinct games: {distinct} of {standings.played}; random opening plies: {openings}"


def _match_lines(standings: Standings, handicap: int) -> Iterator[str]:
    first, second = standings.names
    result = standings.results[0, 1]
    given = f" with a handicap of {handicap}" if handicap else ""
    yield f"{first}{given} against {second}: {summary(result.tally, result.distinct)}"
    yield _variety(standings)
    if any(result.forfeits):
        by_first, by_second = result.forfeits
        yield f"forfeits, counted as losses: {by_first} by {first}, {by_second} by {second}"


def _table_lines(standings: Standings) -> Iterator[str]:
    table = standings.table()
    totals = [["standings", "rating", "95%", "won", "drawn", "lost", "score", "forfeits"]]
    crosstable = [["won-drawn-lost", *(str(rank + 1) for rank in range(len(table)))]]
    for rank, row in enumerate(table, 1):
        label = f"{rank} {standings.names[row.entrant]}"
        rating = [f"{round(row.rating):+}", f"{round(row.low):+} to {round(row.high):+}"]
        games = [*map(str, row.tally), f"{row.tally.score:.1%}", str(row.forfeits)]
        totals.append([label, *rating, *games])
        tallies = (standings.tally(row.entrant, other.entrant) for other in table)
        crosstable.append([label, *("{}-{}-{}".format(*one) if one else "." for one in tallies)])
    yield aligned(totals) + "\n"
    yield aligned(crosstable)
    yield _variety(standings)
