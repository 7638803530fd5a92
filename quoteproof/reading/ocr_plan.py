"""Chooses the next sheets of a scan for OCR: those that are cited, and the rest only while words are missing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from engine.judging.ties import PHRASE
from engine.model.identity import Kind
from engine.model.pack import Citation, Pack, Quotation, Tie
from engine.model.results import PinResult, QuotationResult, Results, Verdict
from engine.model.source import Reading, Source
from quoteproof.reading.cited_sheets import SheetFinder

_NEAR = 6
"""Cited sheets to a round. What they show of the file's numbering corrects the guesses for the next."""
_FAR = 12
"""Sheets to a round of the search for missing words, which stops once they are found."""
_SHORT = 40
"""Sheets. A scan no longer than this is read whole if it may hold a document that the brief quotes and we lack."""
_SENTENCE_END = re.compile(r"[.?!][”’\"')]*\d{0,3}\s")


def next_sheets(pack: Pack, results: Results, *, every_citation: bool = False) -> dict[str, list[int]]:
    """Returns the sheets to read next, by their file's digest. It is empty once the check needs no more.

    With `every_citation`, a page that is cited without a quotation is read too.
    """
    scans = {source.id: _Scan(source) for source in pack.sources if source.waiting_sheets}
    if not scans:
        return {}
    citations = {citation.id: citation for citation in pack.citations}
    judged = {result.id: result for result in results.quotations}
    lacking: set[Kind] = set()
    for quotation in pack.quotations:
        if (citation := citations.get(quotation.citation or "")) and not quotation.term:
            if citation.source in scans:
                scans[citation.source].ask(quotation, citation, judged.get(quotation.id))
            elif citation.source is None and citation.authority:
                lacking.add(citation.authority.kind)
    for citation in pack.citations if every_citation else ():
        if citation.source in scans:
            scans[citation.source].want(scans[citation.source].pinned(citation))
    used = {citation.source for citation in pack.citations}
    wanted: dict[str, set[int]] = defaultdict(set)
    for name, scan in scans.items():
        source = scan.source
        unknown = source.reading is Reading.OCR and not source.identity.cites and len(source.waiting_sheets) <= _SHORT
        if unknown and lacking and (name not in used or Kind.RECORD in lacking):
            scan.around.add(1)
        wanted[source.sha256].update(scan.chosen())
    return {digest: sorted(sheets) for digest, sheets in wanted.items() if sheets}


class _Scan:
    """Collects what the quotations of one source need of the sheets that wait for OCR."""

    def __init__(self, source: Source) -> None:
        self.source, self._finder = source, SheetFinder(source)
        self._waiting = frozenset(source.waiting_sheets)
        self._near: set[int] = set()
        self.around: set[int] = set()
        """The sheets from which a search for missing words spreads out."""

    def chosen(self) -> list[int]:
        """Returns this round's sheets."""
        if self._near or not self.around:
            return sorted(self._near)[:_NEAR]
        return sorted(self._waiting, key=lambda sheet: (min(abs(sheet - each) for each in self.around), sheet))[:_FAR]

    def want(self, sheets: Iterator[int], most: int = 1) -> None:
        """Takes the first of some sheets that still waits. It may make the others needless."""
        self._near.update(islice((sheet for sheet in sheets if sheet in self._waiting), most))

    def pinned(self, citation: Citation) -> Iterator[int]:
        """Yields the cited sheets. A page's number is believed only in a run, so a guess needs its neighbours."""
        for sheet, labelled in self._finder.cited(citation):
            yield from (sheet,) if labelled else (sheet, sheet + 1, sheet - 1)

    def ask(self, quotation: Quotation, citation: Citation, result: QuotationResult | None) -> None:
        """Notes the sheets that could change a quotation's result."""
        verdict, found = (result.verdict, result.sheets) if result and result.citation == citation.id else (None, ())
        if result and result.verdict is Verdict.CONFIRMED and result.citation != citation.id:
            return
        on_its_page = result is not None and result.pin is PinResult.CONFIRMED
        cited = [sheet.number for sheet in self._finder.cited(citation)]
        if result and found and (verdict is Verdict.CONFIRMED or on_its_page):
            self.want(self._context(result), most=_NEAR)
        if not on_its_page:
            self.want(self.pinned(citation))
        if verdict is Verdict.CONFIRMED:
            if result and result.pin is PinResult.UNCHECKED:
                self.want(_with_neighbours(found))
        elif on_its_page and verdict is Verdict.DIFFERS:
            self.want(iter(found))
        else:
            self.want(_with_neighbours((*found, *cited)))
            own_words = quotation.tie is not Tie.DIRECT and len(quotation.text.split()) <= PHRASE
            if not (on_its_page or set(found) & set(cited) or own_words or quotation.tie is Tie.LOOSE):
                self.around.update(cited or [1])

    def _context(self, result: QuotationResult) -> Iterator[int]:
        """Yields the sheets that say whose words these are, and how their sentence ends."""
        source = self.source
        first, last = min(result.sheets), max(result.sheets)
        if source.identity.kind is Kind.CASE and source.reading is Reading.OCR:
            yield from range(1, first)  # a dissent's heading may stand on any of them
        yield from range(first + 1, last)
        end = result.evidence.spans[-1].end if result.evidence else 0
        foot = max((s.span.end for s in source.stretches if s.sheet == last and s.note is None), default=0)
        if end <= foot and not _SENTENCE_END.search(source.text, end - 1, foot):
            yield last + 1


def _with_neighbours(sheets: tuple[int, ...]) -> Iterator[int]:
    return (sheet + step for step in (0, 1, -1) for sheet in sheets)
