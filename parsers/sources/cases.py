"""Divides a file that holds several cases, or several filings, into one run of rows for each."""

import re
from collections.abc import Sequence
from itertools import pairwise

from parsers.document import Page, Row, is_prose
from parsers.sources import captions
from parsers.sources.identity import entries, head_cites

_CLOSING = re.compile(r"(?i)\W*(?:it is so ordered|so ordered|(?:judgment )?(?:affirmed|reversed|vacated|dismissed))\b")
_NEAR = 14
_SOME_TEXT = 4
"""Rows of prose that show that one case has begun before another's caption comes."""


def divide(rows: Sequence[Row]) -> list[Sequence[Row]]:
    turns = [at for at in range(len(rows)) if at == 0 or rows[at].page is not rows[at - 1].page]
    filed = [(at, stamped) for at in turns if (stamped := entries(rows[at].page))]
    if filed:  # an exhibit may hold any number of captions, and is still one filing
        starts = {at for (_, before), (at, stamped) in pairwise(filed) if stamped != before}
    else:
        starts = _by_captions(rows) | {at + 1 for at, row in enumerate(rows) if row.text.startswith("End of Document")}
        starts |= _by_heads(rows, turns, starts)
    edges = [0, *sorted(starts - {0, len(rows)}), len(rows)]
    pieces: list[Sequence[Row]] = []
    for start, end in pairwise(edges):
        if pieces and (len(pieces[-1]) < _NEAR and not any(is_prose(row.text) for row in pieces[-1])):
            pieces[-1] = [*pieces[-1], *rows[start:end]]
        else:
            pieces.append(rows[start:end])
    return pieces


def _by_captions(rows: Sequence[Row]) -> set[int]:
    """A caption whose docket number is new. A dissent's own caption repeats the number."""
    starts: set[int] = set()
    seen: set[str] = set()
    previous = 0
    for at, row in enumerate(rows):
        if row.note or not row.opens or not (dockets := captions.dockets(row.text, strict=True)):
            continue
        around = rows[max(0, at - _NEAR) : at + _NEAR]
        if not any(captions.names_parties(each.text) for each in around):
            continue
        if not any(captions.COURT.search(each.text) or captions.DECIDED.search(each.text) for each in around):
            continue
        numbers = {re.sub(r"\D", "", docket) for docket in dockets}
        start = _caption_start(rows, at)
        prose = sum(1 + len(each.text) // 80 for each in rows[previous:start] if is_prose(each.text))
        # Before a file's first caption stands a site's own matter, unless these are a reporter's pages.
        if not numbers & seen and prose >= _SOME_TEXT and (seen or _in_a_reporter(row.page, rows[0].page)):
            starts.add(start)
            seen = set()
        seen |= numbers
        previous = at
    return starts


def _in_a_reporter(page: Page, first: Page) -> bool:
    return page.number_in_head and (page.number or 0) > 9 and first.number is not None


def _caption_start(rows: Sequence[Row], at: int) -> int:
    page = rows[at].page
    top = next(first for first in range(max(0, at - 2 * _NEAR), at + 1) if rows[first].page is page)
    if page.number in (None, 1) and top and rows[top - 1].page is not page:
        return top  # a new document, with whatever notice stands above its caption
    start = at
    while start > max(0, at - 2 * _NEAR):
        above = rows[start - 1]
        named = any(captions.names_parties(row.text) for row in rows[start : at + 1])
        ended = _CLOSING.match(above.text) or above.note or (is_prose(above.text) and named)
        if ended or (above.page is not rows[start].page and named):
            break
        start -= 1
    return start


def _by_heads(rows: Sequence[Row], turns: Sequence[int], known: set[int]) -> set[int]:
    """A running head that gives another case's citation, where no caption has shown the change."""
    starts: set[int] = set()
    current, since = None, 0
    for at, end in pairwise([*turns, len(rows)]):
        cite = next((cite for cite in head_cites(rows[at].page) if cite.page), None)
        if cite and not rows[at].page.scanned:
            if current and cite != current and not any(since <= start < end for start in known | starts):
                first = (turn for turn in turns if since < turn <= at and str(rows[turn].page.number) == cite.page)
                starts.add(next(first, at))
            current, since = cite, at + 1
    return starts
