"""Every sentence for people passes through here, whole, with its facts as named fields."""

from gettext import gettext, ngettext

from ..bridge import Message, Reason


def tr(sentence: str, /, **facts: object) -> str:
    return gettext(sentence).format(**facts)


def tr_n(singular: str, plural: str, count: int, /, **facts: object) -> str:
    return ngettext(singular, plural, count).format(count=count, **facts)


def explain(message: Message | Reason, /, **facts: object) -> str:
    return (Message(message, **facts) if isinstance(message, Reason) else message).worded(gettext)
