"""Tells whether a file holds the whole of its document, since only then can it show that words are absent."""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.model.identity import Identity, Kind
from engine.model.source import STAMP, Part
from parsers.document import Page, Row, is_prose
from parsers.sources.headings import PartRule
from parsers.sources.parts import DISPOSITION, Parts
from parsers.sources.profiles import Profile, compiled

_COUNTED = re.compile(r"(?i)\bpa?ge?:? ?(\d+) of (\d+)\b")
_SIGNED_OFF = re.compile(
    r"(?i)\bI (?:\w+ ){0,2}(?:dissent|concur)\b|\b(?:concur|dissent)(?:s|red)?\.$|respectfully submitted"
    r"|certificate of (?:service|compliance)|penalty of perjury|(?:^|\s)/?s/|^we concur|\b(?:judge|justice|clerk)\.?$"
)
_OMISSION = re.compile(r"(?i)\[?(?:excerpts?|edited for length|remainder (?:of \w+ )?omitted)\b.{0,40}\]?")
_LAST_ROWS = 25
"""Rows of votes, signatures and counsel that may follow a court's last sentence."""


def lacks_its_beginning(rows: Sequence[Row], identity: Identity, pagination: str | None) -> bool:
    """Returns whether the text begins in mid-sentence, or past its first page. `pagination` is that of its pages."""
    if not rows:
        return False
    first = rows[0]
    if first.text[0].islower() and is_prose(first.text):
        return True
    own = next((cite.page for cite in identity.cites if cite.pagination == pagination), "")
    return bool(own.isdecimal() and first.page.number and first.page.number > int(own))


def whole(
    rows: Sequence[Row], identity: Identity, parts: Parts, profile: Profile, *, excerpt: bool, followed: bool
) -> bool | None:
    """Returns whether a body runs from its document's beginning to its end, or None if it does not show.

    An `excerpt` seems to lack its beginning, and another document has `followed` on the last page.
    """
    pages = list(dict.fromkeys(row.page for row in rows))
    # What stands above a caption in mid-sentence is the end of the case before.
    captioned = bool(parts.opinions and parts.first) and rows[parts.first - 1].part is not Part.UNCERTAIN
    if (
        not rows
        or (excerpt and not (captioned and _has_its_first_page(rows, identity)))
        or any(_skips(*pair) for pair in pairwise(pages))
    ):
        return False
    if any(_OMISSION.fullmatch(row.text) for row in (*rows[:_LAST_ROWS], *rows[-_LAST_ROWS:])):
        return False
    counts = [_counted(page) for page in (pages[0], pages[-1])]
    if counts[0] and counts[1] and counts[0][0] == 1 and counts[1][0] == counts[1][1]:
        # A filing stamp counts an exhibit's pages, and the exhibit may itself be an excerpt.
        return True if STAMP not in pages[0].labels or (pages[0].number or 1) == 1 else None
    text = [row for row in rows if row.part is not Part.FRONT] or rows
    closing = compiled(profile.closing)
    closed = any(closing.match(line) for line in (*(row.text for row in rows[-_LAST_ROWS:]), *pages[-1].footers))
    closed = closed or followed or text[-1].container is not None
    if not closed and is_prose(text[-1].text) and text[-1].text[-1].islower():
        return None if any(DISPOSITION.search(row.text) for row in text[-_LAST_ROWS:]) else False
    if not _begins(rows, identity, parts):
        return None
    court = [row for row in text if row.part is Part.COURT]
    ending = dict.fromkeys(row.text[-300:] for row in reversed((*text[-_LAST_ROWS:], *court[-_LAST_ROWS:])))
    return closed or any(DISPOSITION.search(line) or _SIGNED_OFF.search(line) for line in ending) or None


def _has_its_first_page(rows: Sequence[Row], identity: Identity) -> bool:
    """Returns whether the text begins on a page that the case is cited by, or that has no number."""
    return rows[0].page.number is None or any(cite.page == rows[0].page.label for cite in identity.cites)


def _begins(rows: Sequence[Row], identity: Identity, parts: Parts) -> bool:
    """Returns whether the document's own beginning is there: for a case, that of the court's opinion."""
    if identity.kind is not Kind.CASE:
        return bool(identity.name) and (rows[0].page.number or 1) == 1
    if (
        not parts.opinions
        or rows[parts.first].part is not Part.COURT
        or parts.opinions[0].rule == PartRule.RUNNING_HEAD
    ):
        return False
    return bool(parts.first or parts.opinions[0].author or identity.name)


def _skips(before: Page, after: Page) -> bool:
    """Returns whether pages are missing between two. A sheet with no text, or one not read, is not missing."""
    return bool(before.number and after.number and after.number - before.number > max(1, after.sheet - before.sheet))


def _counted(page: Page) -> tuple[int, int] | None:
    """Returns the two numbers of "Page 3 of 9"."""
    found = next(filter(None, map(_COUNTED.search, page.furniture)), None)
    return (int(found[1][:9]), int(found[2][:9])) if found else None
