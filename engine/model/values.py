"""The two types that every other value is built from."""

from typing import NamedTuple

from msgspec import Struct


class Span(NamedTuple):
    """Half-open character offsets."""

    start: int
    end: int


class Value(Struct, frozen=True, kw_only=True):
    """Base of everything that goes to JSON and back."""
