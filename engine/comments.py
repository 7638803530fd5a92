"""The comments that a set of results makes, for the commented copy and the task pane alike."""

from collections.abc import Iterator, Sequence

from engine import wording
from engine.model.pack import Place, Story
from engine.model.results import CitationResult, QuotationResult, Results, Severity, Verdict
from engine.model.values import Value
from engine.text.words import excerpt

_LONG_QUOTATION = 60
"""Words. A comment on a longer one shows only its ends; the remedy names what differs."""
_OPENING_WORDS = 6


class Comment(Value, frozen=True):
    place: Place
    text: str
    """Its first line is the heading."""
    subject: str = ""
    """The id of its quotation or citation; `n1`, `n2` and so on for notices."""
    severity: Severity | None = None
    title: str = ""
    advice: tuple[str, ...] = ()
    """The lines of the text after its title, without the two that set the brief's words beside the source's."""


def comments(results: Results, *, only_problems: bool = False) -> list[Comment]:
    """One to a quotation, and one to each other citation or notice that has something to say.

    `only_problems` keeps those with an error or warning, and one for each source that could not be consulted.
    """
    found = list(_all(results))
    if only_problems:
        kept = {missing.quotations[0] for missing in results.missing_sources}
        unreadable = {source.path for source in results.sources if source.problem}
        kept |= {next((q.id for q in results.quotations if q.source == path), "") for path in unreadable}
        found = [c for c in found if c.severity in (Severity.ERROR, Severity.WARNING) or c.subject in kept]
    return sorted(found, key=lambda comment: comment.place)


def _all(results: Results) -> Iterator[Comment]:
    folded = {citation.quotations[0]: citation for citation in results.citations if citation.quotations}
    for quotation in results.quotations:
        yield _on_quotation(quotation, folded.get(quotation.id))
    for citation in results.citations:
        if not citation.quotations and (lines := _about(citation)):
            title = f"{wording.citation_heading(citation) or wording.NO_QUOTE}: {excerpt(citation.text, 14)}"
            yield _comment(citation.place, citation.id, wording.severity(citation.findings), title, lines)
    for number, notice in enumerate(results.notices, 1):
        title = f"{wording.RULE_HEADINGS[notice.finding.rule]}: {excerpt(notice.text)}"
        decided = [wording.decided(notice.decision)] if notice.decision else []
        yield _comment(notice.place, f"n{number}", notice.finding.severity, title, [notice.finding.message, *decided])


def _comment(
    place: Place, subject: str, severity: Severity | None, title: str, advice: Sequence[str], shown: Sequence[str] = ()
) -> Comment:
    lines = tuple(filter(None, advice))
    return Comment(place, "\n".join([title, *shown, *lines]), subject, severity, title, lines)


def _about(citation: CitationResult) -> list[str]:
    lines = [finding.message for finding in citation.findings]
    if citation.support and citation.support.advice:
        lines.append(citation.support.advice)
    return [*lines, wording.decided(citation.decision)] if lines and citation.decision else lines


def _on_quotation(result: QuotationResult, citation: CitationResult | None) -> Comment:
    heading, advice = wording.heading(result), wording.details(result)
    findings = (*result.findings, *(citation.findings if citation else ()))
    if citation and wording.is_problem(citation.findings) and not wording.is_problem(result.findings):
        advice.insert(0, f"{heading}.")
        heading = wording.citation_heading(citation)
    shown = []
    if result.verdict is Verdict.DIFFERS:
        brief, source = excerpt(result.text, _LONG_QUOTATION), excerpt(result.passage, _LONG_QUOTATION)
        shown = [f"Brief:  “{brief}”", f"Source: “{source}”"]
    advice += _about(citation) if citation else []
    if result.decision:
        advice.append(wording.decided(result.decision))
    title = ": ".join(filter(None, (heading, result.cited_as))) + _whereabouts(result)
    location = wording.location(result) if result.evidence else ""
    if advice or shown:
        advice.append(location)
    elif location:
        title += f". {location}"
    return _comment(result.place, result.id, wording.severity(findings), title, advice, shown)


def _whereabouts(result: QuotationResult) -> str:
    """A comment on a note or text box sits on its mark, so it says which words it means."""
    if result.story is Story.BODY:
        return ""
    words = result.text.split()
    story = "text box" if result.story is Story.TEXT_BOX else f"{result.story} {result.note}"
    return f" ({story}, “{' '.join(words[:_OPENING_WORDS])}{' …' if len(words) > _OPENING_WORDS else ''}”)"
