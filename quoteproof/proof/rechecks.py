"""Whether a sign-off still stands: its text, its sources, their backstops, and errors found since."""

from collections.abc import Callable, Iterator
from datetime import date
from enum import StrEnum
from functools import partial
from pathlib import Path

from engine import ENGINE_VERSION
from engine.model.results import QuotationResult, SourceResult
from engine.model.source import Reading, Source
from engine.model.values import Span, Value
from parsers.errors import QuoteproofError
from parsers.formats.text import decode
from parsers.sources import fetched
from quoteproof import online, settings
from quoteproof.matter import briefs
from quoteproof.output.summary import counted
from quoteproof.proof import audits, bundle, volatility
from quoteproof.reading.shelf import source_bytes
from quoteproof.store import database, escalations, grades, identity
from quoteproof.store.signoffs import Filed, SignOff

_CONTEXT = 200
"""Characters on each side of a passage that must also be unchanged, since a new "not" or "unless" may stand there."""


class SignoffState(StrEnum):
    SIGNED = "signed"
    NEEDS_REVERIFICATION = "needs-reverification"


class Change(Value, frozen=True):
    reason: str
    subjects: tuple[str, ...]
    """The signed quotations and citations that depend on what changed."""


class Due(Value, frozen=True):
    source: str
    volatility: str
    due: date


class Rechecked(Value, frozen=True):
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


def recheck(filed: Filed, today: date, *, networked: bool = False, look: bool = True) -> Rechecked:
    """With `look` off, no brief or source is opened, and what was last seen of them stands."""
    signoff, results = filed.signoff, filed.signoff.results
    sources = list({source.path: source for source in results.sources}.values())
    remote = [source for source in sources if source.reading is Reading.FETCHED]
    watches: dict[str, Callable[[], Change | None]] = {"brief": partial(_brief, signoff)}
    watches |= {f"file {source.path}": partial(_file, signoff, source) for source in sources}
    watches |= {f"service {source.path}": partial(_service, signoff, source) for source in remote if networked}
    seen, unreachable = _watch(filed, watches if look else {})
    changes = [*seen, *_errors_since(filed)]
    try:
        backstops, warnings = _backstops(filed, sources)
    except QuoteproofError as error:  # one matter's settings must not stop the run over the others
        backstops, warnings = [], []
        changes.append(Change(f"Its backstops cannot be told. {error}", ()))
    for each in backstops:
        if each.due <= today:
            reason = f"{each.source} reached its backstop ({each.volatility}) on {each.due}."
            changes.append(Change(reason, _dependents(signoff, each.source)))
    return Rechecked(
        *(signoff.brief, signoff.who, signoff.when, results.engine, results.engine == ENGINE_VERSION),
        state=SignoffState.NEEDS_REVERIFICATION if changes else SignoffState.SIGNED,
        changes=tuple(changes),
        unreachable=tuple(unreachable),
        not_fetched=() if networked else tuple(source.path for source in remote),
        backstops=tuple(backstops),
        warnings=tuple(warnings),
    )


def _watch(filed: Filed, watches: dict[str, Callable[[], Change | None]]) -> tuple[list[Change], list[str]]:
    found, unreachable = {}, []
    for watched, compare in watches.items():
        try:
            found[watched] = compare()
        except QuoteproofError as error:
            unreachable.append(str(error))
    with database.connect() as connection:
        for watched, change in found.items():
            connection.execute("DELETE FROM changes WHERE signoff = ? AND watched = ?", (filed.id, watched))
            if change:
                connection.execute(
                    "INSERT INTO changes VALUES (?, ?, ?)", (filed.id, watched, escalations.as_json(change))
                )
        rows = connection.execute("SELECT record FROM changes WHERE signoff = ? ORDER BY watched", (filed.id,))
        return [escalations.from_json(row["record"], Change) for row in rows], list(dict.fromkeys(unreachable))


def _brief(signoff: SignOff) -> Change | None:
    path, everything = Path(signoff.brief), tuple(identity.items(signoff.results))
    if _gone(path.parent, path.name):
        return Change("The brief has been renamed, moved or deleted.", everything)
    if identity.text_digest(briefs.read(path)[1].brief) == signoff.text_sha256:
        return None
    return Change("The brief's text has changed, which voids the sign-off.", everything)


def _gone(folder: Path, path: str) -> bool:
    """A whole folder that is missing is unreachable instead: it may be on a drive that is not connected."""
    file = Path(path)
    try:
        return folder.is_dir() and not any((folder / each).is_file() for each in (file, *file.parents))
    except OSError:
        return False


def _file(signoff: SignOff, source: SourceResult) -> Change | None:
    if _gone(Path(signoff.sources), source.path):
        return Change(f"{source.path} has been renamed, moved or deleted.", _dependents(signoff, source.path))
    if bundle.digest(_saved(signoff, source)) == source.sha256:
        return None
    return Change(f"{source.path} has changed.", _dependents(signoff, source.path))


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
        return Change(f"The service no longer holds {source.path}.", _dependents(signoff, source.path))
    quoted = [result for result in signoff.results.quotations if result.source == source.path]
    moved = tuple(result.id for result in quoted if not _same_passage(result, old, new))
    return Change(f"{source.path} now reads differently at a quoted passage.", moved) if moved else None


def _same_passage(result: QuotationResult, old: Source, new: Source) -> bool:
    """The same words, in the same surroundings, on the same page."""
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


def _dependents(signoff: SignOff, path: str) -> tuple[str, ...]:
    results = signoff.results
    return (
        *(q.id for q in results.quotations if q.source == path),
        *(c.id for c in results.citations if c.source == path),
    )


def _backstops(filed: Filed, sources: list[SourceResult]) -> tuple[list[Due], list[str]]:
    signed, folder = date.fromisoformat(filed.signoff.when[:10]), Path(filed.key[0])
    choices = volatility.chosen(folder)
    known = {name for source in sources for name in volatility.names(source.path)}
    strays = set(choices) - set(volatility.chosen(None)) - known
    warnings = [f"{settings.NAME} names “{name}” under [recheck]; no signed source has that name." for name in strays]
    return [Due(source.path, *volatility.backstop(source, signed, choices)) for source in sources], sorted(warnings)


def _errors_since(filed: Filed) -> Iterator[Change]:
    results, prints = filed.signoff.results, filed.signoff.fingerprints
    with database.connect() as connection:
        holds = escalations.holds(connection, filed.key)
    for subject, item in identity.items(results).items():
        if any(each == prints[subject] and grades.grade(item).rises_above(grades.grade(hold)) for each, hold in holds):
            yield Change(f"The result for {grades.name(item)} has been downgraded since.", (subject,))
    confirmed = [result.id for result in results.quotations if grades.grade(result).clean]
    if owed := audits.owed(filed.key, results.engine, (prints[subject] for subject in confirmed)):
        reason = f"The audit failed, so the whole matter needs checking again: {counted(owed, 'confirmation')} to go."
        yield Change(reason, tuple(confirmed))
