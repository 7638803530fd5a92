"""Divides a file that holds several cases, or several filings, into one run of rows for each."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from parsers.authorities import reporters
from parsers.document import Page, Row, finished, is_prose
from parsers.sources import captions
from parsers.sources.clues.citations import head_cites
from parsers.sources.clues.front import HISTORY, plain
from parsers.sources.clues.papers import EXHIBIT, entries
from parsers.sources.headings import names_the_author

_CLOSING = re.compile(r"(?i)\W*(?:it is so ordered|so ordered|(?:judgment )?(?:affirmed|reversed|vacated|dismissed))\b")
_BARE = re.compile(r"\d[\w:. –()-]{5,30}")
"""A West reporter may print a docket number with no "No." before it."""
_CITED = re.compile(r"\d [A-Z].* \d")
_NEAR = 14
_SOME_TEXT = 4
"""Rows of prose that show that one case has begun before another's caption comes."""
_COVER = 4
"""An exhibit's cover sheet has no more rows than this."""


def divide(rows: Sequence[Row]) -> list[Sequence[Row]]:
    """Returns the rows of each document in a file, in order."""
    turns = [at for at in range(len(rows)) if at == 0 or rows[at].page is not rows[at - 1].page]
    filed = [(at, stamped) for at in turns if (stamped := entries(rows[at].page))]
    if filed:  # an exhibit may hold any number of captions, and is still one filing
        starts = {at for (_, before), (at, stamped) in pairwise(filed) if stamped != before}
    else:
        starts = _by_captions(rows) | {at + 1 for at, row in enumerate(rows) if row.text.startswith("End of Document")}
        ornaments = _by_ornaments(rows)
        starts = ornaments | {at for at in starts if all(abs(at - other) > 2 * _NEAR for other in ornaments)}
        starts |= _by_heads(rows, turns, starts)
        starts |= {at for at in _by_citations(rows) if not any(abs(at - start) < 2 for start in starts)}
    starts |= _by_covers(rows, turns)
    edges = [0, *sorted(starts - {0, len(rows)}), len(rows)]
    pieces: list[Sequence[Row]] = []
    for start, end in pairwise(edges):
        # A cover belongs to what follows it, and a service's last notice to what went before.
        if pieces and (_slight(pieces[-1]) or (end == len(rows) and not filed and _last_notice(rows[start:end]))):
            pieces[-1] = [*pieces[-1], *rows[start:end]]
        else:
            pieces.append(rows[start:end])
    return pieces


def _slight(rows: Sequence[Row]) -> bool:
    return len(rows) < _NEAR and not any(is_prose(row.text) for row in rows)


def _last_notice(rows: Sequence[Row]) -> bool:
    """Returns whether the rows are only a copyright line, or the notes that Word keeps last."""
    own = [row for row in rows if row.note is None and "©" not in row.text]
    return _slight(own) and not any(captions.names_parties(row.text) for row in own)


def _by_ornaments(rows: Sequence[Row]) -> set[int]:
    """Returns where West's key, which is read as a lone comma, ends one case and another's caption follows."""
    ends = [at + 1 for at, row in enumerate(rows) if row.text.strip() == "," and row.page.sheet]
    reported = ends and any(map(head_cites, dict.fromkeys(row.page for row in rows)))
    return {at for at in ends if reported and any(captions.names_parties(r.text) for r in rows[at : at + 2 * _NEAR])}


def _by_covers(rows: Sequence[Row], turns: Sequence[int]) -> set[int]:
    """Returns where a sheet holds little but an exhibit's letter."""
    sheets = pairwise([*turns, len(rows)])
    return {at for at, end in sheets if end - at <= _COVER and EXHIBIT.fullmatch(plain(rows[at].text))}


def _by_citations(rows: Sequence[Row]) -> set[int]:
    """Returns where a case opens under a name and a citation that stand alone, as in a file of pasted opinions."""
    starts: set[int] = set()
    seen: set[object] = set()
    for at, row in enumerate(rows):
        if row.note or len(row.text) > 200 or not row.opens or not _CITED.search(row.text):
            continue
        text = plain(row.text)
        found = [each for each in reporters.find(text) if each.known and not each.short]
        if not found or not re.fullmatch(r"(?: ?\([^()]*\d{4}\))?", text[found[-1].end :]):
            continue
        cites, lead = {each.cite for each in found}, text[: found[0].start]
        first = at - 1 if not lead and at and captions.names_parties(rows[at - 1].text) else at
        following = [plain(each.text) for each in rows[at + 1 : at + _NEAR]]
        opening = list(takewhile(lambda line: not is_prose(line), following))
        named = captions.names_parties(lead) or (not lead and (first < at or any(map(captions.names_parties, opening))))
        headed = any(map(captions.COURT.search, opening)) or any(map(names_the_author, following[: len(opening) + 1]))
        ended = first > 0 and (finished(rows[first - 1].text) or not any(map(str.isalpha, rows[first - 1].text)))
        above = [each.text for each in rows[max(0, first - _NEAR) : first]]
        after_a_case = seen and any(map(is_prose, above)) and not any(map(HISTORY.match, above))
        if named and headed and ended and after_a_case and not cites & seen:
            starts.add(first)
        seen |= cites if named or at < _NEAR else set()
    return starts


def _by_captions(rows: Sequence[Row]) -> set[int]:
    """Returns where a caption has a new docket number. A dissent's own caption repeats the number."""
    starts: set[int] = set()
    seen: set[str] = set()
    previous = 0
    bound = any(head_cites(page) for page in dict.fromkeys(row.page for row in rows[:400]) if (page.number or 0) > 9)
    for at, row in enumerate(rows):
        opens = row.opens or rows[at - 1].text.endswith(".")
        if (
            row.note
            or not opens
            or not (dockets := captions.dockets(row.text, strict=not bound or not _BARE.fullmatch(row.text)))
        ):
            continue
        around = rows[max(0, at - _NEAR) : at + _NEAR]
        if not any(captions.names_parties(each.text) for each in around):
            continue
        if not any(sign.search(each.text) for sign in (captions.COURT, captions.DECIDED) for each in around):
            continue
        numbers = {re.sub(r"\D", "", docket) for docket in dockets}
        # Before a file's first caption stands a site's own matter, unless these are a reporter's pages.
        if not numbers & seen and (
            seen or (bound and (row.page.number or 10) > 9) or _in_a_reporter(row.page, rows[0].page)
        ):
            start = _caption_start(rows, at)
            if sum(1 + len(each.text) // 80 for each in rows[previous:start] if is_prose(each.text)) >= _SOME_TEXT:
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
        ended = (
            _CLOSING.match(above.text)
            or above.note
            or (named and (is_prose(above.text) or (above.text[:1].islower() and above.text.endswith("."))))
        )
        if ended or (above.page is not rows[start].page and named):
            break
        start -= 1
    return start


def _by_heads(rows: Sequence[Row], turns: Sequence[int], known: set[int]) -> set[int]:
    """Returns where a running head gives another case's citation, and no caption has shown the change."""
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
