"""Players and learners for any two-player line game that meets `rules.Rules`.

Only what a game's rules need is imported at once, so that a short command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .cancellation import NEVER, CancelledError, CancelToken
from .draws import draw_test
from .errors import (
    FileProblem,
    InputError,
    Message,
    Reason,
    checked_text,
    printable,
    quoted,
    require,
)
from .lookup import BitLookup
from .players.characters import CHARACTERS
from .repeats import MoveDraws
from .rules import (
    DRAWN,
    GOING,
    LOST,
    WON,
    Array,
    Bits,
    Position,
    Positions,
    Rules,
    children,
    is_listable,
    legal_mask,
    legal_moves,
    marked,
    pack,
    play,
    unpack,
)
from .search import lookahead
from .turn import Turn, Turns

if TYPE_CHECKING:
    from . import policy_file
    from .engines import *
else:

    def __getattr__(name):
        """Import `policy_file`, or the names in `engines`, on first use."""
        if name == "policy_file":
            return import_module(".policy_file", __name__)
        if name.startswith("_"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".engines", __name__), name)
