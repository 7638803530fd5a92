"""A turn is the place in a source's text where a pagination's label changes."""

from typing import NamedTuple

from engine.model.source import UNSURE


class Turn(NamedTuple):
    """Puts the text from this offset on under a label, or under none."""

    offset: int
    pagination: str
    label: str | None


def between(low: int, high: int) -> str:
    """Returns the label of text that stands somewhere from one number to another."""
    return str(low) if low >= high else f"{low}{UNSURE}{high}"
