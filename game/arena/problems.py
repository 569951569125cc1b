"""What can be wrong with a tournament, and what is said when a stopped one goes on."""

from ..bridge import Reason


class ArenaProblem(Reason):
    """Why a folder's list of entrants is refused, or what became of a stopped tournament."""

    IN_LINE = "{path!r}, line {line}: {cause}"
    NOT_IN_FOLDER = (
        "{text!r} is no Python file in that folder. Write a line like bot.py:Searcher(2)"
    )
    ADD_LINE = "{cause} Give the folder's {list} a line like this: {line}"
    GOING_ON = "A stopped tournament goes on. Games kept: {games:,}."
    CHANGED = "These have changed since it stopped, so their games are played again: {names}."
    OTHER_TERMS = (
        "A stopped tournament had other terms ({terms}), so this one starts afresh. "
        "That one is kept in {path}"
    )
    OTHER_ENTRANTS = (
        "A stopped tournament had another list of entrants, so this one starts afresh. "
        "That one is kept in {path}"
    )
    NOT_RESUMABLE = "{cause} Until that works, a stopped tournament cannot go on from here."
