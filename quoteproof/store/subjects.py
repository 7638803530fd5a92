"""Recognises a quotation, citation or notice in a later draft, where its id and place have changed."""

import hashlib
import zlib
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import chain

from engine.model.identity import Kind
from engine.model.pack import Authority, Citation, Pack, Status
from engine.model.results import CitationResult, QuotationResult, Results, Severity, Verdict
from engine.model.values import Span, Value
from quoteproof.store import grades
from quoteproof.store.grades import Grade
from quoteproof.store.identity import Item

_CONTEXT = 80
"""Characters on each side."""
_SAMPLED_WORDS = 12
"""So many of a subject's words are enough to know it again after a correction, and too few to rebuild it from."""
_ALIKE = 0.5
"""A corrected quotation keeps at least this share of its sampled words."""


class SubjectKind(StrEnum):
    """A person can decide about results of these kinds."""

    QUOTATION = "quotation"
    CITATION = "citation"
    NOTICE = "notice"


class Subject(Value, frozen=True, kw_only=True):
    """A subject is all that a result's standing depends on, in a form that can be stored without the brief's words."""

    id: str
    kind: SubjectKind
    fingerprint: str
    """It changes with the words, what is cited, the pin or the source, and with nothing else."""
    former: str
    """This is the fingerprint as versions 1 and 2 of the store made it."""
    problems: frozenset[str]
    """A decision covers only the problems that its maker saw."""
    grade: Grade
    context: str
    words: str
    sample: tuple[int, ...]
    authority: str
    source: str
    """This is the SHA-256 of the file that it was checked against."""
    accepted: bool
    """A person has accepted that file as the authority."""
    heading: str
    cited_as: str

    @property
    def title(self) -> str:
        """Returns its heading and citation."""
        return ": ".join(filter(None, (self.heading, self.cited_as)))


def subjects(pack: Pack, results: Results) -> list[Subject]:
    """Returns the quotations, then the citations, then the notices, each in the brief's order."""
    digests = {source.path: source.sha256 for source in results.sources}
    citations = {citation.id: citation for citation in pack.citations}
    emphasis = {quotation.id: quotation.emphasis for quotation in pack.quotations}
    texts = [paragraph.text for paragraph in pack.brief.paragraphs]

    def subject(name: str, item: Item, cited: str | None = None, source: str | None = None) -> Subject:
        start, end = item.place
        before = texts[start.paragraph][: start.offset][-_CONTEXT:]
        after = texts[end.paragraph][end.offset : end.offset + _CONTEXT]
        citation, digest = citations.get(cited or ""), digests.get(source or "", "")
        return _subject(name, item, citation, digest, emphasis.get(name, ()), before, after)

    return [
        *(subject(each.id, each, each.citation, each.source) for each in results.quotations),
        *(subject(each.id, each, each.id, each.source) for each in results.citations),
        *(subject(f"n{number}", each) for number, each in enumerate(results.notices, 1)),
    ]


@lru_cache(maxsize=1 << 13)  # every request about a check asks for its standing, and an edit changes few results
def _subject(
    name: str, item: Item, citation: Citation | None, source: str, emphasis: tuple[Span, ...], before: str, after: str
) -> Subject:
    authority = _authority(citation.authority) if citation and citation.authority else ""
    named = _digest(citation.signal, citation.text, citation.authority or "") if citation else ""
    if isinstance(item, QuotationResult):
        kind, cited_as, quoted = SubjectKind.QUOTATION, item.cited_as, (item.text, *chain.from_iterable(emphasis))
        fingerprint = _digest(kind, _cited(citation, authority), source, *quoted)
        former = _digest(kind, named, source, *quoted)
    elif isinstance(item, CitationResult):
        kind, cited_as = SubjectKind.CITATION, str(item.authority or "")
        fingerprint = _digest(kind, citation.signal if citation else "", item.text, authority, source)
        former = _digest(kind, named or item.text, source)
    else:
        kind, cited_as = SubjectKind.NOTICE, ""
        fingerprint = former = _digest(kind, item.finding.rule, item.text)
    return Subject(
        id=name,
        kind=kind,
        fingerprint=fingerprint,
        former=former,
        problems=problems(item),
        grade=grades.grade(item),
        context=_digest(before, after),
        words=words(item),
        sample=_sample(item.text),
        authority=_digest(authority),
        source=source,
        accepted=citation is not None and citation.source_status is Status.ACCEPTED,
        heading=grades.heading(item),
        cited_as=cited_as,
    )


def fingerprints(pack: Pack, results: Results) -> dict[str, str]:
    """Returns each subject's fingerprint by its id."""
    return {subject.id: subject.fingerprint for subject in subjects(pack, results)}


def words(item: Item) -> str:
    """Returns a digest of a result's own words."""
    return _digest(item.text)


def problems(item: Item) -> frozenset[str]:
    """Returns a name for each thing that a decision on the result would be about."""
    found = {"-".join(each.rule.split()) for each in grades.findings(item) if each.severity is not Severity.NOTE}
    if isinstance(item, QuotationResult) and item.verdict is not Verdict.CONFIRMED:
        found.add(item.verdict.value)
    if isinstance(item, CitationResult) and item.support and item.support.advice:
        found.add(f"support-{_digest(item.support.proposition)}")
    return frozenset(found)


def successor(earlier: Subject, candidates: Iterable[Subject]) -> Subject | None:
    """Returns the subject that an earlier one has become after an edit, or None if it was taken out."""

    def evidence(later: Subject) -> tuple[bool, bool, float]:
        shared = len(set(earlier.sample) & set(later.sample)) / max(len(earlier.sample), len(later.sample), 1)
        same_authority = later.authority == earlier.authority
        alike = shared if shared >= _ALIKE and same_authority else 0
        same_words = later.words == earlier.words and (same_authority or earlier.kind is SubjectKind.QUOTATION)
        return same_words, later.context == earlier.context and (same_authority or shared >= _ALIKE), alike

    best = max((each for each in candidates if each.kind is earlier.kind), key=evidence, default=None)
    return best if best and any(evidence(best)) else None


def meant(twins: Sequence[Subject], context: str, ordinal: int, among: int) -> Subject | None:
    """Returns which of some identical subjects an act was about, or None when that cannot be told."""
    alike = [twin for twin in twins if twin.context == context]
    if len(alike) == 1:
        return alike[0]
    return twins[ordinal] if len(twins) == among else None


def _authority(authority: Authority) -> str:
    """Returns what identifies an authority. A case is known by where it is reported, however its name is spelt."""
    if authority.cites:
        return str(authority.cites[0])
    return authority.docket if authority.kind is Kind.CASE and authority.docket else str(authority)


def _cited(citation: Citation | None, authority: str) -> str:
    """Returns what a quotation is said to come from. An unchanged `Id.` differs once it means another authority."""
    if citation is None:
        return ""
    pins = (pin.text for pin in citation.pins)
    return _digest(citation.signal, authority or citation.text, *pins, *citation.parentheticals)


def _sample(text: str) -> tuple[int, ...]:
    hashes = {zlib.crc32(word.strip(".,;:").encode(errors="replace")) & 0xFFF for word in text.lower().split()}
    return tuple(sorted(hashes)[:_SAMPLED_WORDS])


@lru_cache(maxsize=1 << 16)
def _digest(*parts: object) -> str:
    """Returns a digest that ignores spacing. It is stored, so it must not change between releases."""
    joined = "\0".join(" ".join(str(part).split()) for part in parts)
    return hashlib.sha256(joined.encode(errors="replace")).hexdigest()[:32]
