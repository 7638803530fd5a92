"""Judges a pack: a verdict, a pin result and findings for every quotation."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce

from msgspec.structs import replace

from engine import ENGINE_VERSION, wording
from engine.judging.ties import Weigher
from engine.model.pack import Citation, Pack, Unclosed
from engine.model.results import (
    CitationResult,
    Correction,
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
from engine.quotes.corrections import corrected_citation
from engine.quotes.index import SourceIndex
from engine.text.words import QUOTE_MARKS


def judge(pack: Pack, index_of: Callable[[Source], SourceIndex] = SourceIndex) -> Results:
    """Returns the results for a pack. A caller that keeps its indexes, through `index_of`, saves repeated searches."""
    weigher = Weigher(pack, index_of)
    return results_of(pack, {quotation.id: weigher.judge(quotation) for quotation in pack.quotations})


def results_of(pack: Pack, weighed: Mapping[str, QuotationResult | None]) -> Results:
    """Returns the results for a pack, given what a `Weigher` made of each quotation, in any order."""
    judged = [(quotation, weighed[quotation.id]) for quotation in pack.quotations]
    citations = {citation.id: citation for citation in pack.citations}
    results = {result.id: result for _, result in judged if result}
    quoted: dict[str | None, list[str]] = defaultdict(list)
    missing: dict[str, list[str]] = defaultdict(list)
    for result in results.values():
        quoted[result.citation].append(result.id)
        citation = citations.get(result.citation or "")
        if result.verdict is Verdict.SOURCE_UNAVAILABLE and citation and citation.authority and not citation.source:
            missing[str(citation.authority)].append(result.id)
    for cited in {result.citation for result in results.values() if result.pin is PinResult.MISMATCH}:
        sharing = [results[each] for each in quoted[cited]]
        results |= {result.id: result for result in _with_pins_corrected(sharing, citations[cited or ""])}
    paths = {source.id: source.path for source in pack.sources}
    return Results(
        engine=ENGINE_VERSION,
        disclaimer=wording.DISCLAIMER,
        brief=pack.brief.name,
        brief_sha256=pack.brief.sha256,
        sources=tuple(
            SourceResult(s.id, s.path, s.sha256, s.identity, s.reading, s.problem, _unreadable(s)) for s in pack.sources
        ),
        citations=tuple(
            CitationResult(
                c.id,
                c.text,
                c.place,
                c.form,
                c.authority,
                paths.get(c.source or ""),
                tuple(quoted.get(c.id, ())),
                c.source_status,
            )
            for c in pack.citations
        ),
        quotations=tuple(results.values()),
        files=pack.files,
        notices=tuple(map(_notice, pack.unclosed)),
        terms=tuple(Term(quotation.text, quotation.place) for quotation, result in judged if not result),
        missing_sources=tuple(
            MissingSource(name, tuple(ids)) for name, ids in sorted(missing.items(), key=lambda item: -len(item[1]))
        ),
    )


def _unreadable(source: Source) -> tuple[int, ...]:
    """Returns the sheets that were tried and could not be read."""
    return tuple(sorted(set(source.unread_sheets) - set(source.waiting_sheets)))


def _notice(mark: Unclosed) -> Notice:
    message = wording.UNOPENED if mark.closing else wording.UNCLOSED
    return Notice(mark.text, mark.place, Finding("unclosed-quotation", Severity.WARNING, message))


def _with_pins_corrected(results: Sequence[QuotationResult], citation: Citation) -> Iterator[QuotationResult]:
    """Yields the results of the quotations that share a citation. One corrected pin serves them all."""
    wrong = [result for result in results if result.pin is PinResult.MISMATCH]
    inside = [result for result in results if citation.place.start <= result.place.start < citation.place.end]
    corrected: dict[str, str] = {}
    for pagination in {result.pagination for result in wrong}:
        placed = [result for result in results if result.pagination == pagination and result.pages]
        labels = list(dict.fromkeys(label for result in placed for label in result.pages))
        notes = {result.source_note for result in placed}
        corrected[pagination] = corrected_citation(citation, labels, pagination, notes.pop() if len(notes) == 1 else "")
    for result in results:
        if result.pin is PinResult.MISMATCH and (text := corrected[result.pagination]):
            text = reduce(_with_words_corrected, inside, text)
            yield replace(result, correction=replace(result.correction or Correction(), citation=text))
        else:
            yield result


def _with_words_corrected(citation: str, result: QuotationResult) -> str:
    """Returns a citation with a misquotation in its parenthetical put right, lest pasting it bring the mistake back."""
    if not (result.correction and (right := result.correction.quotation)):
        return citation
    words = r"\s+".join(map(re.escape, result.text.split()))
    return re.sub(rf"(?<=[{QUOTE_MARKS}]){words}(?=[{QUOTE_MARKS}])", lambda _: right, citation)
