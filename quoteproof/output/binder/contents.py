"""Decides what a binder holds: a tab for each cited source, and the place in it of each citation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.model.identity import Kind
from engine.model.pack import Citation, Pack, Quotation
from engine.model.results import PinResult, QuotationResult, Results
from engine.model.source import LINE, PARAGRAPH, SECTION, Part, Source, Stretch
from engine.model.values import Span
from engine.quotes.cited_place import cited_place
from engine.quotes.index import SourceIndex
from engine.rules.voice import cited_parts
from quoteproof.output.marks import Emphasis, MarkedSpan

PINNED = Emphasis.CONTEXT
"""Marks what a pin names, where that is less than a page."""
_PASSAGES = (LINE, PARAGRAPH, SECTION)


class Destination(NamedTuple):
    """Where a citation leads in its source."""

    offset: int
    """Into the source's text."""
    label: str
    """As in "at 57"; empty for a citation with no pin."""


@dataclass(slots=True)
class Tab:
    """One source's share of the binder."""

    title: str
    kind: Kind
    index: SourceIndex
    kept: list[Span] = field(default_factory=list)
    """The text whose pages go in."""
    marks: list[MarkedSpan] = field(default_factory=list)
    destinations: dict[str, Destination] = field(default_factory=dict)
    """By citation."""
    unshown: list[str] = field(default_factory=list)
    """The pins whose pages the file does not show."""

    @property
    def source(self) -> Source:
        return self.index.source


def tabs(pack: Pack, results: Results) -> list[Tab]:
    """Returns a tab for each readable source that is cited, in the order of a table of authorities."""
    sources = {source.id: source for source in pack.sources if source.text}
    quoted: dict[str | None, list[QuotationResult]] = defaultdict(list)
    for quotation in results.quotations:
        quoted[quotation.citation].append(quotation)
    found: dict[str, Tab] = {}
    for citation in pack.citations:
        if citation.authority and citation.source in sources:
            if citation.source not in found:
                index = SourceIndex(sources[citation.source])
                found[citation.source] = Tab(
                    str(citation.authority), citation.authority.kind, index, [_opening(index.source).span]
                )
            _add(found[citation.source], citation, quoted[citation.id])
    kinds = list(Kind)
    return sorted(found.values(), key=lambda tab: (kinds.index(tab.kind), tab.title.casefold()))


def _opening(source: Source) -> Stretch:
    """Returns the stretch whose page shows what the source is."""
    return source.stretches[0]


def _add(tab: Tab, citation: Citation, quotations: Sequence[QuotationResult]) -> None:
    parts = cited_parts(Quotation("", "", citation.place), citation) or {Part.COURT}
    place = cited_place(citation, tab.index, parts)
    located = [q for q in quotations if q.evidence and q.evidence.source_id == tab.source.id]
    spans = [span for quotation in located if quotation.evidence for span in quotation.evidence.spans]
    tab.kept += [*(stretch.span for stretch in place.stretches), *spans]
    tab.marks += [MarkedSpan(span, Emphasis.QUOTED) for span in spans]
    if place.pagination in _PASSAGES or any(pin.notes for pin in citation.pins):
        tab.marks[:0] = [MarkedSpan(stretch.span, PINNED) for stretch in place.stretches]
    if place.stretches:
        first = place.stretches[0]
        at_pin = [span for span in spans if first.span.start <= span.start < first.span.end]
        pin = next((pin for pin in citation.pins if place.pagination in pin.paginations), citation.pins[0])
        tab.destinations[citation.id] = Destination((at_pin[0] if at_pin else first.span).start, f"at {pin.text}")
    elif not citation.pins:
        tab.destinations[citation.id] = Destination(_opening(tab.source).span.start, "")
    elif spans and all(quotation.pin is PinResult.UNCHECKED for quotation in located):
        tab.destinations[citation.id] = Destination(spans[0].start, f"the words cited to {citation.pins[0].text}")
    else:
        tab.unshown.append(citation.pins[0].text)
