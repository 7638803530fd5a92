"""Reports the bad history that the folder already knows. Silence here never means that a case is good law."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from engine import wording
from engine.model.history import CitatorFlag, Treatment
from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Authority, Citation, Pack
from engine.model.results import Finding, Severity
from engine.model.source import Source
from engine.quotes.index import SourceIndex
from engine.text.case_names import agree, tells_apart
from engine.text.words import excerpt, skeleton

FLAG, HISTORY = "citator-flag", "bad-history"
_DISCLOSES = re.compile(r"(?i)\b(?:rev(?:ersed|ersal|['’][dg])|vacat\w+|overrul\w+|abrogat\w+|supersed\w+)\b")
_NEARBY = 200
"""Characters on either side of a citation in which the brief may own up to its history."""
_SHOWN_WORDS = 110


def findings(pack: Pack, stale_before: str) -> Iterator[tuple[str, Finding]]:
    """Yields findings, each with the first citation of its authority. A download before that ISO day is old."""
    sources = {source.id: source for source in pack.sources}
    by_cite: dict[ReporterCite, list[tuple[Source, Treatment]]] = defaultdict(list)
    by_name = []
    for source in pack.sources:
        for treatment in source.treatments:
            for cite in treatment.cites:
                by_cite[cite].append((source, treatment))
            if treatment.names:
                by_name.append((source, treatment))
    marked = {s.id for s in pack.sources if s.flag or s.treatments or not by_cite.keys().isdisjoint(s.identity.cites)}
    # Of most authorities the folder says nothing, and they need no closer look.
    spoken_of = {
        str(each.authority)
        for each in pack.citations
        if each.authority and (by_name or each.source in marked or not by_cite.keys().isdisjoint(each.authority.cites))
    }
    for authority, citations in _by_authority(pack, spoken_of) if spoken_of else ():
        own = next((sources[citation.source] for citation in citations if citation.source), None)
        if own and own.flag:
            yield citations[0].id, _flagged(own.flag, own.path, stale_before)
        if authority.kind is not Kind.CASE:
            continue
        cites = [*authority.cites, *(own.identity.cites if own else ())]
        said = [(own, each) for each in own.treatments if not (each.cites or each.names)] if own else []
        said += [each for cite in cites for each in by_cite.get(cite, ()) if each[0] is not own]
        said += [each for each in by_name if each[0] is not own and _names(*each, authority, cites)]
        if said and not any(_discloses(pack, citation) for citation in citations):
            yield citations[0].id, _undone(*said[0], own=said[0][0] is own)


def _by_authority(pack: Pack, names: Collection[str]) -> Iterator[tuple[Authority, list[Citation]]]:
    """Yields those of these that the brief relies on in its text, and cites not only inside another's citation."""
    groups: dict[str, list[Citation]] = defaultdict(list)
    for citation in pack.citations:
        name = str(citation.authority)
        if citation.authority and name in names and not pack.brief.paragraphs[citation.place.start.paragraph].index:
            groups[name].append(citation)
    for citations in groups.values():
        citations.sort(key=lambda citation: citation.within is not None)
        if citations[0].authority and citations[0].within is None:
            yield citations[0].authority, citations


def _names(source: Source, treatment: Treatment, authority: Authority, cites: Sequence[ReporterCite]) -> bool:
    """Tells whether a name in the sentence is this case's. The opinion must also give the case's citation somewhere."""
    if not any(tells_apart(name) and agree(name, authority.name) for name in treatment.names):
        return False
    letters = skeleton(source.text)
    return any(cite.page and skeleton(str(cite)) in letters for cite in cites)


def _discloses(pack: Pack, citation: Citation) -> bool:
    (first, start), (_, end) = citation.place
    return bool(_DISCLOSES.search(pack.brief.paragraphs[first].text, max(0, start - _NEARBY), end + _NEARBY))


def _flagged(flag: CitatorFlag, path: str, stale_before: str) -> Finding:
    when = f"as of {flag.downloaded}" if flag.downloaded else "on a day that the file does not give"
    message = f"{path} bears {flag.citator} “{flag.name}”, {when}"
    message += f": {flag.treatment}." if flag.treatment else "."
    # A bare year may be any day of it, so it is old only once the whole year is.
    if flag.downloaded and flag.downloaded < stale_before[: len(flag.downloaded)]:
        message += " That download is old, so run the citator again."
    else:
        message += " Read the treatment before relying on it."
    return Finding(FLAG, Severity.WARNING if flag.grave else Severity.NOTE, message)


def _undone(source: Source, treatment: Treatment, *, own: bool) -> Finding:
    index = SourceIndex(source)
    stretch = index.stretch(treatment.span.start)
    page = next((wording.pages([label], name) for name, label in stretch.labels.items()), "")
    where = ", ".join(filter(None, (source.path, page or (f"sheet {stretch.sheet}" if stretch.sheet else ""))))
    who = "Its subsequent history" if own else source.identity.name or "Another opinion"
    sentence = excerpt(index.shown(*treatment.span).strip(), _SHOWN_WORDS)
    return Finding(
        HISTORY,
        Severity.WARNING,
        f"{who} says that this case was {treatment.action}, and the brief does not: “{sentence}” ({where}). "
        "Check it, and add the history.",
    )
