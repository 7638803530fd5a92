"""Finds the text of a source that a citation's pin points at."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from engine.model.pack import Citation, Pin
from engine.model.results import PinResult
from engine.model.source import PAGE, SECTION, UNSURE, Part, Stretch
from engine.quotes.index import SourceIndex
from engine.quotes.pagination import Pagination, ends, page_number
from engine.quotes.pins import check_stretches

_TEXT_TOO = re.compile(r"&|\band\b")


class CitedPlace(Struct, frozen=True):
    """Holds what a pin covers. It is empty if there is no pin, or the file does not show the pin's pagination."""

    stretches: tuple[Stretch, ...] = ()
    """In the order of the pin's ranges."""
    pagination: str = ""
    absent: tuple[Pin, ...] = ()
    """The pins whose pagination the file shows, and whose page, line or paragraph it lacks."""


def cited_place(citation: Citation, index: SourceIndex, parts: Collection[Part] = (Part.COURT,)) -> CitedPlace:
    """Returns the stretches under the first pin that the file can show. `parts` chooses in a slip opinion."""
    found, absent = CitedPlace(), []
    for pin in citation.pins:
        shown = list(filter(None, (index.pagination(name, citation) for name in pin.paginations)))
        if not shown:
            continue
        places = ((pagination, _covered(citation, pin, pagination, index, parts)) for pagination in shown)
        pagination, stretches = next((place for place in places if place[1]), (shown[0], ()))
        if not found.stretches:
            found = CitedPlace(stretches, pagination.name)
        labels = (end for pair in pin.ranges for end in pair)
        if pagination.name != SECTION and not (stretches and all(map(pagination.has, labels))):
            absent.append(pin)
    return CitedPlace(found.stretches, found.pagination, tuple(absent))


def _covered(
    citation: Citation, pin: Pin, pagination: Pagination, index: SourceIndex, parts: Collection[Part]
) -> tuple[Stretch, ...]:
    name = pagination.name
    covered: dict[int, Stretch] = {}
    for pair in pin.ranges:
        one = replace(pin, paginations=(name,), ranges=(pair,), notes=())
        named = (stretch for stretch in _near(pair, pagination, index) if _named(pin, stretch))
        checks = [(stretch, check_stretches(citation, one, [stretch], index)) for stretch in named]
        sure = [stretch for stretch, check in checks if check.result is PinResult.CONFIRMED]
        # A label that may be any of several pages, or a section whose subsections the file does not number.
        possible = [stretch for stretch, check in checks if check.pages and check.result is PinResult.UNCHECKED]
        if name != SECTION and not pagination.has(pair[0]):
            possible = []
        covered |= {stretch.span.start: stretch for stretch in sure or possible}
    stretches = list(covered.values())
    if pin.notes and not pin.ranges:
        stretches = [stretch for stretch in index.source.stretches if _named(pin, stretch)]
    if name == PAGE:  # a slip opinion's parts each start at page 1
        stretches = [stretch for stretch in stretches if stretch.part in (*parts, Part.UNCERTAIN)] or stretches
    return tuple(stretches)


def _near(pair: tuple[str, str], pagination: Pagination, index: SourceIndex) -> Sequence[Stretch]:
    """Returns the stretches that may lie in a range, so that a transcript's every line is not tried for every pin."""
    stretches = index.source.stretches
    first, last = (page_number(end).numbers for end in pair)
    if pagination.name == SECTION or not (first and last):
        return stretches
    by_page = index.searches.get(pagination)
    if not isinstance(by_page, dict):
        by_page = index.searches[pagination] = _by_page(pagination, stretches)
    spanned = (each for (low, high), each in by_page.items() if low <= last[0] and first[0] <= high)
    return [stretches[at] for at in sorted(chain.from_iterable(spanned))]


def _by_page(pagination: Pagination, stretches: Sequence[Stretch]) -> dict[tuple[float, float], list[int]]:
    """Returns the stretches' indexes by the first and last page that each may be on. Lines are set aside."""
    by_label: dict[str, list[int]] = defaultdict(list)
    for at, stretch in enumerate(stretches):
        if label := pagination.label(stretch):
            by_label[label if UNSURE in label else label.partition(":")[0]].append(at)
    by_page: dict[tuple[float, float], list[int]] = defaultdict(list)
    for label, indexes in by_label.items():
        low, high = (page.numbers for page in ends(label))
        by_page[(low[0], high[0]) if low and high else (0, math.inf)] += indexes
    return by_page


def _named(pin: Pin, stretch: Stretch) -> bool:
    """Tells whether a pin means the text or the note that a stretch is in."""
    if stretch.note in pin.notes:
        return True
    if pin.notes:
        return stretch.note is None and bool(_TEXT_TOO.search(pin.text))
    return not stretch.gathered
