"""Puts the services' answers into results."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from engine import wording
from engine.form.plausibility import pinned_pages
from engine.model.existence import Doubt, Existence, ExistenceVerdict
from engine.model.identity import ReporterCite
from engine.model.pack import Citation, Form, Pack
from engine.model.results import CitationResult, Finding, Results, Severity
from engine.model.source import Reading
from quoteproof.online.references import Reference
from quoteproof.online.service import Answer

_RULES: dict[ExistenceVerdict | Doubt, tuple[str, Severity]] = {
    ExistenceVerdict.NOT_FOUND: ("citation-not-found", Severity.ERROR),
    ExistenceVerdict.RETRACTED: ("citation-retracted", Severity.ERROR),
    Doubt.MISMATCH: ("citation-name-mismatch", Severity.ERROR),
    Doubt.DETAILS: ("citation-unconfirmed", Severity.WARNING),
    Doubt.NO_TRACE: ("citation-unconfirmed", Severity.WARNING),
    Doubt.NEARLY: ("citation-unconfirmed", Severity.NOTE),
    Doubt.WEAK: ("citation-unconfirmed", Severity.NOTE),
    ExistenceVerdict.SOURCE_UNAVAILABLE: ("citation-unavailable", Severity.NOTE),
}
"""Worst first. VERIFIED and OUTSIDE COVERAGE make no finding."""


def with_existence(
    pack: Pack, results: Results, cited: Mapping[str, Sequence[Reference]], answers: Mapping[Reference, Answer]
) -> Results:
    """Gives every citation its authority's verdict. The finding goes on the first in the brief's own text."""
    by_id = {citation.id: citation for citation in pack.citations}
    fetched = {source.path for source in pack.sources if source.reading is Reading.FETCHED}
    first: dict[Reference, str] = {}
    for citation in sorted(pack.citations, key=lambda c: pack.brief.paragraphs[c.place.start.paragraph].index):
        for reference in cited.get(citation.id, ()):
            first.setdefault(reference, citation.id)

    def judged(result: CitationResult) -> CitationResult:
        own = [(reference, answers[reference]) for reference in cited.get(result.id, ())]
        if not own:
            return result
        found = [f for reference, answer in own if first[reference] == result.id for f in _findings(answer.existence)]
        if not result.source:  # with the file at hand, the form rules have said so already
            found += _past_the_end(by_id[result.id], own[0][1])
        worst = min((answer.existence for _, answer in own), key=_rank)
        # A fetched file's caption is the index's own, and has just been compared.
        compared = worst.doubt is not None and result.source in fetched
        kept = (
            finding for finding in result.findings if not (compared and found and finding.rule == "caption-mismatch")
        )
        return replace(result, existence=worst, findings=(*found, *kept))

    return replace(results, citations=tuple(map(judged, results.citations)))


def _rank(existence: Existence) -> int:
    outcome = existence.doubt or existence.verdict
    return list(_RULES).index(outcome) if outcome in _RULES else len(_RULES)


def _findings(existence: Existence) -> Iterator[Finding]:
    if rule := _RULES.get(existence.doubt or existence.verdict):
        yield Finding(*rule, f"{wording.EXISTENCE[existence.verdict]}: {existence.message} {existence.link}".strip())
    if existence.remark:
        yield Finding("citation-remark", Severity.NOTE, existence.remark)


def _past_the_end(citation: Citation, answer: Answer) -> Iterator[Finding]:
    if answer.pages and citation.form is not Form.ID:
        pagination, last = answer.pages
        volume, _, reporter = pagination.partition(" ")
        if (page := max(pinned_pages(citation, ReporterCite(volume, reporter)), default=0)) > last:
            message = f"Page {page} comes after this case, which ends at {pagination} at {last}. Correct the pin."
            yield Finding("citation-remark", Severity.WARNING, message)
