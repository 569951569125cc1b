"""The names of players in formats 1 and 2. Policy files hold them too, so `ai` has the steps."""

from ...bridge import current_player, migrate_settings

__all__ = ["current_player", "migrate_settings"]
