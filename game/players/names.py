"""The names of the players, as help and refusals list them."""

from typing import Final

from ..bridge import CHARACTERS

NAMES: Final = (
    f"{', '.join(character.name for character in CHARACTERS)}, "
    "random, minimax[:DEPTH], minimax-fixed[:DEPTH], minimuddled[:RATE[:DEPTH]], q, neural, "
    "policy:FILE, think:POSITIONS:FILE, master, cmd:COMMAND, py:FILE[:NAME[(ARGUMENTS)]]"
)
