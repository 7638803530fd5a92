"""Adds to each citation what the brief and its folder show about it, apart from its form."""

from collections import defaultdict
from datetime import date, timedelta
from itertools import chain

from msgspec.structs import replace

from engine.advice import cross_references, history, tables
from engine.model.pack import Pack
from engine.model.results import Finding, Results

_STALE = timedelta(days=90)
"""A citator's flag is worth little after a term's new decisions."""


def add_findings(pack: Pack, results: Results) -> Results:
    """Returns the results with findings on history, the table of authorities and cross-references."""
    found: dict[str, list[Finding]] = defaultdict(list)
    stale_before = (date.today() - _STALE).isoformat()
    for citation, finding in chain(
        history.findings(pack, stale_before), tables.findings(pack), cross_references.findings(pack)
    ):
        found[citation].append(finding)
    citations = (replace(c, findings=(*found[c.id], *c.findings)) if c.id in found else c for c in results.citations)
    return replace(results, citations=tuple(citations))
