"""Writes report.html, which is self-contained and opens with what a partner needs to know."""

from datetime import date
from functools import cache
from typing import TYPE_CHECKING

from engine import wording
from engine.model.pack import Pack
from engine.model.results import Results, Verdict
from engine.model.review import DraftChanges, DraftQuestion
from quoteproof import files
from quoteproof.matter.paths import Matter
from quoteproof.output import draft_notes, items, page_strips
from quoteproof.store.weighing import Group, ReviewState

if TYPE_CHECKING:
    from jinja2 import Template

_MOST_PICTURED = 20
"""Unless every picture is asked for, only so many open problems get one, which keeps a check quick."""


def render(
    matter: Matter,
    pack: Pack,
    results: Results,
    *,
    pictures: bool = False,
    changes: DraftChanges | None = None,
    question: DraftQuestion | None = None,
) -> bytes:
    """Returns the report, with the source page beside open problems and, with `pictures`, beside every passage."""
    found = items.items(pack, results, changes)
    grouped = {group.value: [item for item in found if item.group is group] for group in Group}
    problems = {state.value: [item for item in grouped[Group.PROBLEMS] if item.state is state] for state in ReviewState}
    pictured = found if pictures else [item for item in problems[ReviewState.OPEN] if item.source][:_MOST_PICTURED]
    today = date.today()
    page = _template().render(
        results=results,
        matter=files.legible(matter.folder.name),
        date=f"{today.day} {today:%B %Y}",
        coverage=_coverage(results),
        disclaimer=wording.DISCLAIMER,
        counts=items.counts(found),
        grouped=grouped,
        problems=problems,
        changes=changes,
        headline=draft_notes.headline(changes),
        lapsed=[(each, draft_notes.lapse(each)) for each in (changes.lapsed if changes else ()) if not each.subject],
        question=question,
        unread=list(items.unread(results)),
        strips=page_strips.cut(matter.sources, pack, results, pictured),
        pictures_left_out=not pictures and sum(bool(i.source) for i in problems[ReviewState.OPEN]) > _MOST_PICTURED,
    )
    return page.encode(errors="replace")


def _coverage(results: Results) -> str:
    total = len(results.quotations)
    unchecked = sum(each.verdict in (Verdict.SOURCE_UNAVAILABLE, Verdict.UNATTRIBUTED) for each in results.quotations)
    return f"{total - unchecked:,} of {total:,} quotations could be compared with a source."


@cache
def _template() -> "Template":
    from pickle import UnpicklingError

    from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined

    compiled = files.home() / "templates"
    compiled.mkdir(exist_ok=True)
    kept = FileSystemBytecodeCache(str(compiled))
    environment = Environment(
        loader=PackageLoader("quoteproof.output"),
        bytecode_cache=kept,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    try:
        return environment.get_template("report.html")
    except (EOFError, ValueError, TypeError, UnpicklingError):  # what a compiled template that was cut short raises
        kept.clear()
        return environment.get_template("report.html")
