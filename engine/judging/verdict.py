"""Gives the verdict on one quotation against one source."""

from collections.abc import Iterator

from msgspec.msgpack import encode
from msgspec.structs import replace

from engine import wording
from engine.judging.absence import DAMAGED, abstained, impossible_pins, is_whole, not_found
from engine.judging.places import PLAINLY_THIS_PASSAGE, Candidate, best_place
from engine.model.pack import NOWHERE, Brief, Citation, Quotation
from engine.model.results import Correction, Evidence, Finding, PinResult, QuotationResult, Severity, Verdict
from engine.model.source import MarkKind
from engine.model.values import Span
from engine.quotes.align import How
from engine.quotes.corrections import corrected_quotation
from engine.quotes.damage import misfiled, set_aside
from engine.quotes.differences import Comparison, aligned_steps, compare, remedies
from engine.quotes.index import SourceIndex, overlaps
from engine.quotes.locate import Match
from engine.quotes.pins import PinCheck, pinned_page_absent
from engine.rules import brackets, sense, typography, voice
from engine.rules.located import Located

_MARKS = {MarkKind.STAR_PAGE: "star-page", MarkKind.NOTE_MARK: "note-mark", MarkKind.LABEL: "paragraph-label"}
_EDGE = 80
"""Characters: a line. Words that end this close to the end of a sheet may go on over it."""


def blank(brief: Brief, quotation: Quotation, citation: Citation | None, explanation: str = "") -> QuotationResult:
    """Returns the result before any source is consulted: could not check."""
    paragraph = brief.paragraphs[quotation.place.start.paragraph]
    return QuotationResult(
        id=quotation.id,
        text=quotation.text,
        verdict=Verdict.SOURCE_UNAVAILABLE,
        place=quotation.place,
        story=paragraph.story,
        note=paragraph.note,
        before=quotation.before,
        after=quotation.after,
        citation=citation.id if citation else None,
        cited_as=wording.cited_as(citation) if citation else "",
        explanation=explanation,
    )


def against_source(
    brief: Brief, quotation: Quotation, citation: Citation, index: SourceIndex, siblings: tuple[Quotation, ...]
) -> QuotationResult:
    """Returns the result against a source. It is kept with the index, and holds wherever the words move."""
    unplaced = replace(quotation, id="", place=NOWHERE, citation=None, alternatives=())
    key = encode((unplaced, citation.unplaced(), [bool(sibling.emphasis) for sibling in siblings]))
    kept = index.memory.recall(
        key, QuotationResult, lambda: _verdict(blank(brief, quotation, citation), quotation, citation, index, siblings)
    )
    place = quotation.place
    paragraph = brief.paragraphs[place.start.paragraph]
    return replace(kept, id=quotation.id, place=place, story=paragraph.story, note=paragraph.note, citation=citation.id)


def _verdict(
    result: QuotationResult,
    quotation: Quotation,
    citation: Citation,
    index: SourceIndex,
    siblings: tuple[Quotation, ...],
) -> QuotationResult:
    source = index.source
    result = replace(result, source=source.path)
    if source.problem:
        return replace(result, explanation=f"{source.path}: {source.problem}")
    best = best_place(quotation, citation, index)
    if not (best and best.likeness == 1) and misfiled(index, quotation.text):
        return abstained(result, wording.MISFILED)
    if best is None or _may_be_another_passage(quotation, citation, best):
        return not_found(result, quotation, citation, index)
    match, pin = best.match, best.pin
    comparison = compare(match, quotation.text)
    stretches = [stretch for span in match.spans for stretch in index.stretches(span)]
    result = replace(
        result,
        pages=pin.pages,
        pagination=pin.pagination,
        sheets=tuple(dict.fromkeys(stretch.sheet for stretch in stretches if stretch.sheet)),
        part=stretches[0].part,
        source_note=stretches[0].note or "",
        passage=comparison.passage,
        evidence=Evidence(
            source.id, source.sha256, match.spans, _normalisations(match, quotation.text), aligned_steps(match)
        ),
    )
    if reason := _doubt(quotation, citation, best, comparison):
        return abstained(result, reason)
    # A file that only may be the cited one may be another printing, with other words and pages.
    severity = Severity.ERROR if citation.source_certain else Severity.WARNING
    located = Located(quotation, citation, match, siblings)
    findings = [
        *_pin_findings(pin, severity, notes_read=not index.scanned),
        *impossible_pins(
            quotation, citation, index, severity if pin.result is PinResult.MISMATCH else Severity.WARNING
        ),
        *sense.check(located),
        *brackets.check(located),
        *voice.check(located),
    ]
    if match.exact:
        findings += [*typography.check(located), *_repairs(match, quotation.text)]
        return replace(result, verdict=Verdict.CONFIRMED, pin=pin.result, findings=tuple(findings))
    certain = [difference for difference in comparison.differences if difference not in comparison.doubtful]
    corrected = "" if comparison.doubtful else corrected_quotation(match, quotation)
    return replace(
        result,
        verdict=Verdict.DIFFERS,
        pin=pin.result,
        findings=(Finding("quote-differs", severity, remedies(certain)), *findings),
        differences=tuple(certain),
        correction=Correction(quotation=corrected) if corrected else None,
    )


def _may_be_another_passage(quotation: Quotation, citation: Citation, best: Candidate) -> bool:
    """Tells whether a near miss is off the pin in a file that may lack the passage that was really quoted."""
    index = best.match.index
    if best.likeness == 1 or best.pin.result is PinResult.CONFIRMED:
        return False
    if _runs_off_the_file(quotation, citation, best.match):
        return False
    source, lacks_page = index.source, pinned_page_absent(citation, index)
    if source.unread_sheets:
        return lacks_page or best.likeness < PLAINLY_THIS_PASSAGE
    partial = source.whole is False or (lacks_page and not is_whole(quotation, citation, index))
    return best.likeness < PLAINLY_THIS_PASSAGE and partial


def _doubt(quotation: Quotation, citation: Citation, best: Candidate, comparison: Comparison) -> str:
    """Returns why the file's text at this place can neither confirm nor accuse, or nothing if it can."""
    if best.suspect:
        return wording.suspect_words(best.suspect, best.match.index.shown(*best.suspect.span))
    if best.match.exact:
        return ""
    if comparison.differences == comparison.doubtful:
        return wording.doubtful(comparison.doubtful)
    index = best.match.index
    sheets = {stretch.sheet for stretch in index.stretches(best.match.span)}
    if any(set_aside(index, difference.brief, sheets) for difference in comparison.differences):
        return wording.SET_ASIDE
    return wording.RUNS_OFF if _runs_off_the_file(quotation, citation, best.match) else ""


def _runs_off_the_file(quotation: Quotation, citation: Citation, match: Match) -> bool:
    """Tells whether all that differs is an end of the quotation that would stand on a page the file lacks."""
    steps, index = list(match.steps), match.index
    edges = {index.stretch(match.span.start).sheet - 1} if steps[0].how is How.DIFFERENT else set()
    edges |= {index.stretch(match.span.end - 1).sheet + 1} if steps[-1].how is How.DIFFERENT else set()
    while steps and steps[0].how is How.DIFFERENT:
        steps.pop(0)
    while steps and steps[-1].how is How.DIFFERENT:
        steps.pop()
    if any(step.how is How.DIFFERENT for step in steps):
        return False
    sheets = {stretch.sheet for stretch in index.stretches(Span(match.span.start - _EDGE, match.span.end + _EDGE))}
    at_an_edge = (
        len(sheets) > 1 or match.span.start < _EDGE or index.flow(match.span.start).end - match.span.end < _EDGE
    )
    if at_an_edge and edges.intersection(index.source.unread_sheets):
        return True
    return pinned_page_absent(citation, index) and not is_whole(quotation, citation, index)


def _pin_findings(pin: PinCheck, severity: Severity, *, notes_read: bool) -> Iterator[Finding]:
    if pin.result is PinResult.MISMATCH:
        yield Finding("pin-mismatch", severity, wording.wrong_pin(pin))
    elif pin.result is PinResult.CONFIRMED and pin.pin:
        if pin.note and pin.note[0].isdigit() and notes_read and not pin.pin.notes:
            yield Finding("pin-note", Severity.NOTE, f"The words are in note {pin.note}. Add “n.{pin.note}”.")
        elif (
            pin.note is None and notes_read and pin.pin.notes and not any(word in pin.pin.text for word in ("&", "and"))
        ):
            yield Finding("pin-note", Severity.NOTE, "The pin names a note, but the words are in the text.")
        for other in pin.unchecked:
            message = f"The parallel pin ({other.text}) was not checked: the file does not show those pages."
            yield Finding("pin-unchecked", Severity.NOTE, message)


def _repairs(match: Match, text: str) -> Iterator[Finding]:
    repaired = [
        f"“{match.index.shown(step.words[0].start, step.words[-1].end)}” as "
        f"“{text[step.atoms[0].start : step.atoms[-1].end]}”"
        for step in match.steps
        if step.how is How.REPAIR
    ]
    if repaired:
        yield Finding(DAMAGED, Severity.NOTE, f"The file's text is damaged here: we read {', '.join(repaired)}.")
    elif any(overlaps(match.index.source.doubts, *span) for span in match.spans):
        yield Finding(DAMAGED, Severity.NOTE, "The words agree, but OCR read some of them with little confidence.")


def _normalisations(match: Match, text: str) -> tuple[str, ...]:
    index = match.index
    used = {step.how.value for step in match.steps} - {How.SAME.value, How.DIFFERENT.value}
    used |= {_MARKS[mark.kind] for span in match.spans for mark in index.marks(span)}
    if len(match.alignments) > 1:
        used.add("ellipsis")
    for step in match.steps:
        if step.how is How.SAME:
            ours = text[step.atoms[0].start : step.atoms[0].end]
            theirs = index.text[step.words[0].start : step.words[0].end]
            if ours != theirs:
                used.add(How.LINE_BREAK.value if "\n" in theirs else "letter-forms")
    return tuple(sorted(used))
