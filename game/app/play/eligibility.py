"""Whether a game can still earn stars and move a rating."""

from dataclasses import dataclass

from ...formats.schemas import ending_checksum
from ...rules import Game


@dataclass
class Eligibility:
    """What has happened in a game that bears on its stars and its rating."""

    helped: bool = False  # a person has had a hint or taken a move back
    practice: bool = False  # the game was taken up half way
    endings: tuple[int, ...] = ()  # checksums of those reached, so that none is counted twice
    rated_against: str = ""  # the character to whom leaving the game would be a loss

    def counts(self, game: Game) -> bool:
        """Return whether this is a first try: the game has had no ending, or is at its first."""
        if self.practice:
            return False
        if not self.endings:
            return True
        return bool(game.outcome) and self.endings[0] == ending_checksum(game)

    def note_ending(self, game: Game) -> bool:
        """Return whether the game stands at an ending that is new, and remember that ending."""
        if not game.outcome or ending_checksum(game) in self.endings:
            return False
        self.endings += (ending_checksum(game),)
        return True
