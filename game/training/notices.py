"""What a run has to tell its user."""

from ai.learning.run import Run


def table_full(run: Run) -> str:
    return (
        f"The table is full: {run.learner.policy.size:,} positions in {run.settings.memory:,} MB. "
        "It goes on learning those, and adds no more."
    )


def diverged(run: Run) -> str:
    return (
        f"Training diverged after {run.games:,} games: {run.divergence}. "
        "Its last good state was kept. Try a lower learning rate."
    )
