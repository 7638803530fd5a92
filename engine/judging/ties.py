"""Weighs what a source shows by how firmly the quotation belongs to its citation.

Doubt about the tie lowers the severity of a finding. It never changes the facts that are reported.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, lru_cache

from msgspec.structs import replace

from engine import wording
from engine.judging.verdict import against_source, blank
from engine.model.pack import Citation, Form, Pack, Quotation, Tie
from engine.model.results import Finding, PinResult, QuotationResult, Severity, Verdict
from engine.model.source import Source
from engine.quotes.index import SourceIndex
from engine.quotes.locate import Match, exact_matches, likely_sources
from engine.quotes.quotation import size
from engine.quotes.signs import strictly
from engine.text.words import keys

PHRASE = 3
"""Words in quotation marks that number this many or fewer stand in many places, and may be the writer's own."""
_WORDS_TO_A_SLIP = 8
"""A near miss with no more than one changed word in this many is plainly the passage that was quoted."""
_ASIDES = ("see also", "see generally", "cf", "but", "accord", "compare", "contra")
"""Signals that say that the authority is not the source of the sentence's words."""
_FIRM = (Tie.DIRECT, Tie.SENTENCE)
_ACCUSING = (Verdict.UNCONFIRMED, Verdict.DIFFERS)
_ON_CONTEXT = "omission-changes-sense"
_OTHER_SOURCE = "other-source"


class Weigher:
    """Gives each quotation of a pack its result."""

    def __init__(self, pack: Pack, index_of: Callable[[Source], SourceIndex]) -> None:
        self.pack = pack
        self.citations = {citation.id: citation for citation in pack.citations}
        self.indexes = {source.id: index_of(source) for source in pack.sources}
        # The rules ask only whether a citation is shared, and whether any who share it have emphasis.
        self.sharing: dict[str | None, list[Quotation]] = defaultdict(list)
        for quotation in sorted(pack.quotations, key=lambda quotation: not quotation.emphasis):
            if len(sharing := self.sharing[quotation.citation]) < 2:
                sharing.append(quotation)

    def judge(self, quotation: Quotation) -> QuotationResult | None:
        """Returns a quotation's result, or None for words that are the writer's own."""
        words = size(quotation.text)
        if quotation.term or not words:
            return None
        if quotation.citation is None:
            return self._unattributed(quotation) if words > PHRASE else None
        result = self._reading(quotation, self.citations[quotation.citation])
        if quotation.alternatives:
            result = self._alternative(quotation, result) or result
        if words <= PHRASE:
            return self._phrase(quotation, result)
        if quotation.tie is Tie.LOOSE and not (result.verdict is Verdict.CONFIRMED or _slip(result)):
            return self._unattributed(quotation)
        result = self._with_other_source(quotation, result)
        return _doubted(result) if result.findings and self._may_be_for_other_words(quotation, result) else result

    def _reading(self, quotation: Quotation, citation: Citation) -> QuotationResult:
        if citation.source is None:
            return blank(self.pack.brief, quotation, citation, wording.absent(citation))
        siblings = tuple([other for other in self.sharing[citation.id] if other is not quotation][:1])
        return against_source(self.pack.brief, quotation, citation, self.indexes[citation.source], siblings)

    def _alternative(self, quotation: Quotation, first: QuotationResult) -> QuotationResult | None:
        """Returns the reading under another citation that a reader could take for the quotation's, if it is better.

        A misquotation of the cited source, and a cited source that is missing, both leave a firm tie standing.
        """
        right = first.verdict is Verdict.CONFIRMED
        if right and first.pin is not PinResult.MISMATCH:
            return None
        cited, loose = self.citations[first.citation or ""], quotation.tie is Tie.LOOSE
        stands = _slip(first) or (not loose and first.verdict in (Verdict.DIFFERS, Verdict.SOURCE_UNAVAILABLE))
        # An Id. names one authority, and a pin that directly follows the words was written for them.
        named = quotation.tie is Tie.DIRECT and (right or cited.form is Form.ID)
        others = [self.citations[other] for other in quotation.alternatives]
        if stands or named:
            others = [other for other in others if other.source == cited.source and quotation.tie is not Tie.DIRECT]
        readings = [self._reading(quotation, other) for other in others if other.source]
        confirmed = [reading for reading in readings if reading.verdict is Verdict.CONFIRMED]
        pinned = [reading for reading in confirmed if reading.pin is PinResult.CONFIRMED]
        better = pinned if right or stands else pinned or confirmed or [r for r in readings if _slip(r)]
        if not better:
            return None
        other = self.citations[better[0].citation or ""]
        strung = other.place.start > quotation.place.start and better[0].pin is not PinResult.MISSING
        if right or strung or other.source == cited.source or quotation.tie not in _FIRM:
            return better[0]
        finding = Finding(_OTHER_SOURCE, Severity.WARNING, wording.not_in_the_cited(first.cited_as))
        return replace(better[0], findings=(*better[0].findings, finding))

    def _phrase(self, quotation: Quotation, result: QuotationResult) -> QuotationResult | None:
        """Returns the result for a few words, unless nothing shows that they are a quotation from this source."""
        at_the_pin = result.verdict is Verdict.CONFIRMED and result.pin is PinResult.CONFIRMED
        if quotation.tie not in _FIRM:
            return result if at_the_pin else None
        if quotation.tie is Tie.DIRECT or at_the_pin:
            return _doubted(result) if self._may_be_for_other_words(quotation, result) else result
        if result.verdict in _ACCUSING and (echoed := self._echoed(quotation)):
            empty = blank(self.pack.brief, quotation, None)
            return replace(empty, verdict=Verdict.UNATTRIBUTED, explanation=wording.echoes(echoed, result.cited_as))
        # What surrounds one of the many places of so few words proves nothing.
        return _doubted(replace(result, findings=tuple(f for f in result.findings if f.rule != _ON_CONTEXT)))

    def _echoed(self, quotation: Quotation) -> Citation | None:
        """Returns another authority's citation, if the brief quotes a phrase's words from that one."""
        own = self.citations[quotation.citation or ""].authority
        phrase = _spaced(quotation.text)
        if not 0 < len(phrase.split()) <= PHRASE:  # brackets may add words that `size` does not count
            return None
        others = (citation for words, citation in self._firmly_quoted if phrase in words)
        return next((citation for citation in others if citation.authority != own), None)

    @cached_property
    def _firmly_quoted(self) -> list[tuple[str, Citation]]:
        """Returns the words of each quotation that surely comes from its citation, with that citation."""
        quoted = ((each, _spaced(each.text)) for each in self.pack.quotations)
        return [
            (words, self.citations[each.citation])
            for each, words in quoted
            if each.citation and (each.tie is Tie.DIRECT or words.count(" ") > PHRASE + 1)
        ]

    def _may_be_for_other_words(self, quotation: Quotation, result: QuotationResult) -> bool:
        if quotation.tie is not Tie.SENTENCE:
            return quotation.tie not in _FIRM
        if _slip(result) and result.pin is not PinResult.MISMATCH:
            return False  # the passage itself shows that the citation is for these words
        if any(finding.rule == _OTHER_SOURCE for finding in result.findings):
            return True
        citation = self.citations[result.citation or ""]
        rivals = (self.citations[other] for other in quotation.alternatives)
        return citation.signal.startswith(_ASIDES) or any(rival.source is None for rival in rivals)

    def _unattributed(self, quotation: Quotation) -> QuotationResult:
        found = self._elsewhere(quotation, None)
        result = blank(self.pack.brief, quotation, None)
        return replace(result, verdict=Verdict.UNATTRIBUTED, explanation=wording.found_in(found) if found else "")

    def _with_other_source(self, quotation: Quotation, result: QuotationResult) -> QuotationResult:
        """Returns the result with the other source that has the very words, if the cited one lacks them."""
        if result.verdict not in _ACCUSING:
            return result
        citation = self.citations[result.citation or ""]
        if not (found := self._elsewhere(quotation, citation.source)):
            return result
        finding = Finding(_OTHER_SOURCE, Severity.WARNING, f"{wording.found_in(found)} Check the citation.")
        if result.verdict is Verdict.DIFFERS and not (_slip(result) and result.pin is not PinResult.MISMATCH):
            source = self.indexes[citation.source or ""].source
            absent = Finding("quote-unconfirmed", result.findings[0].severity, wording.not_found(source))
            empty = blank(self.pack.brief, quotation, citation)
            return replace(empty, verdict=Verdict.UNCONFIRMED, source=source.path, findings=(absent, finding))
        return replace(result, findings=(*result.findings, finding), nearest=None)

    def _elsewhere(self, quotation: Quotation, cited: str | None) -> Match | None:
        others = likely_sources((index for name, index in self.indexes.items() if name != cited), quotation.text)
        matches = (match for index in others for match in exact_matches(index, quotation.text))
        plain = (match for match in matches if not match.index.suspect(match.span))
        return next((match for match in plain if strictly(match, quotation).exact), None)


@lru_cache(maxsize=1 << 14)
def _spaced(text: str) -> str:
    """Returns the keys of a text's words, each between spaces."""
    return f" {' '.join(keys(text))} "


def _slip(result: QuotationResult) -> bool:
    """Tells whether a quotation is plainly its source's passage, with a word or two changed."""
    if result.verdict is not Verdict.DIFFERS:
        return False
    changed = sum(max(1, size(difference.brief)) for difference in result.differences)
    return changed * _WORDS_TO_A_SLIP <= size(result.text) + 2


def _doubted(result: QuotationResult) -> QuotationResult:
    """Returns the result with its errors as warnings, and the reason."""
    if all(finding.severity is not Severity.ERROR for finding in result.findings):
        return result
    findings = [replace(f, severity=Severity.WARNING) if f.severity is Severity.ERROR else f for f in result.findings]
    return replace(result, findings=(*findings, Finding("tie-doubtful", Severity.NOTE, wording.FOR_OTHER_WORDS)))
