"""Lays a brief's standing on its results: the holds, the decisions, and what changed since the last draft."""

import queue
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from engine.model.pack import Pack
from engine.model.results import CitationResult, QuotationResult, Results
from engine.model.review import DraftChanges, DraftQuestion
from parsers.errors import QuoteproofError
from quoteproof.matter.paths import Matter
from quoteproof.store import changes, database, drafts, identity, log
from quoteproof.store.drafts import RecordedDraft
from quoteproof.store.log import Log
from quoteproof.store.subjects import Subject, subjects
from quoteproof.store.weighing import Weighing, weigh

_R = TypeVar("_R", QuotationResult, CitationResult)
_UNWEIGHED = "Downgrades from disputes and audits, and reviewers' decisions, are not shown."
_UNRECORDED = "This draft was not recorded."


class _Stored(NamedTuple):
    """This is all that the store has to say of a brief's results."""

    logged: Log
    draft: RecordedDraft | None
    earlier: RecordedDraft | None
    question: DraftQuestion | None


class Basis(NamedTuple):
    """A basis holds all that some results' standing was worked out from, and those results as they then stood."""

    pack: Pack
    results: Results
    found: Sequence[Subject]
    stored: _Stored


class Standing(NamedTuple):
    """This is a check's results as they stand after everything that people have done."""

    results: Results
    unheld: tuple[QuotationResult | CitationResult, ...] = ()
    """These are the engine's own results where a hold has lowered them, to go back to if it ends."""
    changes: DraftChanges | None = None
    question: DraftQuestion | None = None
    basis: Basis | None = None


class Filing(NamedTuple):
    """This is a fresh check's standing, which is known while the disk is still taking its record."""

    standing: Standing
    finish: Callable[[], None]
    """It waits until the record is safe, and warns if it is not. Call it once, before the store is used again."""


def after_check(matter: Matter, pack: Pack, results: Results, warn: Callable[[str], None], *, record: bool) -> Filing:
    """Begins to file a fresh check under its brief. A store that cannot be used stops nothing."""
    if not (record or database.exists()):
        return Filing(Standing(results), lambda: None)
    found = subjects(pack, results)
    read: queue.SimpleQueue[_Stored | None] = queue.SimpleQueue()
    failures: list[BaseException] = []

    def file() -> None:
        try:
            with database.connect() as connection:
                if matter.brief.suffix.lower() != ".json":
                    drafts.record(connection, matter, pack, results, found, always=record)
                try:
                    read.put(_stored(connection, matter, found))
                finally:
                    connection.commit()  # the draft is kept even if the log cannot be read
        except BaseException as error:
            failures.append(error)
            read.put(None)

    def finish() -> None:
        filer.join()
        for error in failures:
            if not isinstance(error, QuoteproofError):
                raise error
            warn(f"{_UNRECORDED if stored else _UNWEIGHED} {error}")

    filer = threading.Thread(target=file, name="filing a check")
    filer.start()
    stored = read.get()
    return Filing(_standing(pack, results, found, stored) if stored else Standing(results), finish)


def of(
    matter: Matter, pack: Pack, results: Results, unheld: Sequence[QuotationResult | CitationResult] = ()
) -> Standing:
    """Returns how the results of an earlier check stand now. Raises `QuoteproofError`."""
    quotations = {each.id: each for each in unheld if isinstance(each, QuotationResult)}
    citations = {each.id: each for each in unheld if isinstance(each, CitationResult)}
    results = replace(
        results,
        quotations=tuple(quotations.get(each.id, each) for each in results.quotations),
        citations=tuple(citations.get(each.id, each) for each in results.citations),
    )
    if not database.exists():
        return Standing(results)
    found = subjects(pack, results)
    with database.connect() as connection:
        stored = _stored(connection, matter, found)
    return _standing(pack, results, found, stored)


def is_unchanged(matter: Matter, pack: Pack, results: Results, basis: Basis) -> bool:
    """Says whether these are the results of a basis, and the store still says the same. Raises `QuoteproofError`."""
    same = pack is basis.pack and replace(results, checked_copy=basis.results.checked_copy) == basis.results
    if not (same and database.exists()):
        return False
    with database.connect() as connection:
        return _stored(connection, matter, basis.found) == basis.stored


def _stored(connection: sqlite3.Connection, matter: Matter, found: Sequence[Subject]) -> _Stored:
    doubt, draft = drafts.doubt(connection, matter), drafts.at(connection, matter)
    key = draft.key if draft else database.key_in(connection, matter)
    log.learn_forms(connection, [key, *([doubt.key] if doubt else [])], found)
    earlier = drafts.numbered(connection, draft.follows) if draft else None
    return _Stored(log.read(connection, key), draft, earlier, doubt.question if doubt else None)


def _standing(pack: Pack, results: Results, found: Sequence[Subject], stored: _Stored) -> Standing:
    logged, draft, earlier, question = stored
    now = weigh(found, logged)
    is_latest = draft is not None and draft.text_sha256 == identity.text_digest(pack.brief)
    judged: list[QuotationResult | CitationResult] = [*results.quotations, *results.citations]
    laid = replace(
        results,
        quotations=tuple(_laid(results.quotations, now)),
        citations=tuple(_laid(results.citations, now)),
        notices=tuple(
            replace(each, decision=now.standing[f"n{n}"].decision) for n, each in enumerate(results.notices, 1)
        ),
    )
    return Standing(
        results=laid,
        unheld=tuple(each for each in judged if now.standing[each.id].holds) if logged.holds else (),
        changes=changes.since(draft, earlier, now, logged) if draft and is_latest else None,
        question=question,
        basis=Basis(pack, laid, found, stored),
    )


def _laid(judged: Sequence[_R], now: Weighing) -> Iterator[_R]:
    for result in judged:
        weighed, held = now.standing[result.id], result
        for hold in weighed.holds:
            held = hold.on_result(held)
        yield held if held.decision == weighed.decision else replace(held, decision=weighed.decision)
