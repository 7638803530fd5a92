"""Finds the sentences of a brief that cite the record, and has their figures checked against it."""

from collections.abc import Callable, Collection, Iterator

from engine.advice import facts
from engine.advice.facts import Assertion
from engine.model.identity import Kind
from engine.model.pack import Citation, Pack, Point
from engine.model.results import Finding
from engine.model.values import Span
from engine.quotes.index import SourceIndex
from engine.text.sentences import sentence_spans, sentence_starts
from quoteproof.advice.attachment import Attachment, BriefProse, explanation

_NOT_DIRECT = ("cf", "but", "contra", "compare", "see generally")
"""Signals that do not offer the source as saying what the sentence says."""


def findings(pack: Pack, index: Callable[[str], SourceIndex]) -> Iterator[tuple[str, Finding]]:
    """Yields findings on facts, each with its citation. `index` takes a source's id."""
    for _, assertion in assertions(pack):
        yield from checked(pack, assertion, index)


def checked(pack: Pack, assertion: Assertion, index: Callable[[str], SourceIndex]) -> Iterator[tuple[str, Finding]]:
    """Returns the findings on one sentence. A record's file may have been read as several documents."""
    sources = [citation.source or "" for citation in assertion.citations]
    files = {index(each).source.path for each in sources}
    parts = {source.id for source in pack.sources if source.path in files}.difference(sources)
    cited = sorted(parts.intersection(each.source for each in pack.citations)) if parts else []
    return facts.findings(assertion, [*map(index, sources)], [*map(index, cited)])


def assertions(pack: Pack, kinds: Collection[Kind] = (Kind.RECORD,)) -> Iterator[tuple[Point, Assertion]]:
    """Yields each sentence, clause or parenthetical whose sources are all in the folder, with where it begins."""

    def wanted(citation: Citation) -> bool:
        return bool(citation.source and citation.authority and citation.authority.kind in kinds)

    paragraphs = dict.fromkeys(citation.place.start.paragraph for citation in pack.citations if wanted(citation))
    if not paragraphs:
        return
    brief = BriefProse(pack, lambda text: sentence_spans(text, sentence_starts(text)))
    for at in paragraphs:
        for string in brief.parts(at)[0]:
            direct = all(each.source and not each.signal.startswith(_NOT_DIRECT) for each in string.citations)
            if direct and wanted(string.citations[0]) and (attached := brief.attached(at, string)):
                yield _assertion(brief, attached, tuple(string.citations))
            for citation in filter(wanted, string.citations):
                if explained := explanation(citation):
                    start = brief.paragraphs[at].text.find(explained, citation.place.start.offset, string.end)
                    if start >= 0:
                        inside = Attachment(at, Span(start, start + len(explained)), asserts=True)
                        yield _assertion(brief, inside, (citation,))


def _assertion(brief: BriefProse, attached: Attachment, citations: tuple[Citation, ...]) -> tuple[Point, Assertion]:
    at, (start, end), _ = attached
    text = brief.paragraphs[at].text[start:end]
    for string in brief.parts(at)[0]:
        if start <= string.start and string.end <= end:
            text = text[: string.start - start].ljust(string.end - start) + text[string.end - start :]
    quoted = (Span(first - start, last - start) for first, last in brief.quoted[at] if first < end and start < last)
    return Point(at, start), Assertion(text, citations, tuple(sorted(quoted)))
