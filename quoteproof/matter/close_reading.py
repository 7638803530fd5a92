"""Binds a brief to its sources, and then reads more closely the sheets on which its verdicts turn.

Scans are recognised as far as the quotations need, and a page that accuses is read a second way. All that is found
goes into the pack, so a stored pack gives the same verdicts with no file at hand.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from engine.judging.judge import judge
from engine.model.pack import Pack
from engine.model.results import Results, Verdict
from engine.model.source import Source, Suspect
from engine.model.values import Span
from parsers.errors import UnreadableError
from parsers.sources.faults import with_suspects
from quoteproof.matter import binding
from quoteproof.matter.binding import BoundPack, Gathered
from quoteproof.matter.paths import Matter
from quoteproof.progress import Reporter
from quoteproof.reading import second_reading
from quoteproof.reading.ocr_plan import next_sheets
from quoteproof.reading.shelf import Shelf, source_bytes

_ACCUSING = (Verdict.DIFFERS, Verdict.UNCONFIRMED)


class CloselyRead(Struct, frozen=True):
    pack: Pack
    warnings: tuple[str, ...]
    judged: Results | None
    """The engine's results for this very pack, where they were worked out on the way."""


def bind(
    matter: Matter,
    pack: Pack,
    shelf: Shelf,
    progress: Reporter,
    *,
    record: bool = False,
    every_citation: bool = False,
    gathered: Gathered | None = None,
    judging: Callable[[Pack], Results] | None = None,
) -> CloselyRead:
    """Returns the pack with its sources, ready to be judged. `every_citation` also reads pages cited unquoted.

    `judging` is a quicker way to the pack's first results, for a caller that wants them in any case.
    """
    rebind = partial(binding.bind, matter, pack, shelf, progress, record=record)
    bound = rebind(gathered=gathered)
    first = judging(bound.pack) if judging else None
    if first is None and any(map(_has_sheets, bound.pack.sources)):
        first = _judged(bound.pack, shelf)
    if first and next_sheets(bound.pack, first, every_citation=every_citation):
        bound, first = _recognised(matter, bound, first, rebind, shelf, progress, every_citation=every_citation)
    pack = _read_twice(matter, bound.pack, first, shelf, progress) if first else bound.pack
    return CloselyRead(pack, bound.warnings, first if pack is bound.pack else None)


def read_twice(matter: Matter, pack: Pack, shelf: Shelf, progress: Reporter) -> Pack:
    """Returns a bound pack with a suspect wherever a second reading bears out a quotation that the first accuses."""
    return _read_twice(matter, pack, _judged(pack, shelf), shelf, progress)


def _has_sheets(source: Source) -> bool:
    return bool(source.stretches and source.stretches[0].sheet)


def _read_twice(matter: Matter, pack: Pack, first: Results, shelf: Shelf, progress: Reporter) -> Pack:
    sources = {source.id: source for source in pack.sources if _has_sheets(source)}
    citations = {citation.id: citation for citation in pack.citations}
    accusations: list[second_reading.Accusation] = []
    confirmed: dict[str, list[Span]] = defaultdict(list)
    for result in first.quotations:
        if result.verdict is Verdict.CONFIRMED and result.evidence:
            confirmed[result.evidence.source_id] += result.evidence.spans
        citation = citations.get(result.citation or "")
        if result.verdict in _ACCUSING and citation and citation.source in sources:
            with shelf.lock:
                accusations += filter(
                    None, [second_reading.doubtful(result, citation, shelf.index(sources[citation.source]))]
                )
    if not accusations:
        return pack
    from quoteproof.reading.readers import read_again

    wanted: dict[str, set[int]] = defaultdict(set)
    for each in accusations:
        wanted[each.index.source.sha256].update(each.sheets)
    read = read_again(wanted, _loaders(matter, sources.values()), progress)
    found: dict[str, list[Suspect]] = defaultdict(list)
    for each in accusations:
        source = each.index.source
        sheets = [read[source.sha256, number] for number in each.sheets if (source.sha256, number) in read]
        with shelf.lock:
            found[source.id] += filter(None, [second_reading.disagreement(each, sheets, confirmed[source.id])])
    if not any(found.values()):
        return pack
    return replace(pack, sources=tuple(with_suspects(source, found[source.id]) for source in pack.sources))


def _recognised(
    matter: Matter,
    bound: BoundPack,
    results: Results,
    rebind: Callable[[], BoundPack],
    shelf: Shelf,
    progress: Reporter,
    *,
    every_citation: bool,
) -> tuple[BoundPack, Results]:
    """Returns the binding and results after as many rounds of OCR as they need. Each round may change the ties."""
    from quoteproof.reading.readers import FileReader

    warnings = list(bound.warnings)
    tried: set[tuple[str, int]] = set()
    with FileReader(progress) as reader:
        while True:
            wanted = next_sheets(bound.pack, results, every_citation=every_citation)
            # A file that asks for the same sheets again could not be read with them.
            wanted = {d: sheets for d, sheets in wanted.items() if not tried.issuperset((d, n) for n in sheets)}
            if not wanted:
                return BoundPack(bound.pack, tuple(dict.fromkeys((*warnings, *bound.warnings)))), results
            tried.update((digest, number) for digest, sheets in wanted.items() for number in sheets)
            paths = {source.sha256: source.path for source in bound.pack.sources}
            for digest, reply in reader.sources(wanted, _loaders(matter, bound.pack.sources)):
                if reply.problem:
                    warnings.append(f"{paths[digest]} was read only in part: {reply.problem}")
                else:
                    shelf.keep(digest, reply.sources)
            bound = rebind()
            results = _judged(bound.pack, shelf)


def _judged(pack: Pack, shelf: Shelf) -> Results:
    with shelf.lock:
        return judge(pack, shelf.index)


def _loaders(matter: Matter, sources: Iterable[Source]) -> dict[str, Callable[[], bytes]]:
    return {source.sha256: partial(_unchanged, matter, source) for source in sources}


def _unchanged(matter: Matter, source: Source) -> bytes:
    """Returns a source's file. Sheets must never be cached under the digest of other bytes."""
    data = source_bytes(matter.sources, source.path)
    if hashlib.sha256(data).hexdigest() != source.sha256:
        raise UnreadableError("it changed while it was being read; check again once it has finished copying.")
    return data
