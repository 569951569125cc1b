"""What is said of an agent, in the window and by `policy info`."""

from ai.agent import Card, Training
from ai.learning.evaluation import Tally
from ai.learning.settings import OPTIONS, options
from game.roster import sparring_label
from game.rules import GAMES
from game.rules.grid import GridGame
from game.wording import counted

LEARNER_TITLES = {"qtable": "Q-table", "values": "Values", "neural": "Neural"}


def size_of(card: Card) -> str:
    return f"{card.size:,} {'weights' if card.learner == 'neural' else 'positions'}"


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return (
        f"{value:g}" if isinstance(value, float) else f"{value:,}" if isinstance(value, int) else str(value)
    )


def practice_of(card: Card, run: Training) -> str:
    parts: list[str] = []
    left = run.games
    for stage in run.settings.stages:
        if left > 0 or not parts:
            name = sparring_label(stage.against, GAMES[card.game]).replace("Itself", "itself")
            parts.append(f"{min(left, stage.games):,} games against {name}")
        left -= stage.games
    return ", then ".join(parts)


def settings_of(run: Training) -> list[tuple[str, str]]:
    settings = run.settings
    unused = OPTIONS["epsilon_end"] if settings.exploration == "constant" else None
    return [
        (option.label, shown(getattr(settings, option.name)))
        for option in options(settings.learner)
        if option is not unused
    ]


def history_of(card: Card) -> list[str]:
    lessons = [f"learned from {counted(card.lessons, 'game')} with people"] if card.lessons else []
    return [*(f"practised {practice_of(card, run)}" for run in card.runs), *card.notes, *lessons]


def result_line(game: GridGame, opponent: str, tally: Tally) -> str:
    return f"against {sparring_label(opponent, game)}, {tally.games:,} games: {tally}"
