"""Writes what a lawyer reads in the terminal after a check: what to fix, and what to go and get."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from engine import wording
from engine.comments import Comment, comments, little_compared
from engine.model.existence import ExistenceVerdict
from engine.model.folder import FileRole, FolderFile, Unused
from engine.model.gravity import Gravity, gravity
from engine.model.results import PinResult, Results, Severity, SourceResult, Verdict
from engine.text.words import excerpt
from quoteproof.output import draft_notes
from quoteproof.output.check import Check

_SHOWN = 25
"""Entries of one list. The report has them all."""
_OFFERS = 2
"""Authorities that one unmatched file is offered for. The likeliest come first."""
_WORST_FIRST = (
    wording.VERDICTS[Verdict.UNCONFIRMED],
    wording.VERDICTS[Verdict.DIFFERS],
    *wording.RULE_HEADINGS.values(),
    *(wording.VERDICTS[each] for each in (Verdict.SOURCE_UNAVAILABLE, Verdict.UNATTRIBUTED, Verdict.CONFIRMED)),
)
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def summarize(check: Check) -> str:
    """Returns the summary of a check, which is safe to print."""
    results, said = check.results, comments(check.results)
    used, unused = _files(check)
    sections = [
        list(_overview(results)),
        draft_notes.lines(check),
        _listed("To fix", list(_problems(results, said, Severity.ERROR))),
        _listed("To look at", list(_problems(results, said, Severity.WARNING))),
        _listed(
            "Quoted, but not in the folder",
            [f"{m.authority} ({counted(len(m.quotations), 'quotation')})" for m in results.missing_sources],
        ),
        _listed("Could not be read", list(_unread(results))),
        _listed("Also", list(check.warnings)),
        _listed("Files used", used, whole=True),
        _listed("Files not used", unused, whole=True),
        _listed(
            "Written",
            [_short(path) for path in (check.checked_copy, check.matter.report, check.matter.results) if path],
        ),
        [results.disclaimer],
    ]
    return printable("\n\n".join("\n".join(lines) for lines in sections if lines))


def printable(text: str) -> str:
    """Returns text without control characters, since a document must not steer the terminal."""
    return _CONTROL.sub(" ", text)


def counted(number: int, noun: str) -> str:
    """Returns a number with its noun, in the plural where it needs one."""
    return f"{number:,} {noun}{'s' if number != 1 else ''}"


def _overview(results: Results) -> Iterator[str]:
    """Yields the counts, under a warning when little could be compared."""
    if warning := little_compared(results):
        yield warning
    yield (
        f"{results.brief} (the brief): {counted(len(results.quotations), 'quotation')}, "
        f"{counted(len(results.citations), 'citation')}, {counted(len(results.sources), 'source')}"
    )
    headings = Counter(wording.heading(quotation) for quotation in results.quotations)
    for heading in dict.fromkeys([*_WORST_FIRST, *headings]):
        if headings[heading]:
            yield f"{headings[heading]:6}  {heading}"
    confirmed = [q for q in results.quotations if q.verdict is Verdict.CONFIRMED]
    if unchecked := sum(q.pin is PinResult.UNCHECKED for q in confirmed):
        yield f"  {counted(unchecked, 'pin')} could not be checked against the pages that the files show."


def _problems(results: Results, said: list[Comment], severity: Severity) -> Iterator[str]:
    """Yields the comments of one severity: fabrications first, then changed words, then pins, then the rest."""
    quoted = {quotation.id: quotation.text for quotation in results.quotations}
    ranks = {quotation.id: min(gravity(quotation), Gravity.WARNING) for quotation in results.quotations}
    for citation in results.citations:
        if citation.existence and citation.existence.verdict is ExistenceVerdict.NOT_FOUND:
            ranks[(*citation.quotations, citation.id)[0]] = Gravity.FABRICATION
    found = [comment for comment in said if comment.severity is severity]
    for comment in sorted(found, key=lambda comment: ranks.get(comment.subject, Gravity.WARNING)):
        shown = [f"“{excerpt(quoted[comment.subject], 12)}”"] if comment.subject in quoted else []
        yield "\n    ".join([comment.title, *shown, *comment.advice])


def _unread(results: Results) -> Iterator[str]:
    """Yields a line for each source that could not be read, in whole or in part."""
    for source in results.sources:
        if source.problem:
            yield f"{source.path}: {source.problem}"
        elif source.unread_sheets:
            yield f"{source.path}: {counted(len(source.unread_sheets), 'sheet')} gave no text; get a better copy."


def _files(check: Check) -> tuple[list[str], list[str]]:
    """Returns what each file was taken as: those that were used, and those that were not."""
    results = check.results
    if not results.files:
        # A pack that was stored without its folder's accounting knows only what each source says it is.
        return [f"{source.path}: {_named(source)}" for source in results.sources if not source.problem], []
    # A firm tie needs no reasons here. A doubtful one is given with its clues, for the reader to judge.
    loosely = {citation.source for citation in check.pack.citations if not citation.source_certain}
    doubtful = {source.path for source in results.sources if source.id in loosely}
    used = [
        f"{file.path}: {'; '.join(file.authorities) if file.authorities and file.path not in doubtful else file.reason}"
        for file in results.files
        if file.role is not FileRole.UNUSED
    ]
    listed = {source.path for source in results.sources if source.problem}
    unused = [file for file in results.files if file.role is FileRole.UNUSED and file.path not in listed]
    unopened = {file.path for file in unused if file.unused is Unused.SKIPPED and not file.path.endswith("/")}
    if len(unopened) <= _SHOWN:
        unopened.clear()
    lines = [_unused(file) for file in sorted(unused, key=lambda file: not file.offers) if file.path not in unopened]
    counted_only = f"{counted(len(unopened), 'file')} of kinds that we do not read; results.json lists them."
    return used, [*lines, counted_only] if unopened else lines


def _unused(file: FolderFile) -> str:
    """Returns why a file was not used, and which missing authority it might be."""
    offers = [f"It might be {offer.authority}. {offer.reason}" for offer in file.offers[:_OFFERS]]
    advice = ["If so, name the file beside that authority in sources.csv."] if offers else []
    return "\n    ".join([f"{file.path}: {file.reason}", *offers, *advice])


def _named(source: SourceResult) -> str:
    """Returns what a source says that it is."""
    identity = source.identity
    named = ", ".join(filter(None, (excerpt(identity.name, 14), str(identity.cites[0]) if identity.cites else "")))
    return named or "not identified; name it in sources.csv"


def _listed(title: str, entries: list[str], *, whole: bool = False) -> list[str]:
    """Returns a titled list, cut short unless it must be `whole`, or nothing when it has no entries."""
    shown = entries if whole else entries[:_SHOWN]
    more = [f"  and {len(entries) - len(shown)} more; see the report"] if len(entries) > len(shown) else []
    return [f"{title}:", *(f"  {entry}" for entry in shown), *more] if entries else []


def _short(path: Path) -> str:
    """Returns a path from the current folder, where it lies under it."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
