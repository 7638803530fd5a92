"""Judges a pack: a verdict, a pin result and findings for every quotation."""

from collections import defaultdict
from collections.abc import Callable

from msgspec.structs import replace

from engine import ENGINE_VERSION, wording
from engine.judging.verdict import against_source, blank
from engine.model.pack import Citation, Pack, Quotation, Tie
from engine.model.results import (
    CitationResult,
    Finding,
    MissingSource,
    Notice,
    PinResult,
    QuotationResult,
    Results,
    Severity,
    SourceResult,
    Term,
    Verdict,
)
from engine.model.source import Source
from engine.quotes.index import SourceIndex
from engine.quotes.locate import Match, exact_matches
from engine.quotes.quotation import size

PHRASE = 3
"""Words in quotation marks that number this many or fewer may be the writer's own."""
_CLOSE_ENOUGH_UNCITED = 8
"""Words that a quotation needs before a near miss in a merely nearby source is shown as a difference."""


def judge(pack: Pack, index_of: Callable[[Source], SourceIndex] = SourceIndex) -> Results:
    """The results for a pack. A caller that keeps its indexes, through `index_of`, saves repeated searches."""
    judging = _Judge(pack, index_of)
    judged = [(quotation, judging.judge(quotation)) for quotation in pack.quotations]
    quotations = tuple(result for _, result in judged if result)
    quoted: dict[str | None, list[str]] = defaultdict(list)
    missing: dict[str, list[str]] = defaultdict(list)
    for result in quotations:
        quoted[result.citation].append(result.id)
        citation = judging.citations.get(result.citation or "")
        if result.verdict is Verdict.SOURCE_UNAVAILABLE and citation and citation.authority and not citation.source:
            missing[str(citation.authority)].append(result.id)
    paths = {source.id: source.path for source in pack.sources}
    unclosed = Finding("unclosed-quotation", Severity.WARNING, wording.UNCLOSED)
    return Results(
        engine=ENGINE_VERSION,
        disclaimer=wording.DISCLAIMER,
        brief=pack.brief.name,
        brief_sha256=pack.brief.sha256,
        sources=tuple(
            SourceResult(s.id, s.path, s.sha256, s.identity, s.reading, s.problem, s.unread_sheets)
            for s in pack.sources
        ),
        citations=tuple(
            CitationResult(
                c.id,
                c.text,
                c.place,
                c.form,
                c.authority,
                paths.get(c.source or ""),
                tuple(quoted[c.id]),
                c.source_status,
            )
            for c in pack.citations
        ),
        quotations=quotations,
        files=pack.files,
        notices=tuple(Notice(mark.text, mark.place, unclosed) for mark in pack.unclosed),
        terms=tuple(Term(quotation.text, quotation.place) for quotation, result in judged if not result),
        missing_sources=tuple(
            MissingSource(name, tuple(ids)) for name, ids in sorted(missing.items(), key=lambda item: -len(item[1]))
        ),
    )


class _Judge:
    """Decides which citation a quotation answers to, and what to say when its source does not have it."""

    def __init__(self, pack: Pack, index_of: Callable[[Source], SourceIndex]) -> None:
        self.pack = pack
        self.citations = {citation.id: citation for citation in pack.citations}
        self.indexes = {source.id: index_of(source) for source in pack.sources}
        self.sharing: dict[str | None, list[Quotation]] = defaultdict(list)
        for quotation in pack.quotations:
            self.sharing[quotation.citation].append(quotation)

    def judge(self, quotation: Quotation) -> QuotationResult | None:
        """None for words that are the writer's own."""
        words = size(quotation.text)
        if quotation.term or not words:
            return None
        if quotation.citation is None:
            return self._unattributed(quotation) if words > PHRASE else None
        citation = self.citations[quotation.citation]
        result = self._reading(quotation, citation)
        if result.verdict is not Verdict.CONFIRMED or result.pin is PinResult.MISMATCH:
            result = self._better_reading(quotation, result) or result
        if words <= PHRASE and result.pin is not PinResult.CONFIRMED and quotation.tie is not Tie.DIRECT:
            # So few words stand in many places, and what surrounds the one that we chose proves nothing.
            result = replace(result, findings=tuple(f for f in result.findings if f.severity is not Severity.WARNING))
        if quotation.tie is Tie.LOOSE:
            return self._loosely(quotation, result) if words > PHRASE else None
        if words <= PHRASE and (quotation.tie is Tie.SENTENCE or citation.signal):
            # The sentence's citation need not be for these few words, so it cannot count against them.
            if result.verdict in (Verdict.UNCONFIRMED, Verdict.DIFFERS):
                return self._unattributed(quotation) if words > 2 else None
            return _without_pin(result)
        if result.verdict is Verdict.UNCONFIRMED:
            return self._unconfirmed(quotation, citation, result)
        return result

    def _reading(self, quotation: Quotation, citation: Citation) -> QuotationResult:
        result = blank(self.pack.brief, quotation, citation)
        if citation.source is None:
            return replace(result, explanation=wording.absent(citation))
        siblings = tuple(other for other in self.sharing[citation.id] if other is not quotation)
        return against_source(result, quotation, citation, self.indexes[citation.source], siblings)

    def _better_reading(self, quotation: Quotation, first: QuotationResult) -> QuotationResult | None:
        """Another citation that the quotation may belong to, if its source has the very words."""
        if quotation.tie is Tie.DIRECT and first.verdict in (Verdict.DIFFERS, Verdict.SOURCE_UNAVAILABLE):
            return None
        readings = [self._reading(quotation, self.citations[other]) for other in quotation.alternatives]
        for reading in readings:
            pinned = reading.pin is PinResult.CONFIRMED
            if reading.verdict is Verdict.CONFIRMED and (pinned or first.verdict is not Verdict.CONFIRMED):
                return _without_pin(reading) if quotation.tie is not Tie.DIRECT else reading
        if first.verdict is Verdict.UNCONFIRMED and quotation.tie is Tie.SENTENCE:
            return next((r for r in readings if r.verdict in (Verdict.DIFFERS, Verdict.SOURCE_UNAVAILABLE)), None)
        return None

    def _loosely(self, quotation: Quotation, result: QuotationResult) -> QuotationResult:
        near_miss = result.verdict is Verdict.DIFFERS and len(result.differences) <= 2
        if result.verdict is Verdict.CONFIRMED or (near_miss and size(quotation.text) >= _CLOSE_ENOUGH_UNCITED):
            return _without_pin(result)
        return self._unattributed(quotation)

    def _unattributed(self, quotation: Quotation) -> QuotationResult:
        found = self._elsewhere(quotation, None)
        result = blank(self.pack.brief, quotation, None)
        return replace(result, verdict=Verdict.UNATTRIBUTED, explanation=wording.found_in(found) if found else "")

    def _unconfirmed(self, quotation: Quotation, citation: Citation, result: QuotationResult) -> QuotationResult:
        found = self._elsewhere(quotation, citation.source)
        if found is None:
            return result
        finding = Finding("other-source", Severity.WARNING, f"{wording.found_in(found)} Check the citation.")
        return replace(result, findings=(*result.findings, finding))

    def _elsewhere(self, quotation: Quotation, cited: str | None) -> Match | None:
        if size(quotation.text) <= PHRASE:
            return None
        others = (index for name, index in self.indexes.items() if name != cited)
        return next((match for index in others for match in exact_matches(index, quotation.text)), None)


def _without_pin(result: QuotationResult) -> QuotationResult:
    """A pin that may have been written for other words is not held against these."""
    if result.pin is not PinResult.MISMATCH:
        return result
    findings = tuple(finding for finding in result.findings if finding.rule != "pin-mismatch")
    return replace(result, pin=PinResult.MISSING, findings=findings)
