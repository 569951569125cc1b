"""Errors whose message is meant for the user."""

from ai.errors import InputError


class NotationError(InputError):
    """Text that is not a cell, a move or a position."""


class IllegalMoveError(InputError):
    """A well-formed move that the rules forbid."""
