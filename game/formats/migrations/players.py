"""The names of players in files of formats 1 and 2. Policy files hold them too, so `ai` has the rules."""

from ...bridge import current_player, migrate_settings

__all__ = ["current_player", "migrate_settings"]
