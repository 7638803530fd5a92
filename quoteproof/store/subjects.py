"""Recognises a quotation, citation or notice in a later draft, where its id and place have changed."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.model.pack import Citation, Pack, Place
from engine.model.results import Finding, Results, Severity, Verdict

_CONTEXT = 80
"""Characters on each side."""


class Subject(NamedTuple):
    id: str
    """As in `Comment.subject`."""
    fingerprint: str
    """Changes with its words, its citation or its source, and with nothing else."""
    problems: frozenset[str]
    """A decision covers only the problems that its maker saw."""
    context: str


def subjects(pack: Pack, results: Results) -> dict[str, list[Subject]]:
    """By fingerprint, each list in the brief's order."""
    twins = defaultdict(list)
    for subject in _each(pack, results):
        twins[subject.fingerprint].append(subject)
    return dict(twins)


def _each(pack: Pack, results: Results) -> Iterator[Subject]:
    digests = {source.path: source.sha256 for source in results.sources}
    cited = {citation.id: _cited(citation) for citation in pack.citations}
    emphasis = {quotation.id: [at for span in quotation.emphasis for at in span] for quotation in pack.quotations}
    for quotation in results.quotations:
        words = (quotation.text, *emphasis.get(quotation.id, ()))
        basis = (cited.get(quotation.citation or "", ""), digests.get(quotation.source or "", ""))
        problems = _problems(quotation.findings) | {quotation.verdict.value} - {Verdict.CONFIRMED.value}
        yield Subject(quotation.id, _digest("quotation", *basis, *words), problems, _context(pack, quotation.place))
    for citation in results.citations:
        problems = _problems(citation.findings)
        if citation.support and citation.support.advice:
            problems |= {f"support-{_digest(citation.support.proposition)}"}
        fingerprint = _digest("citation", cited.get(citation.id, citation.text), digests.get(citation.source or "", ""))
        yield Subject(citation.id, fingerprint, problems, _context(pack, citation.place))
    for number, notice in enumerate(results.notices, 1):
        fingerprint = _digest("notice", notice.finding.rule, notice.text)
        yield Subject(f"n{number}", fingerprint, _problems([notice.finding]), _context(pack, notice.place))


def _cited(citation: Citation) -> str:
    """An unchanged `Id.` is another citation once it refers to another authority."""
    return _digest(citation.signal, citation.text, citation.authority or "")


def _problems(findings: Sequence[Finding]) -> frozenset[str]:
    return frozenset("-".join(finding.rule.split()) for finding in findings if finding.severity is not Severity.NOTE)


def _context(pack: Pack, place: Place) -> str:
    before = pack.brief.paragraphs[place.start.paragraph].text[: place.start.offset]
    after = pack.brief.paragraphs[place.end.paragraph].text[place.end.offset :]
    return _digest(before[-_CONTEXT:], after[:_CONTEXT])


def _digest(*parts: object) -> str:
    """Stored, so it must not change between releases. Spacing makes no difference to it."""
    joined = "\0".join(" ".join(str(part).split()) for part in parts)
    return hashlib.sha256(joined.encode(errors="replace")).hexdigest()[:32]
