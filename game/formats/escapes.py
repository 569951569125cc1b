"""How a record holds any text: an unwritable character becomes `\\u` and its code."""

import re
from typing import Final

# Control characters, line separators, byte-order marks, and what UTF-8 cannot hold.
_UNWRITABLE: Final = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff]"
_OUTER_SPACE: Final = r"\A\s|\s\Z"  # which a reader takes for layout
_CODE: Final = r"u[0-9a-fA-F]{4}"


def escaped_value(text: str) -> str:
    """Return the text as it stands after a key. A path's backslashes stay as they are."""
    return re.sub(rf"{_UNWRITABLE}|{_OUTER_SPACE}|\n|\\(?={_CODE})", _code_of, text)


def value_text(written: str) -> str:
    """Return the text that was written after a key."""
    return re.sub(rf"\\({_CODE})", _letter_of, written.strip())


def escaped_comment(text: str) -> str:
    """Return the text as it stands between braces."""
    return re.sub(f"{_UNWRITABLE}|{_OUTER_SPACE}", _code_of, re.sub(r"([\\}])", r"\\\1", text))


def comment_text(written: str) -> str:
    """Return the text that was written between braces."""
    return re.sub(rf"\\([\\}}]|{_CODE})", _letter_of, written.strip())


def _code_of(letter: re.Match[str]) -> str:
    return f"\\u{ord(letter[0]):04x}"


def _letter_of(escape: re.Match[str]) -> str:
    after = escape[1]
    return chr(int(after[1:], 16)) if after.startswith("u") else after
