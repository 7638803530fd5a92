"""A profile holds one publisher's quirks, as patterns and tables with no logic."""

import re
from functools import cache

from msgspec import Struct

from parsers.formats.markup import Markup

NEVER = "\0(?!)"
"""Matches nothing, and begins with a character so that a search for it is quick."""


class Profile(Struct, frozen=True):
    """Describes how one publisher sets its documents.

    `markup`, `page_marks` and `furniture` can be nothing else wherever they are met, so every profile's apply to every
    file. The other fields apply only to a file that shows one of the profile's `signs`.
    """

    name: str = ""
    signs: str = NEVER
    """Found in the file's furniture, or in its first or last rows. Each of these is a line."""
    markup: Markup = {}
    page_marks: tuple[str, ...] = ()
    """Each has a group `page`, and may have a group `reporter` for a volume and reporter that it names."""
    furniture: str = NEVER
    """Found in a line at the top or foot of a page that is never text."""

    printout: bool = False
    """The numbers on its pages count the sheets of a printout, and nobody cites them."""
    watermark: str = NEVER
    """A whole row that is furniture wherever it stands."""
    notice: str = NEVER
    """Begins a row that is the publisher's, such as a citator's flag."""
    text_begins: str = NEVER
    """A whole row before which everything is the publisher's, however it is headed."""
    editors: str = NEVER
    """A whole row that heads, or shows itself to be part of, what the editors wrote."""
    counsel: str = NEVER
    """A whole row that heads the list of counsel or judges."""
    memorandum: str = NEVER
    """Begins the first row of a court's decision that has no heading."""
    closing: str = NEVER
    """Begins the row with which the publisher ends a document."""
    keys: str = NEVER
    """The editors' references to their headnotes, set in the court's text."""
    bracketed_keys: bool = False
    """A paragraph that opens with `[1]` has a headnote's key, and is never a note."""
    annotations: str = NEVER
    """Begins the row at which a section's enacted text ends and the editors' notes begin."""
    bare_marks: str = NEVER
    """A page mark that only this publisher's files may be read as having. It has a group `page`."""


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Returns one of a profile's patterns, compiled on first use."""
    return re.compile(pattern, re.M)
