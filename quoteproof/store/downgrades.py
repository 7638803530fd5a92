"""Lays on a check the downgrades that disputes and audits have made, and notes that the brief was checked."""

import sqlite3
from collections.abc import Callable

from msgspec.structs import replace

from engine.model.pack import Pack
from engine.model.results import CitationResult, QuotationResult, Results
from parsers.errors import QuoteproofError
from quoteproof.matter.paths import Matter
from quoteproof.store import database, escalations, identity
from quoteproof.store.grades import grade


def apply(matter: Matter, pack: Pack, results: Results, warn: Callable[[str], None], *, record: bool) -> Results:
    """A store that cannot be used does not stop a check."""
    if not (record or database.exists()):
        return results
    try:
        with database.connect() as connection:
            if record and matter.brief.suffix.lower() != ".json":
                note(connection, matter, pack, results)
        return held(matter, pack, results)
    except QuoteproofError as error:
        warn(f"Downgrades from disputes and audits are not shown. {error}")
        return results


def note(connection: sqlite3.Connection, matter: Matter, pack: Pack, results: Results) -> None:
    """The text matters only once the brief has been signed, so checking a draft again writes nothing."""
    key = database.key(matter)
    signed = connection.execute("SELECT 1 FROM signoffs WHERE folder = ? AND brief = ?", key).fetchone()
    row = (*key, identity.text_digest(pack.brief) if signed else "", identity.rests_on_sample(results))
    if not connection.execute(
        "SELECT 1 FROM briefs WHERE (folder, brief, text_sha256, sample) = (?, ?, ?, ?)", row
    ).fetchone():
        connection.execute("INSERT OR REPLACE INTO briefs VALUES (?, ?, ?, ?)", row)


def held(matter: Matter, pack: Pack, results: Results) -> Results:
    """The results, with none higher than a hold on it allows."""
    with database.connect() as connection:
        holds = escalations.holds(connection, database.key(matter))
    if not holds:
        return results
    prints = identity.fingerprints(pack, results)

    def quotation(result: QuotationResult) -> QuotationResult:
        for fingerprint, hold in holds:
            applies = fingerprint == prints[result.id] and grade(result).rises_above(grade(hold))
            if applies and isinstance(hold, QuotationResult):
                shown = {name: getattr(hold, name) for name in _JUDGED}
                result = replace(result, **shown)
        return result

    def citation(result: CitationResult) -> CitationResult:
        for fingerprint, hold in holds:
            applies = fingerprint == prints[result.id] and grade(result).rises_above(grade(hold))
            if applies and isinstance(hold, CitationResult):
                result = replace(result, findings=hold.findings, existence=hold.existence)
        return result

    return replace(
        results, quotations=tuple(map(quotation, results.quotations)), citations=tuple(map(citation, results.citations))
    )


_JUDGED = ("verdict", "pin", "findings", "pages", "passage", "differences", "explanation")
"""A held quotation keeps its own place in the brief, and its own evidence of where the words stand."""
