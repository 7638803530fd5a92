"""A mention is an authority as one place in a text names it. Every finder yields mentions."""

from enum import Enum, auto

from msgspec import Struct

from engine.model.pack import Authority, Form
from engine.model.values import Span


class Pinning(Enum):
    """A pinning says what may stand where a mention's pin begins."""

    MARKED = auto()
    """Only a pin that announces itself, with "at", "p.", "¶" or "§"."""
    PAGES = auto()
    """A page with nothing before it."""
    SECTIONS = auto()
    """A section with or without its sign."""
    SLIP = auto()
    """A page of a slip opinion."""


class Mention(Struct, frozen=True):
    start: int
    end: int
    authority: Authority
    pinning: Pinning = Pinning.MARKED
    form: Form = Form.FULL
    pin_at: int | None = None
    """Where the pin begins, if that is before the end, as in `§ 90.403, Fla. Stat.`."""
    tentative: bool = False
    """It is a citation only if it stands as one, or refers to one: a lone `§ 12`, or `Harlow at 211`."""
    partial: bool = False
    """It reads like a reference, but its parts were not all understood."""
    title: Span | None = None
    """Where a secondary work's title stands."""
    supra_note: str = ""
