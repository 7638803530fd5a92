"""Turns results into comments, for the commented copy and the task pane alike."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from engine import wording
from engine.model.pack import Place, Story
from engine.model.results import CitationResult, QuotationResult, Results, Severity, Verdict
from engine.model.values import Value
from engine.text.words import excerpt

_LONG_QUOTATION = 60
"""Words. A comment on a longer one shows only its ends; the remedy names what differs."""
_OPENING_WORDS = 6
_LITTLE = 0.5
"""A check that compared less than this share of the quotations must not be mistaken for a clean bill of health."""
_COMPARED = (Verdict.CONFIRMED, Verdict.DIFFERS, Verdict.UNCONFIRMED)


class Comment(Value, frozen=True):
    """A comment is what we say at one place in the brief."""

    place: Place
    text: str
    """Its first line is the heading."""
    subject: str = ""
    """The id of its quotation or citation; `n1`, `n2` and so on for notices."""
    severity: Severity | None = None
    title: str = ""
    advice: tuple[str, ...] = ()
    """The lines of the text after its title, without the two that set the brief's words beside the source's."""


def comments(results: Results, *, only_problems: bool = False, all_comments: bool = False) -> list[Comment]:
    """Returns a comment for each quotation, and for each other citation or notice that has something to say.

    The first quotation from a source that could not be consulted speaks for the rest, unless `all_comments` is set.
    `only_problems` keeps those comments, the errors and warnings, and whatever a reviewer has written on.
    """
    groups = _unconsulted(results)
    found = list(_all(results, [] if all_comments else groups))
    if only_problems:
        kept = {name for group in groups for name in (group if all_comments else group[:1])} | _annotated(results)
        found = [c for c in found if c.severity in (Severity.ERROR, Severity.WARNING) or c.subject in kept]
    return sorted(found, key=attrgetter("place"))


def little_compared(results: Results) -> str:
    """Returns the sentence that must come first when a check could compare little, and otherwise nothing."""
    total = len(results.quotations)
    compared = sum(quotation.verdict in _COMPARED for quotation in results.quotations)
    if not total:
        return "No quotation was found in this brief, so no words were compared with a source."
    if compared >= _LITTLE * total:
        return ""
    lacking = sum(len(missing.quotations) for missing in results.missing_sources)
    uncited = sum(quotation.verdict is Verdict.UNATTRIBUTED for quotation in results.quotations)
    reasons = {
        "whose source is not in the folder": lacking,
        "with no citation": uncited,
        "whose source could not be read or told": total - compared - lacking - uncited,
    }
    why = "; ".join(f"{count:,} {reason}" for reason, count in reasons.items() if count)
    share = f"Only {compared:,} of the {total:,} quotations" if compared else "No quotation"
    return f"{share} could be compared with a source. Not checked: {why}."


def _unconsulted(results: Results) -> list[tuple[str, ...]]:
    """Returns the quotations of each source that is missing or could not be read."""
    unreadable = {source.path for source in results.sources if source.problem}
    by_file: dict[str | None, list[str]] = defaultdict(list)
    for quotation in results.quotations:
        if quotation.source in unreadable and quotation.verdict is Verdict.SOURCE_UNAVAILABLE:
            by_file[quotation.source].append(quotation.id)
    return [*(missing.quotations for missing in results.missing_sources), *map(tuple, by_file.values())]


def _annotated(results: Results) -> set[str]:
    """Returns the subjects of the comments that carry a reviewer's own words."""
    decisions = [(quotation.id, quotation.decision) for quotation in results.quotations]
    decisions += [((*citation.quotations, citation.id)[0], citation.decision) for citation in results.citations]
    decisions += [(f"n{number}", notice.decision) for number, notice in enumerate(results.notices, 1)]
    return {subject for subject, decision in decisions if decision and (decision.reason or decision.notes)}


def _all(results: Results, groups: list[tuple[str, ...]]) -> Iterator[Comment]:
    """Yields every comment, with one for all the quotations of each group."""
    folded = {citation.quotations[0]: citation for citation in results.citations if citation.quotations}
    speaks_for = {group[0]: len(group) for group in groups}
    spoken_for = {name for group in groups for name in group[1:]}
    for quotation in results.quotations:
        cited = folded.get(quotation.id)
        if quotation.id not in spoken_for or quotation.decision or quotation.findings:
            yield _on_quotation(quotation, cited, speaks_for.get(quotation.id, 1))
        elif cited and _about(cited):
            yield _on_citation(cited, quotation.id, quotation.place)
    for citation in results.citations:
        if not citation.quotations and _about(citation):
            yield _on_citation(citation, citation.id, citation.place)
    for number, notice in enumerate(results.notices, 1):
        title = f"{wording.RULE_HEADINGS[notice.finding.rule]}: {excerpt(notice.text)}"
        decided = [wording.decided(notice.decision)] if notice.decision else []
        yield _comment(notice.place, f"n{number}", notice.finding.severity, title, [notice.finding.message, *decided])


def _comment(
    place: Place, subject: str, severity: Severity | None, title: str, advice: Sequence[str], shown: Sequence[str] = ()
) -> Comment:
    """Returns a comment whose text is its title, the two passages to compare, and its advice."""
    lines = tuple(filter(None, advice))
    return Comment(place, "\n".join([title, *shown, *lines]), subject, severity, title, lines)


def _about(citation: CitationResult) -> list[str]:
    """Returns what there is to say of a citation, a line each."""
    lines = [finding.message for finding in citation.findings]
    if citation.support and citation.support.advice:
        lines.append(citation.support.advice)
    return [*lines, wording.decided(citation.decision)] if citation.decision else lines


@lru_cache(maxsize=1 << 12)
def _on_citation(citation: CitationResult, subject: str, place: Place) -> Comment:
    """Returns a comment that speaks of a citation alone."""
    heading = wording.citation_heading(citation) or wording.CHECK_CITATION
    title = f"{heading}: {excerpt(citation.text, 14)}"
    return _comment(place, subject, wording.severity(citation.findings), title, _about(citation))


def _corrections(result: QuotationResult) -> Iterator[str]:
    """Yields what the writer can paste, each whole and on a line of its own."""
    if result.correction and result.correction.quotation:
        yield f"Corrected quotation: “{result.correction.quotation}”"
    if result.correction and result.correction.citation:
        yield f"Corrected citation: {result.correction.citation}"


@lru_cache(maxsize=1 << 12)  # the commented copy and the pane ask for the same comments, and an edit changes few
def _on_quotation(result: QuotationResult, citation: CitationResult | None, speaks_for: int) -> Comment:
    """Returns the comment on a quotation and its citation. `speaks_for` counts the quotations that it covers."""
    heading, advice = wording.heading(result), [*wording.details(result), *_corrections(result)]
    if speaks_for > 1:
        advice.append(f"The brief quotes this source {speaks_for:,} times. This comment stands for them all.")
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
    """Returns which words are meant, for a comment on a note or text box, which sits on its mark."""
    if result.story is Story.BODY:
        return ""
    words = result.text.split()
    story = "text box" if result.story is Story.TEXT_BOX else f"{result.story} {result.note}"
    return f" ({story}, “{' '.join(words[:_OPENING_WORDS])}{' …' if len(words) > _OPENING_WORDS else ''}”)"
