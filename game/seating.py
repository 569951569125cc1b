"""From what a seat holds to a name that can be shown and a player that can move."""

from numpy.random import default_rng

from ai.errors import InputError
from ai.models.policy import Policy
from ai.players.base import Player
from ai.players.policy import PolicyPlayer
from game.roster import describe, make_player, parse_player
from game.rules.grid import GridGame
from game.sitting import AGENT, PERSON
from game.store.library import Library


class Seating:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._bots: dict[tuple[str, GridGame], Player] = {}  # kept, as each has a program running

    def describe(self, player: str, game: GridGame) -> tuple[str, str]:
        if player == PERSON:
            return "Person", "someone at this computer"
        if not player.startswith(AGENT):
            return describe(player, game)
        agent_id = player.removeprefix(AGENT)
        return self._library[
            agent_id
        ].card.name if agent_id in self._library else "Missing agent", "your agent"

    def hire(self, player: str, game: GridGame) -> Player:
        """Slow when it has a file to read, so call it off the main thread."""
        if player.startswith(AGENT):
            agent = self._library.load(player.removeprefix(AGENT))
            if agent.card.game != game.name:
                raise InputError(f"{agent.card.name} does not play {game.title}")
            return PolicyPlayer(agent.policy, default_rng())
        hired = make_player(player, game, default_rng())
        return self._bots.setdefault((player, game), hired) if parse_player(player).command else hired

    def policy_of(self, player: str, game: GridGame) -> Policy:
        """Of a player who has one. As slow as `hire`."""
        hired = self.hire(player, game)
        assert isinstance(hired, PolicyPlayer)
        return hired.policy

    def close(self) -> None:
        for bot in self._bots.values():
            bot.close()
