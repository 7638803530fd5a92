"""Decides what it means that a file lacks some words or a page. Only the whole of the cited document proves it."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine import wording
from engine.model.identity import Kind
from engine.model.pack import Citation, Quotation
from engine.model.results import Finding, NearestPassage, QuotationResult, Severity, Verdict
from engine.model.source import PAGE, PARAGRAPH, SECTION, Part, Source, Suspect
from engine.model.values import Span
from engine.quotes.damage import set_aside
from engine.quotes.index import SourceIndex
from engine.quotes.nearest import nearest
from engine.quotes.pagination import page_number
from engine.quotes.pins import absent_pages, on_pin, pinned_pagination, place
from engine.rules import voice
from engine.text.page_runs import first_page

DAMAGED = "source-text-damaged"
_CLOSING = re.compile(
    r"\b(?:affirm|revers|vacat|remand|dismiss|den(?:y|ied)|grant|so ordered|dissent|concur)\w*[^.]{0,160}(?:\.|$)", re.I
)
_LAST_WORDS = 400
"""Characters at the end of an opinion in which its disposition stands."""
_UNMARKED_OPENING = 2
"""Pages at the start of a case that may bear no mark: its first, and one of headnotes."""


def not_found(result: QuotationResult, quotation: Quotation, citation: Citation, index: SourceIndex) -> QuotationResult:
    """Returns the result for words that a file does not have: an accusation, or the reason that there is none."""
    source = index.source
    if source.unread_sheets:
        return abstained(result, wording.unread(source))
    if set_aside(index, quotation.text):
        return abstained(result, wording.SET_ASIDE)
    sentence = nearest(index, quotation.text, partial(on_pin, citation, index))
    if suspect := _suspect_at(citation, index, sentence):
        return abstained(result, wording.suspect_page(suspect))
    lacking = absent_pages(citation, index)
    if lacking and not is_whole(quotation, citation, index):
        return replace(result, explanation=wording.excerpt_only(source))
    pinned = pinned_pagination(citation, index)
    # A slip opinion's parts each start at page 1, but a reporter's page is the same page in any copy.
    if _lacks_the_opinion(quotation, citation, source) and not (pinned and pinned[1].name != PAGE):
        return replace(result, explanation=wording.opinion_absent(source))
    if _may_be_a_part(citation, index) and not any(on_pin(citation, index, each) for each in source.stretches):
        return replace(result, explanation=wording.part_only(source))
    if not citation.source_certain:
        return replace(result, explanation=wording.perhaps_another(source))
    if source.whole is False:
        finding = Finding("quote-unconfirmed", Severity.WARNING, wording.not_on_the_page(source))
    else:
        finding = Finding("quote-unconfirmed", Severity.ERROR, wording.not_found(source))
    return replace(
        result,
        verdict=Verdict.UNCONFIRMED,
        findings=(finding, *impossible_pins(quotation, citation, index, finding.severity)),
        nearest=_shown(citation, index, sentence) if sentence else None,
    )


def abstained(result: QuotationResult, reason: str) -> QuotationResult:
    """Returns a result that neither confirms nor accuses, because the file's text cannot be trusted."""
    return replace(result, explanation=reason, findings=(Finding(DAMAGED, Severity.NOTE, reason),))


def is_whole(quotation: Quotation, citation: Citation, index: SourceIndex) -> bool:
    """Tells whether the file has all of what is cited. Where its reader could not tell, the pages decide."""
    source = index.source
    if _lacks_the_opinion(quotation, citation, source):
        return False
    if source.whole is not None:
        return source.whole
    pinned = pinned_pagination(citation, index)
    if not pinned or source.identity.kind is not Kind.CASE:
        return False
    pagination = pinned[1]
    opening = _opening(citation, pagination.name)
    body = index.flow(0)
    closes = _CLOSING.search(index.text, max(0, body.end - _LAST_WORDS), body.end)
    return bool(closes) and pagination.unbroken and (pagination.first or 0) <= opening + _UNMARKED_OPENING


def impossible_pins(
    quotation: Quotation, citation: Citation, index: SourceIndex, severity: Severity
) -> Iterator[Finding]:
    """Yields a finding if a pin lies outside the pages of a whole, firmly tied source."""
    pinned, lacking = pinned_pagination(citation, index), absent_pages(citation, index)
    if not (pinned and lacking and citation.source_certain) or (last := pinned[1].last) is None:
        return
    name = pinned[1].name
    if name == PAGE and index.source.identity.kind is Kind.CASE and citation.authority and citation.authority.cites:
        return  # the pin may be to a reporter whose pages the file does not show
    opening = _opening(citation, name)
    if early := [label for label in lacking if label.isdecimal() and int(label) < opening]:
        yield Finding("pin-impossible", severity, wording.begins_later(opening, early[0]))
    runs_on = name != PARAGRAPH and any(stretch.gathered for stretch in index.source.stretches)
    beyond = [label for label in lacking if page_number(label).numbers[:1] > (last + runs_on,)]
    if beyond and is_whole(quotation, citation, index):
        yield Finding("pin-impossible", severity, wording.ends_earlier(index.source, last, beyond[0], name))


def _opening(citation: Citation, pagination: str) -> int:
    """Returns the page on which the citation says that its authority begins."""
    cites = citation.authority.cites if citation.authority else ()
    return next((first_page(cite) for cite in cites if cite.pagination == pagination), None) or 1


def _may_be_a_part(citation: Citation, index: SourceIndex) -> bool:
    """Tells whether a file proves nothing of a place that it does not show. A whole section is not the whole work."""
    source, kind = index.source, citation.authority.kind if citation.authority else None
    if source.whole is False or (kind is Kind.SECONDARY and source.whole is None):
        return True
    if kind not in (Kind.STATUTE, Kind.SECONDARY) or not (sections := index.pagination(SECTION, citation)):
        return False
    pinned = [first for pin in citation.pins if SECTION in pin.paginations for first, _ in pin.ranges]
    shown = {label.partition("(")[0] for label in sections.labels}
    if any(label.partition("(")[0] in shown for label in pinned):
        return False  # the section is there, and a subsection that it lacks does not exist
    return bool(pinned) or (kind is Kind.SECONDARY and not citation.pins)


def _lacks_the_opinion(quotation: Quotation, citation: Citation, source: Source) -> bool:
    """Tells whether a separate opinion is cited to a file that has none. Many services give the court's alone."""
    cited = voice.cited_parts(quotation, citation)
    separate = bool(cited) and cited <= {Part.CONCURRENCE, Part.DISSENT} and source.identity.kind is Kind.CASE
    others = (Part.CONCURRENCE, Part.DISSENT, Part.UNCERTAIN)
    return separate and not any(stretch.part in others for stretch in source.stretches)


def _suspect_at(citation: Citation, index: SourceIndex, sentence: Span | None) -> Suspect | None:
    """Returns text that could hide the words: in the nearest sentence, or on the pinned page."""
    if sentence and (suspect := index.suspect(sentence)):
        return suspect
    suspects = index.source.suspects
    return next((s for s in suspects if any(on_pin(citation, index, each) for each in index.stretches(s.span))), None)


def _shown(citation: Citation, index: SourceIndex, sentence: Span) -> NearestPassage:
    stretches = index.stretches(sentence)
    sheets = tuple(dict.fromkeys(stretch.sheet for stretch in stretches if stretch.sheet))
    return NearestPassage(index.shown(*sentence), *place(citation, index, stretches), sheets)
