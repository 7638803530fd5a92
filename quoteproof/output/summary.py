"""What a lawyer reads in the terminal after a check: what to fix, and what to go and get."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from engine import wording
from engine.comments import comments
from engine.model.results import PinResult, Results, Severity, Verdict
from engine.text.words import excerpt
from quoteproof.output.check import Check

_SHOWN = 25
"""Entries of one list. The report has them all."""
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def summarize(check: Check) -> str:
    results = check.results
    sections = [
        list(_overview(results)),
        _listed("To fix", list(_problems(results, Severity.ERROR))),
        _listed("To look at", list(_problems(results, Severity.WARNING))),
        _listed(
            "Quoted, but not in the folder",
            [f"{m.authority} ({counted(len(m.quotations), 'quotation')})" for m in results.missing_sources],
        ),
        _listed("Could not be read", list(_unread(results))),
        _listed("Also", list(check.warnings)),
        _listed("Sources", [f"{s.path}: {_taken_as(results, s.id)}" for s in results.sources if not s.problem]),
        _listed(
            "Written",
            [_short(path) for path in (check.checked_copy, check.matter.report, check.matter.results) if path],
        ),
        [results.disclaimer],
    ]
    return printable("\n\n".join("\n".join(lines) for lines in sections if lines))


def printable(text: str) -> str:
    """A document's text must not steer the terminal."""
    return _CONTROL.sub(" ", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' if number != 1 else ''}"


def _overview(results: Results) -> Iterator[str]:
    yield (
        f"{results.brief} (the brief): {counted(len(results.quotations), 'quotation')}, "
        f"{counted(len(results.citations), 'citation')}, {counted(len(results.sources), 'source')}"
    )
    headings = Counter(wording.heading(quotation) for quotation in results.quotations)
    for heading in dict.fromkeys([*wording.VERDICTS.values(), *wording.RULE_HEADINGS.values()]):
        if headings[heading]:
            yield f"{headings[heading]:6}  {heading}"
    confirmed = [q for q in results.quotations if q.verdict is Verdict.CONFIRMED]
    if unchecked := sum(q.pin is PinResult.UNCHECKED for q in confirmed):
        yield f"  {counted(unchecked, 'pin')} could not be checked against the pages that the files show."


def _problems(results: Results, severity: Severity) -> Iterator[str]:
    quoted = {quotation.id: quotation.text for quotation in results.quotations}
    for comment in comments(results):
        if comment.severity is severity:
            shown = [f"“{excerpt(quoted[comment.subject], 12)}”"] if comment.subject in quoted else []
            yield "\n    ".join([comment.title, *shown, *comment.advice])


def _unread(results: Results) -> Iterator[str]:
    for source in results.sources:
        if source.problem:
            yield f"{source.path}: {source.problem}"
        elif source.unread_sheets:
            yield f"{source.path}: {counted(len(source.unread_sheets), 'sheet')} gave no text; get a better copy."


def _taken_as(results: Results, source_id: str) -> str:
    identity = next(source.identity for source in results.sources if source.id == source_id)
    named = ", ".join(filter(None, (excerpt(identity.name, 14), str(identity.cites[0]) if identity.cites else "")))
    return named or "not identified; name it in sources.csv"


def _listed(title: str, entries: list[str]) -> list[str]:
    more = [f"  and {len(entries) - _SHOWN} more; see the report"] if len(entries) > _SHOWN else []
    return [f"{title}:", *(f"  {entry}" for entry in entries[:_SHOWN]), *more] if entries else []


def _short(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
