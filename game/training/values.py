"""Splits the typed values of an experiment, in which a comma may also be part of a number."""

import re

from ..bridge import GAME_COUNT, OPTIONS, InputError, Option, Reason


class ValuesProblem(Reason):
    """Why a list of values is refused."""

    AMBIGUOUS = "{text!r} can be read in two ways. Put a semicolon between the values."


def split_values(setting: str, text: str) -> list[str]:
    """Return the values of that setting, named as its flag is. An ambiguous list is refused."""
    option = GAME_COUNT if setting == "games" else OPTIONS.get(setting.replace("-", "_"))
    if option is None or option.kind not in (int, float):
        return _words(text)
    apart = _pieces(r"[,;\s]+", text)
    joined = _pieces(r",?[;\s][,;\s]*", text.strip(", "))
    readings = [values for values in (apart, joined) if _numbers(option, values)]
    if (readings and apart == joined) or (option.kind is float and "." in text):
        return apart
    if ";" in text and (joined in readings or apart not in readings):
        return joined
    if not readings:
        if any(map(_is_padded, apart)) and option.kind is int:
            raise InputError(ValuesProblem.AMBIGUOUS, text=text)
        return joined if len(joined) > 1 else apart  # the caller names the value at fault
    if len(readings) == 1 or len(joined) == 1:
        return readings[0]
    # People list values in rising order, so 100,200, 300 is three of them.
    rising = [values for values in readings if _rises(_numbers(option, values))]
    if rising == [apart]:
        return apart
    raise InputError(ValuesProblem.AMBIGUOUS, text=text)


def _pieces(separator: str, text: str) -> list[str]:
    return [piece for piece in re.split(separator, text) if piece]


def _words(text: str) -> list[str]:
    """Split at spaces too, except in a name such as policy:FILE."""
    words = []
    for piece in _pieces(r"[,;](?![^(]*\))", text):  # but not among a player's arguments
        words += [piece.strip()] if ":" in piece else piece.split()
    return words


def _is_padded(value: str) -> bool:
    """Return whether it begins as only the tail of a number does, like the 000 of 10,000."""
    return bool(re.match(r"0\d", value))


def _numbers(option: Option, values: list[str]) -> list[float]:
    """Return the values as numbers, or none if any is not allowed or comes twice."""
    try:
        numbers = [option.parse(value) for value in values]
    except InputError:
        return []
    return [] if any(map(_is_padded, values)) or len(set(numbers)) < len(numbers) else numbers


def _rises(numbers: list[float]) -> bool:
    return numbers == sorted(numbers)
