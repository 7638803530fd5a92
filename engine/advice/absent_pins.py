"""Finds pins to a page, line or paragraph that the source does not have. An excerpt proves nothing of the rest."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from engine import wording
from engine.model.identity import Kind
from engine.model.pack import Citation, Form, Pack, Pin
from engine.model.results import Finding, Results, Severity
from engine.model.source import LINE, PAGE, PARAGRAPH, SECTION, Part
from engine.quotes.index import SourceIndex
from engine.quotes.pagination import Pagination, ends

RULE = "pin-absent"
_SAID_ALREADY = frozenset({"pin-impossible", "pin-range"})
_LONGEST_PAGE = 5000
"""Characters. A last numbered page that holds more runs on over pages that the file does not mark."""
_HEADING = 2000
"""Characters at the start of a file in which it says that it is one volume of several."""
_VOLUME = re.compile(r"\bvol(?:ume|\.) *(?:\d|[IVX]+\b|one|two|three)", re.I)
_SEPARATE = re.compile(r"dissent|concur|\bJJ?\.", re.I)


class _Extent(NamedTuple):
    """Says how far one of a file's paginations runs."""

    last: int
    """The highest page or paragraph."""
    lines: int
    """The highest line on any page."""
    tail: int
    """The offset at which the last page or paragraph begins."""
    unnumbered: int
    """How many later sheets bear no number that was read."""


def findings(pack: Pack, results: Results, index: Callable[[str], SourceIndex]) -> Iterator[tuple[str, Finding]]:
    """Yields findings, each with its citation, unless another has said the same. `index` takes a source's id."""
    said = {each.citation for each in results.quotations if each.findings and _has_said(each.findings)}
    said |= {each.id for each in results.citations if each.findings and _has_said(each.findings)}
    for citation in pack.citations:
        if citation.source and citation.source_certain and citation.id not in said and not citation.partial:
            asked, source = citation.unplaced(), index(citation.source)
            if message := source.once((RULE, asked), partial(_first_absent, asked, source)):
                remedy = ", or name the authority that is meant" if citation.form is Form.ID else ""
                yield citation.id, Finding(RULE, Severity.WARNING, f"{message} Correct the pin{remedy}.")


def _has_said(found: tuple[Finding, ...]) -> bool:
    return any(finding.rule in _SAID_ALREADY for finding in found)


def _first_absent(citation: Citation, index: SourceIndex) -> str:
    return next(filter(None, (_absent(citation, pin, index) for pin in citation.pins)), "")


def _absent(citation: Citation, pin: Pin, index: SourceIndex) -> str:
    """Returns what a pin names that does not exist, in whichever of its possible paginations it is read."""
    if SECTION in pin.paginations or not (index.source.whole or LINE in pin.paginations):
        return ""
    shown = filter(None, (index.pagination(name, citation) for name in pin.paginations))
    messages = [_no_line(pin, each, index) or _past_the_end(citation, pin, each, index) for each in shown]
    return messages[0] if messages and all(messages) else ""


def _no_line(pin: Pin, pagination: Pagination, index: SourceIndex) -> str:
    """Returns that no page has a pinned line. An excerpt shows that as well as the whole does."""
    if pagination.name != LINE or index.scanned:
        return ""
    most = _extent(pagination, "", index).lines
    for label in (end for pair in pin.ranges for end in pair):
        numbers = pagination.read(label).numbers
        if len(numbers) > 1 and numbers[1] > most > 0 and pagination.has(label):
            return f"No page of {index.source.path} has text past line {most}: it has no line {label}."
    return ""


def _past_the_end(citation: Citation, pin: Pin, pagination: Pagination, index: SourceIndex) -> str:
    source, name = index.source, pagination.name
    if not source.whole or source.unread_sheets:
        return ""
    for label in (end for pair in pin.ranges for end in pair):
        page = pagination.read(label)
        extent = _extent(pagination, page.series, index)
        beyond = page.numbers and extent.last and page.numbers[0] > extent.last + extent.unnumbered
        if beyond and not _may_go_on(citation, name, extent, page.numbers[0], index):
            noun = PAGE if name == LINE else name
            last, pinned = (wording.pages([f"{each}{page.series}"], noun) for each in (extent.last, page.numbers[0]))
            return f"{source.path} ends at {last}: it has no {pinned}."
    return ""


def _may_go_on(citation: Citation, name: str, extent: _Extent, number: int, index: SourceIndex) -> bool:
    """Tells whether what is cited may have the page or paragraph, though this file shows no such number."""
    source = index.source
    if source.identity.kind is Kind.CASE:
        if name == PAGE and citation.authority and citation.authority.cites:
            return True  # the pin may be to a reporter whose pages the file does not show
        separate = any(each.part in (Part.CONCURRENCE, Part.DISSENT) for each in source.stretches)
        if not separate and any(map(_SEPARATE.search, citation.parentheticals)):
            return True  # many services give the court's opinion alone
        if name != PARAGRAPH and number == extent.last + 1:
            return True  # notes that are gathered at the end may have run onto one more page
    elif _VOLUME.search(source.text, 0, _HEADING):
        return True
    if name == PARAGRAPH:
        # The reader may have lost count of the paragraphs before their end.
        following = re.compile(rf"(?m)^\W{{0,3}}(?:{number}|{extent.last + 1})\b|¶ ?{number}\b")
        return bool(following.search(source.text, extent.tail))
    return not index.stretch(extent.tail).sheet and index.flow(extent.tail).end - extent.tail > _LONGEST_PAGE


def _extent(pagination: Pagination, series: str, index: SourceIndex) -> _Extent:
    """Returns how far a series of labels runs. It is kept with the index, since every pin asks."""
    kept = index.searches.get((_Extent, pagination, series))
    if isinstance(kept, _Extent):
        return kept
    stretches = index.source.stretches
    last = lines = tail = sheet = 0
    for stretch in stretches:
        label = pagination.label(stretch)
        page = ends(label)[1] if label else None
        if page and page.numbers and page.series == series:
            lines, sheet = max(lines, *page.numbers[1:2], 0), max(sheet, stretch.sheet)
            if page.numbers[0] > last:
                last, tail = page.numbers[0], stretch.span.start
    unnumbered = 0 if pagination.name == PARAGRAPH else max(stretch.sheet for stretch in stretches) - sheet
    index.searches[_Extent, pagination, series] = found = _Extent(last, lines, tail, unnumbered)
    return found
