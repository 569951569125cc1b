"""Every sentence for people passes through here, whole, with its facts as named fields."""

from gettext import gettext, ngettext
from typing import TypeVar

from ..bridge import Message, Reason

T = TypeVar("T")


def phrases(sentences: T) -> T:
    """Marks a sentence, or all the values of a table, as passed to `tr` later."""
    return sentences


def tr(sentence: str, /, **facts: object) -> str:
    return gettext(sentence).format(**facts)


def tr_n(singular: str, plural: str, count: int, /, **facts: object) -> str:
    return ngettext(singular, plural, count).format(count=count, **facts)


def explain(message: Message | Reason, /, **facts: object) -> str:
    return (Message(message, **facts) if isinstance(message, Reason) else message).worded(gettext)
