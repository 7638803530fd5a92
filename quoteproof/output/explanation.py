"""Explains how one quotation was judged: its citation, its file, its page, its part and each step of the comparison."""

import re
from collections.abc import Iterator

from engine import wording
from engine.model.pack import Citation, Pack, Quotation, Status, Tie
from engine.model.results import Finding, PinResult, QuotationResult, Results, Verdict
from engine.model.source import Part, Source
from engine.model.values import Value
from engine.text.words import MASK, excerpt
from parsers.brief.borrowing import REASONS
from parsers.errors import QuoteproofError

_TIES = {
    Tie.DIRECT: "The citation was written for these words.",
    Tie.SENTENCE: "The citation is for the sentence, and may have been written for other words in it.",
    Tie.NAMED: "The authority is probably right, but this citation of it was written for other words.",
    Tie.LOOSE: "The tie is loose: it can confirm the words, but cannot prove them absent.",
}
_PINS = {
    PinResult.CONFIRMED: "The pin covers it.",
    PinResult.MISMATCH: "The pin is for another place.",
    PinResult.MISSING: "The citation has no pin for it.",
    PinResult.UNCHECKED: "The pin could not be checked.",
}
_TERM = "These were taken for the writer's own words: a defined term, a title or a scare quote."
_TOO_FEW = "So few words, with no citation firmly theirs, may be the writer's own."
_MOST_LISTED = 8


class WhyCited(Value, frozen=True):
    """Says which citation the reader tied a quotation to, and by which rule."""

    rule: str
    reason: str
    id: str | None = None
    text: str = ""
    authority: str = ""
    """What the citation refers to, with an Id. or short form resolved."""
    tie: Tie | None = None
    alternatives: tuple[str, ...] = ()
    """The other citations that the words may belong to, as the brief writes them."""
    judged_against: str = ""
    """The one of those that the verdict rests on, when it is not the tied citation."""


class WhyBound(Value, frozen=True):
    """Says which file was taken for the authority, and on what clues."""

    path: str | None
    status: Status
    firm: bool
    clues: tuple[str, ...] = ()
    absence: str = ""
    """Why there is no file."""


class WhyPlaced(Value, frozen=True):
    """Says where in the file the words stand, and whose they are."""

    pages: tuple[str, ...]
    pagination: str
    sheets: tuple[int, ...]
    pin: PinResult
    pinned: tuple[str, ...]
    """The citation's pins, as the brief writes them."""
    part: Part | None = None
    author: str = ""
    heading: str = ""
    """The words that introduce the opinion in which they stand."""
    rule: str = ""
    """The rule that recognised that opinion."""


class ComparedWords(Value, frozen=True):
    """Sets words of the quotation beside the source's. Either side may be empty."""

    how: str
    brief: str
    source: str


class Explanation(Value, frozen=True, kw_only=True):
    """Holds every decision that led to one quotation's result."""

    id: str
    text: str
    verdict: Verdict | None
    """None for words that were not judged."""
    heading: str
    remark: str = ""
    """Why the words were not judged, or could not be."""
    citation: WhyCited
    file: WhyBound | None = None
    place: WhyPlaced | None = None
    steps: tuple[ComparedWords, ...] = ()
    findings: tuple[Finding, ...] = ()


def find(pack: Pack, wanted: str) -> str:
    """Returns the id of the quotation with this id or these words. Raises `QuoteproofError` unless just one has."""
    if any(quotation.id == wanted.strip() for quotation in pack.quotations):
        return wanted.strip()
    letters = _letters(wanted)
    holding = [quotation for quotation in pack.quotations if letters and letters in _letters(quotation.text)]
    found = [quotation for quotation in holding if _letters(quotation.text) == letters] or holding
    if not found:
        raise QuoteproofError(
            f"No quotation in {pack.brief.name} has the id or the words “{wanted}”. "
            "Give a few words from between its quotation marks."
        )
    if len(found) > 1:
        citations = {citation.id: f"  {wording.cited_as(citation)}" for citation in pack.citations}
        listed = [f"  {q.id}  “{excerpt(q.text)}”{citations.get(q.citation or '', '')}" for q in found]
        more = [f"  and {len(found) - _MOST_LISTED} more"] if len(found) > _MOST_LISTED else []
        heading = f"{len(found)} quotations have those words. Give more of the words, or one of these ids:"
        raise QuoteproofError("\n".join([heading, *listed[:_MOST_LISTED], *more]))
    return found[0].id


def explain(pack: Pack, results: Results, id: str) -> Explanation:
    """Returns the reasons for one quotation's result. Raises `QuoteproofError` if the pack has no such id."""
    quotation = next((each for each in pack.quotations if each.id == id), None)
    if quotation is None:
        raise QuoteproofError(f"{pack.brief.name} has no quotation {id}. Check the brief again.")
    result = next((each for each in results.quotations if each.id == id), None)
    citations = {citation.id: citation for citation in pack.citations}
    used = citations.get((result and result.citation) or quotation.citation or "")
    cited = _cited(quotation, citations, used)
    if result is None:
        remark = _TERM if quotation.term else _TOO_FEW
        return Explanation(
            id=id, text=quotation.text, verdict=None, heading="NOT JUDGED", remark=remark, citation=cited
        )
    sources = {source.id: source for source in pack.sources}
    source = sources.get(result.evidence.source_id) if result.evidence else None
    return Explanation(
        id=id,
        text=quotation.text,
        verdict=result.verdict,
        heading=wording.heading(result),
        remark=result.explanation,
        citation=cited,
        file=_bound(used, sources) if used else None,
        place=_placed(result, used, source) if source else None,
        steps=tuple(
            ComparedWords(
                step.how, _spaced(quotation.text[slice(*step.brief)]), _spaced(source.text[slice(*step.source)])
            )
            for step in result.evidence.steps
        )
        if source and result.evidence
        else (),
        findings=result.findings,
    )


def sections(explanation: Explanation) -> list[tuple[str, list[str]]]:
    """Returns an explanation in words: a title and its lines for each decision that was made."""
    place = explanation.place
    titled = {
        "Citation": _citation_lines(explanation.citation),
        "File": _file_lines(explanation.file) if explanation.file else (),
        "Page": _page_lines(place) if place else (),
        "Part": _part_lines(place) if place else (),
        "Steps": map(_step_line, explanation.steps),
        "Findings": (f"{each.severity} ({each.rule}): {each.message}" for each in explanation.findings),
        "Remark": filter(None, [explanation.remark]),
    }
    return [(title, listed) for title, lines in titled.items() if (listed := list(lines))]


def _letters(text: str) -> str:
    """Returns a text's letters and digits, so that marks, capitals and spacing need not be typed exactly."""
    return re.sub(r"[\W_]", "", text).casefold()


def _spaced(text: str) -> str:
    """Returns text on one line, without the characters that stand for page furniture."""
    return " ".join(text.replace(MASK, " ").split())


def _cited(quotation: Quotation, citations: dict[str, Citation], used: Citation | None) -> WhyCited:
    """Returns how the quotation came by its citation."""
    reason = REASONS.get(quotation.rule, "The pack does not say which rule decided.")
    tied = citations.get(quotation.citation or "")
    if tied is None:
        return WhyCited(quotation.rule, reason)
    return WhyCited(
        quotation.rule,
        reason,
        tied.id,
        tied.text,
        str(tied.authority or ""),
        quotation.tie,
        tuple(citations[other].text for other in quotation.alternatives),
        used.text if used and used is not tied else "",
    )


def _bound(citation: Citation, sources: dict[str, Source]) -> WhyBound:
    """Returns how the citation came by its file, or why it has none."""
    if citation.source is None:
        return WhyBound(None, citation.source_status, False, citation.source_clues, wording.absent(citation))
    path = sources[citation.source].path
    return WhyBound(path, citation.source_status, citation.source_certain, citation.source_clues)


def _placed(result: QuotationResult, citation: Citation | None, source: Source) -> WhyPlaced:
    """Returns where the words were found, and in whose opinion."""
    start = result.evidence.spans[0].start if result.evidence and result.evidence.spans else -1
    stretch = next((each for each in source.stretches if each.span.start <= start < each.span.end), None)
    opinion = next((each for each in source.opinions if stretch and each.number == stretch.opinion), None)
    pins = tuple(pin.text for pin in citation.pins) if citation else ()
    whose = (opinion.author, opinion.heading, opinion.rule) if opinion else ("", "", "")
    return WhyPlaced(result.pages, result.pagination, result.sheets, result.pin, pins, result.part, *whose)


def _citation_lines(cited: WhyCited) -> Iterator[str]:
    """Yields the citation, the rule and the firmness of the tie."""
    yield excerpt(cited.text) if cited.id else "None"
    if cited.authority and cited.authority not in cited.text:
        yield f"It refers to {cited.authority}."
    yield f"Rule {cited.rule}: {cited.reason}" if cited.rule else cited.reason
    if cited.tie:
        yield _TIES[cited.tie]
    yield from (f"It may also be for: {excerpt(other)}" for other in cited.alternatives)
    if cited.judged_against:
        yield f"The verdict rests on: {excerpt(cited.judged_against)}"


def _file_lines(bound: WhyBound) -> Iterator[str]:
    """Yields the file and the clues that bound it."""
    yield bound.path or bound.absence
    yield from bound.clues
    if bound.status is Status.ACCEPTED:
        yield "A person accepted this file."
    elif bound.path and not bound.firm:
        yield "The clues are too few for this file to prove words absent."


def _page_lines(place: WhyPlaced) -> Iterator[str]:
    """Yields where the words stand, and what became of the pin."""
    pages = wording.pages(place.pages, place.pagination)
    series = f" ({place.pagination})" if place.pagination and not pages.startswith(place.pagination) else ""
    sheets = f"sheet {', '.join(map(str, place.sheets))}" if any(place.sheets) else ""
    where = "; ".join(filter(None, (pages and pages + series, sheets)))
    yield f"The words stand at {where}." if where else "The file shows no page for the words."
    yield (f"The brief gives {', '.join(place.pinned)}. " if place.pinned else "") + _PINS[place.pin]


def _part_lines(place: WhyPlaced) -> Iterator[str]:
    """Yields the part of the source, and what showed it."""
    if place.part:
        yield ", ".join(filter(None, (place.part.value, place.author)))
    if place.rule:
        yield f"Rule {place.rule}" + (f": “{excerpt(place.heading)}”" if place.heading else "")


def _step_line(step: ComparedWords) -> str:
    """Returns one step of the comparison, with both sides where they are not the same."""
    if step.how == "same":
        return f"same: “{step.brief}”"
    brief, source = (f"“{words}”" if words else "nothing" for words in (step.brief, step.source))
    return f"{step.how}: {brief} in the brief, {source} in the source"
