"""Recognises a quotation, citation or notice in a later draft, where its id and place have changed."""

import hashlib
import zlib
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from engine.model.identity import Kind
from engine.model.pack import Authority, Pack, Pin, Status
from engine.model.results import CitationResult, QuotationResult, Results, Severity, Verdict
from engine.model.values import Span, Value
from engine.text.words import single_spaced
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


class _Cited(NamedTuple):
    """This is what a citation gives to its own subject and to those of its quotations."""

    signal: str = ""
    authority: str = ""
    origin: str = ""
    """This is what a quotation is said to come from. An unchanged `Id.` differs once it means another authority."""
    former: str = ""
    accepted: bool = False


_UNCITED = _Cited()


def subjects(pack: Pack, results: Results) -> list[Subject]:
    """Returns the quotations, then the citations, then the notices, each in the brief's order."""
    digests = {source.path: source.sha256 for source in results.sources}
    citations = {
        each.id: _cited(each.signal, each.text, each.authority, each.pins, each.parentheticals, each.source_status)
        for each in pack.citations
    }
    emphasis = {quotation.id: quotation.emphasis for quotation in pack.quotations}
    texts = [paragraph.text for paragraph in pack.brief.paragraphs]

    def subject(name: str, item: Item, citation: str | None = None, source: str | None = None) -> Subject:
        start, end = item.place
        before = texts[start.paragraph][: start.offset][-_CONTEXT:]
        after = texts[end.paragraph][end.offset : end.offset + _CONTEXT]
        cited, digest = citations.get(citation or "", _UNCITED), digests.get(source or "", "")
        return _subject(name, item, cited, digest, emphasis.get(name, ()), before, after)

    return [
        *(subject(each.id, each, each.citation, each.source) for each in results.quotations),
        *(subject(each.id, each, each.id, each.source) for each in results.citations),
        *(subject(f"n{number}", each) for number, each in enumerate(results.notices, 1)),
    ]


@lru_cache(maxsize=1 << 13)  # every request about a check asks for its standing, and an edit changes few results
def _subject(
    name: str, item: Item, cited: _Cited, source: str, emphasis: tuple[Span, ...], before: str, after: str
) -> Subject:
    if isinstance(item, QuotationResult):
        kind, cited_as = SubjectKind.QUOTATION, item.cited_as
        quoted = (item.text, *map(str, chain.from_iterable(emphasis)))
        fingerprint = _digest(kind, cited.origin, source, *quoted)
        former = _digest(kind, cited.former, source, *quoted)
    elif isinstance(item, CitationResult):
        kind, cited_as = SubjectKind.CITATION, str(item.authority or "")
        fingerprint = _digest(kind, cited.signal, item.text, cited.authority, source)
        former = _digest(kind, cited.former or item.text, source)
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
        authority=_digest(cited.authority),
        source=source,
        accepted=cited.accepted,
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
    sampled = set(earlier.sample)

    def evidence(later: Subject) -> tuple[bool, bool, float]:
        shared = len(sampled.intersection(later.sample)) / max(len(earlier.sample), len(later.sample), 1)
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


@lru_cache(maxsize=1 << 13)
def _cited(
    signal: str,
    text: str,
    authority: Authority | None,
    pins: tuple[Pin, ...],
    parentheticals: tuple[str, ...],
    status: Status,
) -> _Cited:
    known_as = _authority(authority) if authority else ""
    origin = _digest(signal, known_as or text, *(pin.text for pin in pins), *parentheticals)
    return _Cited(signal, known_as, origin, _digest(signal, text, str(authority or "")), status is Status.ACCEPTED)


@lru_cache(maxsize=1 << 13)
def _sample(text: str) -> tuple[int, ...]:
    spelt = single_spaced(text.lower()).encode(errors="replace").split()
    return tuple(sorted({zlib.crc32(word.strip(b".,;:")) & 0xFFF for word in spelt})[:_SAMPLED_WORDS])


@lru_cache(maxsize=1 << 16)  # a new paragraph moves every later result, and changes none of their digests
def _digest(*parts: str) -> str:
    """Returns a digest that ignores spacing. It is stored, so it must not change between releases."""
    joined = "\0".join(map(single_spaced, parts))
    return hashlib.sha256(joined.encode(errors="replace")).hexdigest()[:32]
