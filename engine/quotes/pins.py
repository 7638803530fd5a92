"""Compares a pin cite with the pages that the words stand on."""

import dataclasses
import re
from collections.abc import Sequence

from msgspec.structs import replace

from engine.model.identity import Kind
from engine.model.pack import Citation, Pin
from engine.model.results import PinResult
from engine.model.source import LINE, PAGE, PARAGRAPH, SECTION, UNSURE, Stretch
from engine.quotes.index import SourceIndex
from engine.quotes.locate import Match

_NO_SLIP_PAGE = 150
"""A pin this far past the words in a slip opinion is a reporter's page."""
_NOTE_RUNS_ON = 3
"""Pages past its mark that a long note may reach."""


@dataclasses.dataclass(frozen=True, slots=True)
class PinCheck:
    result: PinResult
    pages: tuple[str, ...] = ()
    pagination: str = ""
    pin: Pin | None = None
    note: str | None = None
    """The note that the words stand in."""
    unchecked: tuple[Pin, ...] = ()
    """Parallel pins whose pagination the file does not show."""


def check_pin(citation: Citation, match: Match) -> PinCheck:
    stretches = [stretch for span in match.spans for stretch in match.index.stretches(span)]
    note = stretches[0].note
    if not citation.pins:
        shown = [name for name in _usual_paginations(citation) if _labels(stretches, name)]
        return PinCheck(PinResult.MISSING, _labels(stretches, shown[0]) if shown else (), "".join(shown[:1]), note=note)
    checks = [_check(pin, stretches, match.index) for pin in citation.pins]
    order = [PinResult.MISMATCH, PinResult.CONFIRMED, PinResult.UNCHECKED]
    worst = min(checks, key=lambda check: (order.index(check.result), not check.pages))
    others = tuple(c.pin for c in checks if c.pin and c is not worst and c.result is PinResult.UNCHECKED)
    return PinCheck(worst.result, worst.pages, worst.pagination, worst.pin, note, others)


def pinned_page_absent(citation: Citation, index: SourceIndex) -> bool:
    """Whether the file shows the pin's pagination and lacks a pinned page, as an excerpt does."""
    for pin in citation.pins:
        for name in pin.paginations:
            if name in index.paginations and name != SECTION:
                labels = {s.labels[name] for s in index.source.stretches if name in s.labels}
                ends = [(_order(label.split(UNSURE)[0]), _order(label.split(UNSURE)[-1])) for label in labels]
                wanted = [_order(page) for pair in pin.ranges for page in pair]
                return not all(any(low[:1] <= page[:1] <= high[:1] for low, high in ends) for page in wanted)
    return False


def _usual_paginations(citation: Citation) -> list[str]:
    authority = citation.authority
    if authority is None:
        return []
    if authority.cites:
        return [*(cite.pagination for cite in authority.cites), PARAGRAPH]
    return [SECTION] if authority.kind is Kind.STATUTE else [LINE, PARAGRAPH, PAGE]


def _labels(stretches: Sequence[Stretch], pagination: str) -> tuple[str, ...]:
    """In order and without repeats; empty unless every stretch has one."""
    if not all(pagination in stretch.labels for stretch in stretches):
        return ()
    return tuple(dict.fromkeys(stretch.labels[pagination] for stretch in stretches))


def _number_lost(pin: Pin, own: Stretch, index: SourceIndex) -> bool:
    """Whether the cited note may have lost its number, and so run on under the one before it."""
    if not (own.note and own.note.isdecimal() and pin.notes) or own.note in pin.notes:
        return False
    read = {int(s.note) for s in index.source.stretches if s.note and s.note.isdecimal() and s.opinion == own.opinion}
    unread = [int(cited) for cited in pin.notes if cited.isdecimal() and int(cited) not in read]
    return any(0 < cited - int(own.note) <= 3 and (index.scanned or cited < max(read)) for cited in unread)


def _check(pin: Pin, stretches: Sequence[Stretch], index: SourceIndex) -> PinCheck:
    note = stretches[0].note
    if _number_lost(pin, stretches[0], index):
        by_page = _check(pin, [replace(stretch, note="") for stretch in stretches], index)
        return (
            by_page
            if by_page.result is PinResult.MISMATCH
            else dataclasses.replace(by_page, result=PinResult.UNCHECKED)
        )
    if not pin.ranges:  # a bare note number
        same = PinResult.CONFIRMED if note in pin.notes else PinResult.MISMATCH
        return PinCheck(same if note else PinResult.UNCHECKED, pin=pin)
    checks = [
        PinCheck(
            _covers(pin, labels, name, stretches[0], case=index.source.identity.kind is Kind.CASE), labels, name, pin
        )
        for name in pin.paginations
        if (labels := _labels(stretches, name))
    ]
    order = [PinResult.CONFIRMED, PinResult.UNCHECKED, PinResult.MISMATCH]
    return min(checks, key=lambda check: order.index(check.result), default=PinCheck(PinResult.UNCHECKED, pin=pin))


def _covers(pin: Pin, labels: Sequence[str], pagination: str, first: Stretch, *, case: bool) -> PinResult:
    if pin.notes and first.note and first.note.isdigit() and first.note not in pin.notes:
        return PinResult.MISMATCH
    if pagination == SECTION:
        return _covers_sections(pin, labels)
    pinned = min(_order(start) for start, _ in pin.ranges)
    if pagination == PAGE and case and pinned > (_order(labels[0])[0] + _NO_SLIP_PAGE,):
        return PinResult.UNCHECKED
    result = PinResult.CONFIRMED
    for label in labels:
        low, high = _order(label.split(UNSURE)[0]), _order(label.split(UNSURE)[-1])
        ranges = [(_order(start), _order(end)) for start, end in pin.ranges]
        if any(start <= low and high[: len(end)] <= end for start, end in ranges):
            continue
        if first.gathered and high:
            high = (high[0] + (_NOTE_RUNS_ON if first.note in pin.notes else 0),)
        if not any(start <= high and low[: len(end)] <= end for start, end in ranges):
            return PinResult.MISMATCH
        result = PinResult.UNCHECKED
    return result


def _covers_sections(pin: Pin, labels: Sequence[str]) -> PinResult:
    """`12` covers `12(b)`. Words under `12` alone may or may not be in `12(b)`: the file does not say."""
    ranges = [(_levels(start), _levels(end)) for start, end in pin.ranges]
    result = PinResult.CONFIRMED
    for levels in map(_levels, labels):
        if any(start <= levels and levels[: len(end)] <= end for start, end in ranges):
            continue
        if not any(start[: len(levels)] == levels for start, _ in ranges):
            return PinResult.MISMATCH
        result = PinResult.UNCHECKED
    return result


def _order(label: str) -> tuple[int, ...]:
    return tuple(int(number[:12]) for number in re.findall(r"\d+", label))


def _levels(section: str) -> tuple[str, ...]:
    return tuple(level.rjust(8) for level in re.findall(r"[^\s.()-]+", section))
