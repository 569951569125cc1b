"""Every sentence for people passes through here, whole, with its facts as named fields.

Only the window sets a language. Commands and the Python interface stay in English.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from typing import Final, NamedTuple, TypeVar

from ..bridge import Message, Reason
from ..installation import ASSETS

LANGUAGES: Final = {
    "en": "English",
    "fr": "Français",
    "de": "Deutsch",
    "it": "Italiano",
    "es": "Español",
}
CATALOGS: Final = ASSETS / "languages"
_SPACE: Final = "\u00a0"
# What stands for the English comma between thousands, decimal point and per cent sign.
_NUMBERS: Final = {
    "fr": {",": _SPACE, ".": ",", "%": _SPACE + "%"},
    "de": {",": ".", ".": ",", "%": _SPACE + "%"},
    "it": {",": ".", ".": ","},
    "es": {",": ".", ".": ",", "%": _SPACE + "%"},
}
_TITLES: Final = ("game", "label", "plays", "wanted")  # facts that are our own words
T = TypeVar("T")


class _Language(NamedTuple):
    code: str
    catalog: NullTranslations
    signs: dict[int, str]


@cache
def _load(code: str) -> _Language:
    catalog = NullTranslations()
    with suppress(OSError), (CATALOGS / f"{code}.mo").open("rb") as stream:
        catalog = GNUTranslations(stream)
    return _Language(code, catalog, str.maketrans(_NUMBERS.get(code, {})))


_chosen = "en"
_override: Final = ContextVar("language", default="")  # which other threads do not see


def language() -> str:
    return _override.get() or _chosen


def _current() -> _Language:
    return _load(language())


def set_language(code: str) -> None:
    """Choose the language. If its catalog is missing, the words stay in English."""
    global _chosen
    _chosen = code


class Translated:
    """Text that stays on show while the language may change. `str` gives it in the current one.

    `words` is called at once for each language, so it may read things that change later.
    """

    def __init__(self, words: Callable[[], str]) -> None:
        self._texts = {}
        for code in LANGUAGES:
            token = _override.set(code)
            try:
                self._texts[code] = words()
            finally:
                _override.reset(token)

    def __str__(self) -> str:
        return self._texts[language()]


def local(number: str) -> str:
    """Return a number, given in its English spelling, as the current language writes it."""
    return number.translate(_current().signs)


def without_grouping(count: str) -> str:
    """Return a whole number that `local` spelled, without the signs between its thousands."""
    group = re.escape(local(","))
    is_grouped = re.fullmatch(rf"\s*\d{{1,3}}({group}\d{{3}})+\s*", count)
    return re.sub(group, "", count) if is_grouped else count


class _Number:
    def __init__(self, value: float) -> None:
        self._value = value

    def __format__(self, spec: str) -> str:
        return local(format(self._value, spec))

    def __str__(self) -> str:
        return str(self._value)


def _localised(name: str, fact: object) -> object:
    if _current().signs and isinstance(fact, (int, float)):
        return _Number(fact)
    is_title = name in _TITLES and isinstance(fact, str) and fact
    return _current().catalog.gettext(str(fact)) if is_title else fact


def phrases(sentences: T) -> T:
    """Mark a sentence, or all the values of a table, as passed to `tr` later."""
    return sentences


def _filled(sentence: str, facts: dict[str, object]) -> str:
    return sentence.format(**{name: _localised(name, fact) for name, fact in facts.items()})


def tr(sentence: str, /, **facts: object) -> str:
    """Return the sentence in the current language, with the facts in its fields."""
    return _filled(sentence and _current().catalog.gettext(sentence), facts)


def tr_n(singular: str, plural: str, count: int, /, **facts: object) -> str:
    """Return the form of a sentence that suits the count, which is also the field `count`."""
    return _filled(_current().catalog.ngettext(singular, plural, count), {"count": count, **facts})


def explain(message: Message | Reason, /, **facts: object) -> str:
    """Return a message in the current language."""
    whole = Message(message, **facts) if isinstance(message, Reason) else message
    return whole.worded(_current().catalog.gettext, _localised)
