"""Names the roles that a publisher gives its elements, so that a profile can list them without loading a parser."""

from collections.abc import Mapping
from enum import Enum, auto


class ElementRole(Enum):
    """Says what an element of a publisher's markup is."""

    UNSEEN = auto()
    INLINE = auto()
    ITALIC = auto()
    STRUCK = auto()
    CELL = auto()
    PAGE_MARK = auto()
    NOTE_MARK = auto()
    NOTE = auto()
    BYLINE = auto()
    FRONT = auto()
    SYLLABUS = auto()
    OPINION = auto()
    """An opinion that follows what comes before it in print. Its `type` says whose it is."""
    LOOSE_OPINION = auto()
    """An opinion that may be out of its printed order."""


Markup = Mapping[str, ElementRole]
"""Roles by selector: `tag`, `.class` or `tag.class`."""
