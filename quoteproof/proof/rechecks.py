"""Says whether a sign-off still stands: its text, its sources, their review dates, and errors found since."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime
from enum import StrEnum
from functools import lru_cache, partial
from pathlib import Path

from engine import ENGINE_VERSION
from engine.model.pack import Status
from engine.model.results import QuotationResult, SourceResult
from engine.model.source import Reading, Source
from engine.model.values import Span, Value
from parsers.errors import QuoteproofError
from parsers.formats.text import decode
from parsers.sources import fetched
from quoteproof import files, online, settings
from quoteproof.matter import briefs, source_table
from quoteproof.matter.paths import folder_of, locate
from quoteproof.proof import bundle, since_signing, volatility
from quoteproof.proof.since_signing import TEXT_CHANGED, Change, dependents
from quoteproof.reading.shelf import source_bytes
from quoteproof.store import database, drafts, identity
from quoteproof.store.drafts import RecordedDraft
from quoteproof.store.signoffs import Filed, SignOff

_CONTEXT = 200
"""Characters on each side of a passage that must also be unchanged, since a new "not" or "unless" may stand there."""


class SignoffState(StrEnum):
    SIGNED = "signed"
    NEEDS_REVERIFICATION = "needs-reverification"


class Due(Value, frozen=True):
    source: str
    volatility: str
    due: date


class Rechecked(Value, frozen=True):
    """This says whether a sign-off stands, and why not."""

    brief: str
    who: str
    when: str
    engine: str
    current_engine: bool
    state: SignoffState
    changes: tuple[Change, ...]
    unreachable: tuple[str, ...]
    """Why, for each file or service. It keeps the standing that it had."""
    not_fetched: tuple[str, ...]
    """Fetched sources that were not asked for again, because the run was offline."""
    backstops: tuple[Due, ...]
    warnings: tuple[str, ...]
    same_text: bool = True
    """The brief's text is still the one that was signed."""


def recheck(
    filed: Filed, today: date, *, networked: bool = False, look: bool = True, draft: RecordedDraft | None = None
) -> Rechecked:
    """Returns how a sign-off stands for a draft, by default the latest.

    With `look` off, a file is opened only if it has been saved since the signing or was last seen to differ.
    """
    signoff, results = filed.signoff, filed.signoff.results
    sources = list({source.path: source for source in results.sources}.values())
    remote = [source for source in sources if source.reading is Reading.FETCHED]
    watches: dict[str, Callable[[], Change | None]] = {"brief": partial(_brief, filed)}
    watches |= {f"file {source.path}": partial(_file, signoff, source) for source in sources}
    if not look:
        paths = [Path(signoff.brief), *(Path(signoff.sources, source.path) for source in sources)]
        stirred = {name for name, path in zip(watches, paths, strict=True) if _stirred(path, signoff)} | _differed(
            filed
        )
        watches = {name: watch for name, watch in watches.items() if name in stirred}
    watches |= {f"service {source.path}": partial(_service, signoff, source) for source in remote if networked and look}
    seen, unreachable = _watch(filed, watches)
    changes = _distinct(seen, [*_rejected(signoff), *since_signing.changes(filed, draft)])
    try:
        backstops, warnings = _backstops(filed, sources)
    except QuoteproofError as error:  # one matter's settings must not stop the run over the others
        backstops, warnings = [], []
        changes.append(Change(f"Its review dates cannot be told. {error}", ()))
    for each in backstops:
        if each.due <= today:
            reason = f"{each.source} reached its review date ({each.volatility}) on {each.due}."
            changes.append(Change(reason, dependents(signoff, each.source)))
    return Rechecked(
        *(signoff.brief, signoff.who, signoff.when, results.engine, results.engine == ENGINE_VERSION),
        state=SignoffState.NEEDS_REVERIFICATION if changes else SignoffState.SIGNED,
        changes=tuple(changes),
        unreachable=tuple(unreachable),
        not_fetched=() if networked else tuple(source.path for source in remote),
        backstops=tuple(backstops),
        warnings=tuple(warnings),
        same_text=all(change.reason != TEXT_CHANGED for change in changes),
    )


def _stirred(path: Path, signoff: SignOff) -> bool:
    """Says whether a file was saved, replaced or removed after the signing."""
    try:
        status = path.stat()
    except OSError:
        return _gone(path.parent, path.name)
    return max(status.st_mtime, status.st_ctime) >= datetime.fromisoformat(signoff.when).timestamp()


def _differed(filed: Filed) -> set[str]:
    with database.connect() as connection:
        rows = connection.execute("SELECT watched FROM changes WHERE signoff = ?", (filed.id,))
        return {row["watched"] for row in rows}


def _rejected(signoff: SignOff) -> Iterator[Change]:
    """Yields each signed source that the source table now turns down, which needs no check to be seen."""
    bound = {(source_table.key(str(each.authority)), each.source) for each in signoff.results.citations if each.source}
    with suppress(QuoteproofError, OSError):  # a table that cannot be read is reported by the next check
        for row in source_table.rows(locate(signoff.brief, Path(signoff.brief).parent)):
            if row.status is Status.REJECTED and (source_table.key(row.authority), row.file) in bound:
                yield since_signing.unaccepted(signoff, row.file)


def _distinct(seen: list[Change], later: list[Change]) -> list[Change]:
    """Returns the changes without those that only repeat, for the same results, what an earlier one says."""
    found = list(seen)
    for change in later:
        repeats = change.follows_from_source and any(each.subjects == change.subjects for each in found)
        if not repeats and all(each.reason != change.reason for each in found):
            found.append(change)
    return found


def _watch(filed: Filed, watches: dict[str, Callable[[], Change | None]]) -> tuple[list[Change], list[str]]:
    found, unreachable = {}, []
    for watched, compare in watches.items():
        try:
            found[watched] = compare()
        except QuoteproofError as error:
            unreachable.append(str(error))
    with database.connect() as connection:
        query = "SELECT watched, record FROM changes WHERE signoff = ?"
        known = {row["watched"]: row["record"] for row in connection.execute(query, (filed.id,))}
        for watched, change in found.items():
            if known.get(watched) == (change and database.as_json(change)):
                continue  # any writing makes every open screen fetch its results again
            connection.execute("DELETE FROM changes WHERE signoff = ? AND watched = ?", (filed.id, watched))
            if change:
                connection.execute(
                    "INSERT INTO changes VALUES (?, ?, ?)", (filed.id, watched, database.as_json(change))
                )
        rows = connection.execute("SELECT record FROM changes WHERE signoff = ? ORDER BY watched", (filed.id,))
        return [database.from_json(row["record"], Change) for row in rows], list(dict.fromkeys(unreachable))


def _brief(filed: Filed) -> Change | None:
    """Compares the signed file with its signed text or, once it is renamed, the brief's other known files."""
    path, everything = Path(filed.signoff.brief), tuple(identity.items(filed.signoff.results))
    found = [path]
    if _gone(path.parent, path.name):
        with database.connect() as connection:
            found = [file for file in drafts.files(connection, filed.key) if file.is_file()]
        if not found:
            return Change("The brief has been renamed, moved or deleted.", everything)
    for file in found:
        with briefs.naming(file):
            if _text_digest(file, bundle.digest(files.read(file))) == filed.signoff.text_sha256:
                return None
    return Change(TEXT_CHANGED, everything)


@lru_cache(maxsize=1 << 8)
def _text_digest(path: Path, sha256: str) -> str:
    """Returns the digest of a file's text, which the list of matters asks for again and again."""
    return identity.text_digest(briefs.read(path)[1].brief)


def _gone(folder: Path, path: str) -> bool:
    """Says whether a file is gone. A missing folder is unreachable instead, since its drive may be unplugged."""
    file = Path(path)
    try:
        return folder.is_dir() and not any((folder / each).is_file() for each in (file, *file.parents))
    except OSError:
        return False


def _file(signoff: SignOff, source: SourceResult) -> Change | None:
    if _gone(Path(signoff.sources), source.path):
        return Change(f"{source.path} has been renamed, moved or deleted.", dependents(signoff, source.path))
    if bundle.digest(_saved(signoff, source)) == source.sha256:
        return None
    return Change(f"{source.path} has changed.", dependents(signoff, source.path))


def _saved(signoff: SignOff, source: SourceResult) -> bytes:
    with briefs.naming(Path(source.path)):
        return source_bytes(Path(signoff.sources), source.path)


def _service(signoff: SignOff, source: SourceResult) -> Change | None:
    saved = _saved(signoff, source)
    old = fetched.read(decode(saved)) if bundle.digest(saved) == source.sha256 else None
    try:
        if old is None:
            raise QuoteproofError("the saved copy is not the signed one, so there is nothing to compare with.")
        new = online.refetch(saved)
    except QuoteproofError as error:
        raise QuoteproofError(f"{source.path}: {error}") from error
    if new is None:
        return Change(f"The service no longer holds {source.path}.", dependents(signoff, source.path))
    quoted = [result for result in signoff.results.quotations if result.source == source.path]
    moved = tuple(result.id for result in quoted if not _same_passage(result, old, new))
    return Change(f"{source.path} now reads differently at a quoted passage.", moved) if moved else None


def _same_passage(result: QuotationResult, old: Source, new: Source) -> bool:
    """Says whether the same words stand in the same surroundings, on the same page."""
    if result.evidence is None:
        return old.text == new.text
    for span in result.evidence.spans:
        start = max(0, span.start - _CONTEXT)
        wanted, label = old.text[start : span.end + _CONTEXT], _labels(old, span)
        shifts = (at - start for at in _occurrences(new.text, wanted))
        if not any(_labels(new, Span(span.start + by, span.end + by)) == label for by in shifts):
            return False
    return True


def _occurrences(text: str, wanted: str) -> Iterator[int]:
    at = -1
    while (at := text.find(wanted, at + 1)) >= 0:
        yield at


def _labels(source: Source, span: Span) -> list[dict[str, str]]:
    return [each.labels for each in source.stretches if each.span.start < span.end and span.start < each.span.end]


def _backstops(filed: Filed, sources: list[SourceResult]) -> tuple[list[Due], list[str]]:
    signed, folder = date.fromisoformat(filed.signoff.when[:10]), folder_of(Path(filed.signoff.brief))
    choices = volatility.chosen(folder)
    known = {name for source in sources for name in volatility.names(source.path)}
    strays = set(choices) - set(volatility.chosen(None)) - known
    warnings = [f"{settings.NAME} names “{name}” under [recheck]; no signed source has that name." for name in strays]
    return [Due(source.path, *volatility.backstop(source, signed, choices)) for source in sources], sorted(warnings)
