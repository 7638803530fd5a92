"""Compares a pin cite with the pages that the words stand on."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.model.identity import Kind
from engine.model.pack import Citation, Pin
from engine.model.results import PinResult
from engine.model.source import LINE, PAGE, PARAGRAPH, SECTION, Stretch
from engine.quotes.index import SourceIndex
from engine.quotes.locate import Match
from engine.quotes.pagination import PageNumber, Pagination, ends, page_number, roman

_NO_SLIP_PAGE = 150
"""A pin this far past the words in a slip opinion is a reporter's page."""
_NOTE_RUNS_ON = 3
"""Pages past its mark that a long note may reach."""
_NOTE = "note"
"""The last level of the label on a statutory note, which is no part of the section that it follows."""
_UNNAMED = {Kind.STATUTE: [SECTION, PAGE], Kind.SECONDARY: [PAGE, SECTION, PARAGRAPH]}
"""The paginations in which an authority with no volume is usually cited."""


class PinCheck(Struct, frozen=True):
    """Says whether a pin covers some words, and where they stand."""

    result: PinResult
    pages: tuple[str, ...] = ()
    pagination: str = ""
    pin: Pin | None = None
    note: str | None = None
    """The note that the words stand in."""
    unchecked: tuple[Pin, ...] = ()
    """Parallel pins whose pagination the file does not show."""

    @property
    def distance(self) -> int:
        """Returns how many pages lie between the words and a pin that misses them."""
        if self.result is not PinResult.MISMATCH or not (self.pin and self.pages):
            return 0
        pinned = [number for pair in self.pin.ranges for label in pair for number in page_number(label).numbers[:1]]
        return min((abs(a - b) for a in pinned for b in ends(self.pages[0])[0].numbers[:1]), default=0)


def check_pin(citation: Citation, match: Match) -> PinCheck:
    """Returns the worst that can be said of a citation's pins, one for each parallel reporter."""
    index = match.index
    stretches = [stretch for span in match.spans for stretch in index.stretches(span)]
    note = stretches[0].note
    if not citation.pins:
        pages, name = place(citation, index, stretches)
        return PinCheck(PinResult.MISSING, pages, name, note=note)
    checks = [check_stretches(citation, pin, stretches, index) for pin in citation.pins]
    order = [PinResult.MISMATCH, PinResult.CONFIRMED, PinResult.UNCHECKED]
    worst = min(checks, key=lambda check: (order.index(check.result), not check.pages))
    others = tuple(c.pin for c in checks if c.pin and c is not worst and c.result is PinResult.UNCHECKED)
    return PinCheck(worst.result, worst.pages, worst.pagination, worst.pin, note, others)


def place(citation: Citation, index: SourceIndex, stretches: Sequence[Stretch]) -> tuple[tuple[str, ...], str]:
    """Returns the labels of some stretches, and their pagination, which is the one that the citation would use."""
    names = [name for pin in citation.pins for name in pin.paginations]
    if authority := citation.authority:
        cited = [cite.pagination for cite in authority.cites]
        names += [*cited, PARAGRAPH] if cited else _UNNAMED.get(authority.kind, [LINE, PARAGRAPH, PAGE])
    shown = filter(None, (index.pagination(name, citation) for name in names))
    return next(((labels, each.name) for each in shown if (labels := _labels(each, stretches))), ((), ""))


def pinned_pagination(citation: Citation, index: SourceIndex) -> tuple[Pin, Pagination] | None:
    """Returns the first pin to a page, line or paragraph of a kind that the file shows."""
    shown = (
        (pin, pagination)
        for pin in citation.pins
        for name in pin.paginations
        if name != SECTION and pin.ranges and (pagination := index.pagination(name, citation))
    )
    return next(shown, None)


def absent_pages(citation: Citation, index: SourceIndex) -> list[str]:
    """Returns the ends of a pin that the file lacks, if it shows the pin's pagination."""
    if not (pinned := pinned_pagination(citation, index)):
        return []
    pin, pagination = pinned
    return [label for label in dict.fromkeys(end for pair in pin.ranges for end in pair) if not pagination.has(label)]


def pinned_page_absent(citation: Citation, index: SourceIndex) -> bool:
    """Tells whether the file shows the pin's pagination and lacks a pinned page, as an excerpt does."""
    return bool(absent_pages(citation, index))


def on_pin(citation: Citation, index: SourceIndex, stretch: Stretch) -> bool:
    """Tells whether a stretch is, or may be, on a page that the citation pins."""
    checks = (check_stretches(citation, pin, [stretch], index) for pin in citation.pins)
    return any(check.pages and check.result is not PinResult.MISMATCH for check in checks)


def _labels(pagination: Pagination, stretches: Sequence[Stretch]) -> tuple[str, ...]:
    """Returns the labels in order and without repeats, or none unless every stretch has one."""
    labels = [pagination.label(stretch) for stretch in stretches]
    return tuple(dict.fromkeys(filter(None, labels))) if all(labels) else ()


def _number_lost(pin: Pin, own: Stretch, index: SourceIndex) -> bool:
    """Tells whether the cited note may have lost its number, and so run on under the one before it."""
    if not (own.note and own.note.isdecimal() and pin.notes) or own.note in pin.notes:
        return False
    read = {int(s.note) for s in index.source.stretches if s.note and s.note.isdecimal() and s.opinion == own.opinion}
    unread = [int(cited) for cited in pin.notes if cited.isdecimal() and int(cited) not in read]
    return any(0 < cited - int(own.note) <= 3 and (index.scanned or cited < max(read)) for cited in unread)


def check_stretches(citation: Citation, pin: Pin, stretches: Sequence[Stretch], index: SourceIndex) -> PinCheck:
    """Returns whether one pin covers some stretches, in the pagination that is kindest to it."""
    note = stretches[0].note
    if _number_lost(pin, stretches[0], index):
        by_page = check_stretches(citation, pin, [replace(stretch, note="") for stretch in stretches], index)
        return by_page if by_page.result is PinResult.MISMATCH else replace(by_page, result=PinResult.UNCHECKED)
    if not pin.ranges:  # a bare note number
        same = PinResult.CONFIRMED if note in pin.notes else PinResult.MISMATCH
        return PinCheck(same if note else PinResult.UNCHECKED, pin=pin)
    checks = [
        PinCheck(_covers(pin, labels, pagination, stretches[0], index), labels, name, pin)
        for name in pin.paginations
        if (pagination := index.pagination(name, citation)) and (labels := _labels(pagination, stretches))
    ]
    order = [PinResult.CONFIRMED, PinResult.UNCHECKED, PinResult.MISMATCH]
    return min(checks, key=lambda check: order.index(check.result), default=PinCheck(PinResult.UNCHECKED, pin=pin))


def _covers(pin: Pin, labels: Sequence[str], pagination: Pagination, first: Stretch, index: SourceIndex) -> PinResult:
    if pin.notes and first.note and first.note[0].isdigit() and first.note not in pin.notes:
        return PinResult.MISMATCH
    if pagination.name == SECTION:
        return _covers_sections(pin, labels, pagination)
    ranges = [_range(pagination, *pair) for pair in pin.ranges]
    found = [ends(label) for label in labels]
    if not all(page.numbers for pair in (*ranges, *found) for page in pair):
        return PinResult.CONFIRMED if {*labels} <= {end for pair in pin.ranges for end in pair} else PinResult.UNCHECKED
    slip = pagination.name == PAGE and index.source.identity.kind is Kind.CASE
    if slip and min(start.numbers[0] for start, _ in ranges) > found[0][0].numbers[0] + _NO_SLIP_PAGE:
        return PinResult.UNCHECKED
    result = PinResult.CONFIRMED
    for low, high in found:
        numbers = [(start.numbers, end.numbers) for start, end in ranges if end.series == low.series]
        if any(start <= low.numbers and high.numbers[: len(end)] <= end for start, end in numbers):
            continue
        reach = high.numbers
        if first.gathered:
            reach = (reach[0] + (_NOTE_RUNS_ON if first.note in pin.notes else 0),)
        if not any(start <= reach and low.numbers[: len(end)] <= end for start, end in numbers):
            # The pinned page may be among those that were not read, and have the words too.
            unread = index.source.unread_sheets and not all(pagination.has(start) for start, _ in pin.ranges)
            return PinResult.UNCHECKED if unread else PinResult.MISMATCH
        result = PinResult.UNCHECKED
    return result


def _range(pagination: Pagination, first: str, last: str) -> tuple[PageNumber, PageNumber]:
    """Returns the ends of a pin's range. In `19–20a` the letter is written once for both."""
    start, end = pagination.read(first), pagination.read(last)
    series = start.series or end.series
    return PageNumber(series, start.numbers), PageNumber(series, end.numbers)


def _covers_sections(pin: Pin, labels: Sequence[str], pagination: Pagination) -> PinResult:
    """Compares sections. `12` covers `12(b)`, and `12(b)` covers the words of `12` that lead into it.

    Words under `12` alone may or may not be in `12(b)`: the file does not say.
    """
    ranges = [(_levels(start), _levels(end)) for start, end in pin.ranges]
    outside = [levels for levels in map(_levels, labels) if not any(_within(levels, *pair) for pair in ranges)]
    for levels in outside:
        below = [start for start, _ in ranges if start[: len(levels)] == levels]
        if not below:
            return PinResult.MISMATCH
        if all(_NOTE in start for start in below) and any(_NOTE in _levels(label) for label in pagination.labels):
            return PinResult.MISMATCH
    return PinResult.CONFIRMED if len(outside) < len(labels) else PinResult.UNCHECKED


def _within(levels: tuple[str, ...], start: tuple[str, ...], end: tuple[str, ...]) -> bool:
    if (_NOTE in levels) != (_NOTE in end):
        return False
    if start == end:
        return levels[: len(end)] == end
    numerals = {at for at, pair in enumerate(zip(start, end, strict=False)) if all(map(roman, pair))}

    def order(section: tuple[str, ...]) -> list[list[str]]:
        values = (str(roman(level) or level) if at in numerals else level for at, level in enumerate(section))
        return [[part.rjust(8) for part in re.findall(r"\d+|[^\d-]+", value)] for value in values]

    return order(start) <= order(levels) and order(levels[: len(end)]) <= order(end)


def _levels(section: str) -> tuple[str, ...]:
    """Returns the levels of a section's label. A hyphen parts none: `2000e-5` is not within `2000e`."""
    return tuple(re.findall(r"[^\s.,()\[\]]+", re.sub("[‐‑–]", "-", section)))
