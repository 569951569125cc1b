"""Version 2 kept a single analysis, beside the settings."""

from pathlib import Path


def older_analyses(user_folder: Path) -> list[Path]:
    """Return the analyses that lie outside their folder. Saving one moves it there."""
    return list(user_folder.glob("analysis.txt"))
