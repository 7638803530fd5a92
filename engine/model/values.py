"""Defines the types that every other value is built from."""

from typing import NamedTuple

from msgspec import Struct


class Span(NamedTuple):
    """A span runs from one character offset up to, and not including, another."""

    start: int
    end: int


class Value(Struct, frozen=True, kw_only=True):
    """Everything that goes to JSON and back derives from this class."""


class Versioned(Value, frozen=True):
    """This is any stored thing, read only far enough to learn which format it is in."""

    format: int
