"""Runs a disputed result's check again. A worse answer takes effect at once; a better one waits for a person."""

from enum import StrEnum

from msgspec.structs import replace

from engine.model.existence import ExistenceVerdict
from engine.model.pack import Pack
from engine.model.results import CitationResult, Notice, Results
from engine.model.values import Value
from parsers.errors import QuoteproofError, UnreadableError
from parsers.formats.pdf import is_pdf
from quoteproof import online
from quoteproof.matter import briefs, close_reading
from quoteproof.output.check import Check
from quoteproof.pipeline import assess
from quoteproof.progress import silent
from quoteproof.proof import bundle
from quoteproof.reading.readers import Unread, read_sources
from quoteproof.reading.shelf import Shelf, source_bytes
from quoteproof.store import escalations, grades, holds, identity, subjects
from quoteproof.store.escalations import Escalation, EscalationState, Mistake, RaisedBy
from quoteproof.store.identity import Item


class DisputeOutcome(StrEnum):
    UNCHANGED = "unchanged"
    DOWNGRADED = "downgraded"
    UPGRADE_WAITING = "upgrade_waiting"


class Disputed(Value, frozen=True):
    outcome: DisputeOutcome
    message: str
    escalation: int


def unsettled(check: Check) -> list[tuple[str, Escalation]]:
    """Returns a brief's open escalations, each with the id of its result if this draft still has that."""
    try:
        opened = escalations.listed(EscalationState.OPEN, check.matter)
    except QuoteproofError:  # a store that cannot be read is among the check's warnings
        return []
    prints = subjects.fingerprints(check.pack, check.results) if opened else {}
    first = {fingerprint: subject for subject, fingerprint in reversed(prints.items())}
    return [(first.get(each.fingerprint, ""), each) for each in opened]


def asked(escalation: Escalation) -> str:
    """Returns who questioned a result, when and why, without its heading then, which may since have been withdrawn."""
    raised = f"{escalation.facts.origin.capitalize()} by {escalation.who} on {escalation.made[:10]}."
    return f"{raised} {escalation.reason}".strip()


def dispute(check: Check, subject: str, shelf: Shelf, *, who: str = "", reason: str = "") -> Disputed:
    """Checks a result again. Raises `QuoteproofError` if the same source cannot be consulted again."""
    first = identity.item(check.results, subject)
    second = _again(check, subject, first, shelf)
    before, after = grades.grade(first), grades.grade(second)
    about = (check.matter, check.pack, check.results, subject, RaisedBy.DISPUTE, who, reason)
    if holds.is_withdrawn(first):
        number = escalations.record(*about, holds.withdrawing(first, EscalationState.ERROR))
        said = "A person withdrew this confirmation, so no check restores it. Their finding is under Audit or Quality."
        return Disputed(DisputeOutcome.UNCHANGED, said, number)
    if after.falls_below(before):
        missed = Mistake.FALSE_VERIFY if before.confirmed else Mistake.OTHER
        number = escalations.record(*about, holds.holding(second, EscalationState.ERROR), missed)
        said = f"Checked again, the result is {grades.heading(second)}."
        escalations.settle(number, error=True, ruling=said, who="Quoteproof")
        return Disputed(
            DisputeOutcome.DOWNGRADED, f"{said} That now stands, and the first is logged as our error.", number
        )
    if after.rises_above(before):
        number = escalations.record(*about, holds.holding(first, EscalationState.OPEN, EscalationState.STANDS))
        said = f"Checked again, the result would be {grades.heading(second)}. It stays as it is until a person agrees"
        return Disputed(DisputeOutcome.UPGRADE_WAITING, f"{said}: settle it in the station, under Audit.", number)
    number = escalations.record(*about, holds.withdrawing(first, EscalationState.ERROR))
    said = "Checked again, the result is the same. Compare it with the page, and settle it in the station, under Audit."
    return Disputed(DisputeOutcome.UNCHANGED, said, number)


def _again(check: Check, subject: str, first: Item, shelf: Shelf) -> Item:
    path = None if isinstance(first, Notice) else first.source
    pack = _read_again(check, path, shelf) if path else check.pack
    results = assess(pack, check.matter.folder, shelf)
    if isinstance(first, CitationResult) and first.existence:
        results = _looked_up_again(check, pack, results, first)
    return identity.items(results).get(subject, first)


def _read_again(check: Check, path: str, shelf: Shelf) -> Pack:
    """Returns the pack with one file's text extracted anew, past every cache but that of OCR."""
    old = [source for source in check.pack.sources if source.path == path]
    digest = old[0].sha256
    with briefs.naming(check.matter.sources / path):
        data = source_bytes(check.matter.sources, path)
        if bundle.digest(data) != digest:
            raise UnreadableError("it has changed since this check; check the brief again.")
        reply = dict(read_sources({digest: Unread(lambda: data, len(data), is_pdf(data))}, silent))[digest]
        if reply.problem or len(reply.sources) != len(old):
            raise UnreadableError(reply.problem or "it no longer reads as the same documents; check the brief again.")
    shelf.forget(digest)
    fresh = {o.id: replace(new, id=o.id, path=path, sha256=digest) for o, new in zip(old, reply.sources, strict=True)}
    pack = replace(check.pack, sources=tuple(fresh.get(source.id, source) for source in check.pack.sources))
    return close_reading.read_twice(check.matter, pack, shelf, silent)


def _looked_up_again(check: Check, pack: Pack, results: Results, first: CitationResult) -> Results:
    """Looks a citation up afresh. An outage is no answer, so it downgrades nothing."""
    # Its authority's other citations go too, since a finding is put only on the first of them.
    kin = {each.id for each in pack.citations if each.authority == first.authority}
    alone = replace(pack, quotations=(), citations=tuple(each for each in pack.citations if each.id in kin))
    cut = replace(results, quotations=(), citations=tuple(each for each in results.citations if each.id in kin))
    results = online.add_existence(check.matter, alone, cut, silent, lambda warning: None, fresh=True)
    found = next(each.existence for each in results.citations if each.id == first.id)
    if found is None or found.verdict is ExistenceVerdict.SOURCE_UNAVAILABLE:
        raise QuoteproofError(
            f"It could not be looked up again, so the result stands. {found.message if found else ''}"
        )
    return results
