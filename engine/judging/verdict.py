"""The verdict on one quotation against one source."""

from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from engine import wording
from engine.model.pack import Brief, Citation, Place, Point, Quotation
from engine.model.results import Evidence, Finding, PinResult, QuotationResult, Severity, Verdict
from engine.model.source import MarkKind, Part
from engine.quotes.align import How
from engine.quotes.damage import misfiled
from engine.quotes.differences import aligned_steps, compare, remedy
from engine.quotes.index import SourceIndex, overlaps
from engine.quotes.locate import Match, all_matches, exact_matches
from engine.quotes.pins import PinCheck, check_pin, pinned_page_absent
from engine.rules import sense, typography, voice
from engine.rules.located import Located

_SAME_PASSAGE = 0.58
"""Below this likeness, the nearest passage is taken to be another one."""
_PLAINLY_THIS_PASSAGE = 0.8
_MARKS = {MarkKind.STAR_PAGE: "star-page", MarkKind.NOTE_MARK: "note-mark", MarkKind.LABEL: "paragraph-label"}
_NOWHERE = Place(Point(0, 0), Point(0, 0))
_DAMAGED = "source-text-damaged"


def blank(brief: Brief, quotation: Quotation, citation: Citation | None) -> QuotationResult:
    """The result before any source is consulted: could not check."""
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
    )


def against_source(
    result: QuotationResult,
    quotation: Quotation,
    citation: Citation,
    index: SourceIndex,
    siblings: tuple[Quotation, ...],
) -> QuotationResult:
    """`result` is the blank one. A verdict is kept with the index, and holds wherever in the brief its words move."""
    unplaced = replace(citation, id="", place=_NOWHERE, antecedent=None, within=None)
    asked = (replace(quotation, id="", place=_NOWHERE, citation=None, alternatives=()), unplaced)
    key = (*asked, tuple(bool(sibling.emphasis) for sibling in siblings))
    if key not in index.searches:
        index.searches[key] = _verdict(result, quotation, citation, index, siblings)
    kept = cast("QuotationResult", index.searches[key])
    return replace(kept, id=result.id, place=result.place, story=result.story, note=result.note, citation=citation.id)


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
    best = _best_place(quotation, citation, index)
    if not (best and best[0].exact) and misfiled(index, quotation.text):
        return replace(
            result, findings=(Finding(_DAMAGED, Severity.NOTE, wording.MISFILED),), explanation=wording.MISFILED
        )
    if best is None:
        return _not_found(result, citation, index)
    match, pin = best
    comparison = compare(match, quotation.text)
    stretches = [stretch for span in match.spans for stretch in index.stretches(span)]
    result = replace(
        result,
        pages=pin.pages,
        pagination=pin.pagination,
        sheets=tuple(dict.fromkeys(stretch.sheet for stretch in stretches if stretch.sheet)),
        part=stretches[0].part,
        passage=comparison.passage,
        evidence=Evidence(
            source.id, source.sha256, match.spans, _normalisations(match, quotation.text), aligned_steps(match)
        ),
    )
    certain = [difference for difference in comparison.differences if difference not in comparison.doubtful]
    if not match.exact and (not certain or _runs_off_the_file(citation, match)):
        message = wording.doubtful(comparison.doubtful)
        return replace(result, findings=(Finding(_DAMAGED, Severity.NOTE, message),), explanation=message)
    located = Located(quotation, citation, match, siblings)
    findings = [*_pin_findings(pin, notes_read=not index.scanned), *sense.check(located), *voice.check(located)]
    if match.exact:
        findings += [*typography.check(located), *_repairs(match, quotation.text)]
        return replace(result, verdict=Verdict.CONFIRMED, pin=pin.result, findings=tuple(findings))
    findings.insert(0, Finding("quote-differs", Severity.ERROR, " ".join(map(remedy, certain))))
    return replace(
        result, verdict=Verdict.DIFFERS, pin=pin.result, findings=tuple(findings), differences=tuple(certain)
    )


def _best_place(quotation: Quotation, citation: Citation, index: SourceIndex) -> tuple[Match, PinCheck] | None:
    """Of several places: the pinned one, else the cited opinion, the syllabus last."""
    cited = voice.cited_parts(quotation, citation) or {Part.COURT}

    def rank(place: tuple[Match, PinCheck]) -> tuple[int, float, int, int, bool, int]:
        match, pin = place
        stretch = index.stretch(match.span.start)
        pinned = {PinResult.CONFIRMED: 0, PinResult.MISMATCH: 2}.get(pin.result, 1)
        part = 0 if stretch.part in cited else 2 if stretch.part in (Part.SYLLABUS, Part.FRONT) else 1
        wrong_story = (stretch.note is None) == any(each.notes for each in citation.pins)
        # A slip opinion's parts each start at page 1, so a page number alone does not pin one of them.
        if match.exact:
            tier = 0 if pinned == part == 0 else 1 if pinned == 0 and part == 1 else 2 if part == 0 else 4
        else:
            # The writer meant the pinned passage, even if a syllabus or dissent has their very words.
            tier = 3 if pinned == part == 0 and match.likeness >= _PLAINLY_THIS_PASSAGE and match.size > 5 else 5
        return tier, -round(match.likeness + (0.1 if pinned == 0 else 0), 2), part, pinned, wrong_story, _recased(match)

    places = [(match, check_pin(citation, match)) for match in exact_matches(index, quotation.text)]
    best = min(places, key=rank, default=None)
    if best and (rank(best)[0] == 0 or (rank(best)[0] == 2 and best[1].result is not PinResult.MISMATCH)):
        return best
    places = [(match, check_pin(citation, match)) for match in all_matches(index, quotation.text)]
    return min((place for place in places if _same_passage(*place)), key=rank, default=None)


def _recased(match: Match) -> int:
    """How many words differ in their first letter's case, which tells a passage from its echo in mid-sentence."""
    return sum(
        alignment.piece.text[step.atoms[0].start].isupper() != match.index.text[step.words[0].start].isupper()
        for alignment in match.alignments
        for step in alignment.steps
        if step.how is How.SAME
    )


def _same_passage(match: Match, pin: PinCheck) -> bool:
    if match.exact:
        return True
    agreed = [atom.key for step in match.steps if step.how is not How.DIFFERENT for atom in step.atoms if atom.literal]
    letters = sum(map(len, agreed))
    if pin.result is PinResult.CONFIRMED:
        return match.likeness >= 0.5 and letters >= 6
    return match.likeness >= _SAME_PASSAGE and letters >= (10 if match.likeness >= 0.75 else 20)


def _runs_off_the_file(citation: Citation, match: Match) -> bool:
    """Whether all that differs is an end of the quotation that would stand on a page the file lacks."""
    steps = list(match.steps)
    while steps and steps[0].how is How.DIFFERENT:
        steps.pop(0)
    while steps and steps[-1].how is How.DIFFERENT:
        steps.pop()
    return all(step.how is not How.DIFFERENT for step in steps) and pinned_page_absent(citation, match.index)


def _not_found(result: QuotationResult, citation: Citation, index: SourceIndex) -> QuotationResult:
    source = index.source
    if source.unread_sheets:
        message = wording.unread(source)
        return replace(result, explanation=message, findings=(Finding(_DAMAGED, Severity.NOTE, message),))
    if pinned_page_absent(citation, index):
        return replace(result, explanation=wording.excerpt_only(source))
    if not citation.source_certain:
        return replace(result, explanation=wording.perhaps_another(source))
    finding = Finding("quote-unconfirmed", Severity.ERROR, wording.not_found(source))
    return replace(result, verdict=Verdict.UNCONFIRMED, findings=(finding,))


def _pin_findings(pin: PinCheck, *, notes_read: bool) -> Iterator[Finding]:
    if pin.result is PinResult.MISMATCH:
        yield Finding("pin-mismatch", Severity.ERROR, wording.wrong_pin(pin))
    elif pin.result is PinResult.CONFIRMED and pin.pin:
        if pin.note and pin.note.isdigit() and notes_read and not pin.pin.notes:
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
        yield Finding(_DAMAGED, Severity.NOTE, f"The file's text is damaged here: we read {', '.join(repaired)}.")
    elif any(overlaps(match.index.source.doubts, *span) for span in match.spans):
        yield Finding(_DAMAGED, Severity.NOTE, "The words agree, but OCR read some of them with little confidence.")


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
