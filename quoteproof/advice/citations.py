"""Adds to each citation what the brief and its folder show about it, apart from its form."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import cache
from itertools import chain

from msgspec.structs import replace

from engine.advice import absent_pins, cross_references, history, tables
from engine.model.identity import Kind
from engine.model.pack import Pack
from engine.model.results import Finding, Results
from engine.model.source import Source
from engine.quotes.index import SourceIndex

_STALE = timedelta(days=90)
"""A citator's flag is worth little after a term's new decisions."""


def add_findings(pack: Pack, results: Results, index_of: Callable[[Source], SourceIndex] = SourceIndex) -> Results:
    """Returns the results with findings on facts, pins, history, the table of authorities and cross-references."""
    sources = {source.id: source for source in pack.sources}
    index = cache(lambda source_id: index_of(sources[source_id]))
    found: dict[str, list[Finding]] = defaultdict(list)
    stale_before = (date.today() - _STALE).isoformat()
    for citation, finding in chain(
        _on_facts(pack, index),
        absent_pins.findings(pack, results, index),
        history.findings(pack, stale_before),
        tables.findings(pack),
        cross_references.findings(pack),
    ):
        found[citation].append(finding)
    citations = (replace(c, findings=(*found[c.id], *c.findings)) if c.id in found else c for c in results.citations)
    return replace(results, citations=tuple(citations))


def _on_facts(pack: Pack, index: Callable[[str], SourceIndex]) -> Iterator[tuple[str, Finding]]:
    """Yields findings on facts. A brief whose record is not in the folder does not load what finds them."""
    if any(each.source and each.authority and each.authority.kind is Kind.RECORD for each in pack.citations):
        from quoteproof.advice import record

        yield from record.findings(pack, index)
