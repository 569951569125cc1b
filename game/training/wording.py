"""What is said of an agent, in the window and by `policy info`."""

from collections.abc import Iterator

from ..bridge import OPTIONS, SELF, AgentInfo, Tally, Training, options
from ..players.wording import practice_label
from ..rules import GAMES, GridRules
from ..text.translation import tr, tr_n

LEARNER_TITLES = {"qtable": "Q-table", "values": "Values", "neural": "Neural"}


def size_of(info: AgentInfo) -> str:
    if info.learner == "neural":
        return tr_n("{count:,} weight", "{count:,} weights", info.size)
    return tr_n("{count:,} position", "{count:,} positions", info.size)


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return (
        f"{value:g}" if isinstance(value, float) else f"{value:,}" if isinstance(value, int) else str(value)
    )


def _practice_of(info: AgentInfo, run: Training) -> Iterator[str]:
    left = run.games
    for index, stage in enumerate(run.settings.stages):
        games, name = min(left, stage.games), practice_label(stage.against, GAMES[info.game])
        if index and games <= 0:
            return
        if stage.against == SELF:
            yield tr_n(
                "It practised one game against itself.", "It practised {count:,} games against itself.", games
            )
        else:
            one, many = (
                "It practised one game against {name}.",
                "It practised {count:,} games against {name}.",
            )
            yield tr_n(one, many, games, name=name)
        left -= stage.games


def settings_of(run: Training) -> list[tuple[str, str]]:
    settings = run.settings
    unused = OPTIONS["epsilon_end"] if settings.exploration == "constant" else None
    used = (option for option in options(settings.learner) if option is not unused)
    return [(option.label, shown(getattr(settings, option.name))) for option in used]


def history_of(info: AgentInfo) -> Iterator[str]:
    yield from (" ".join(_practice_of(info, run)) for run in info.runs)
    yield from (tr("Note: {note}", note=note) for note in info.notes)
    if games := info.lessons:
        yield tr_n(
            "It learned from one game with people.", "It learned from {count:,} games with people.", games
        )


def result_line(rules: GridRules, opponent: str, tally: Tally) -> str:
    name = practice_label(opponent, rules)
    if not tally.games:
        return tr("against {name}: stopped before it could be tested", name=name)
    return tr("against {name}, {games:,} games: {tally}", name=name, games=tally.games, tally=tally)
