"""Writes report.html, which is self-contained and opens with what a partner needs to know."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache, lru_cache, partial
from itertools import filterfalse
from typing import TYPE_CHECKING, Any

from engine import wording
from engine.comments import little_compared
from engine.model.pack import Pack
from engine.model.results import Results, Verdict
from engine.model.review import DraftChanges, DraftQuestion
from quoteproof import files
from quoteproof.matter.paths import Matter
from quoteproof.output import draft_notes, items
from quoteproof.output.shown import Item
from quoteproof.output.summary import counted
from quoteproof.store.weighing import Group, ReviewState

if TYPE_CHECKING:
    from jinja2 import Template

    from quoteproof.output.page_strips import PageStrip

_UNCHECKED = (Verdict.SOURCE_UNAVAILABLE, Verdict.UNATTRIBUTED)


def render(
    matter: Matter,
    pack: Pack,
    results: Results,
    *,
    pictures: bool = False,
    problem_pictures: bool = False,
    changes: DraftChanges | None = None,
    question: DraftQuestion | None = None,
) -> bytes:
    """Returns the report, with the source page beside every passage, beside the open problems, or beside none."""
    found = items.items(pack, results, changes)
    read_first = [item for item in found if item.read_first and item.group is not Group.PROBLEMS]
    listed = {item.subject for item in read_first}
    grouped: dict[str, list[Item]] = {group.value: [] for group in Group}
    for item in found:
        if item.subject not in listed:
            grouped[item.group].append(item)
    problems = {state.value: [item for item in grouped[Group.PROBLEMS] if item.state is state] for state in ReviewState}
    strips = {}
    if pictures or problem_pictures:  # drawing would take longer than all the rest of a check
        from quoteproof.output.page_strips import cut

        strips = cut(matter.sources, pack, results, found if pictures else problems[ReviewState.OPEN])
    today = date.today()
    page = _template("report.html").render(
        results=results,
        matter=files.legible(matter.folder.name),
        date=f"{today.day} {today:%B %Y}",
        coverage=coverage(results),
        disclaimer=wording.DISCLAIMER,
        counts=items.counts(found),
        grouped=grouped,
        problems=problems,
        read_first=read_first,
        noted=list(filter(_is_noted, grouped[Group.CITATIONS])),
        bare=list(filterfalse(_is_noted, grouped[Group.CITATIONS])),
        changes=changes,
        headline=draft_notes.headline(changes),
        lapsed=[(each, draft_notes.lapse(each)) for each in (changes.lapsed if changes else ()) if not each.subject],
        question=question,
        unread=list(items.unread(results)),
        entries=partial(_entries, strips),
    )
    return page.encode(errors="replace")


def prepare() -> None:
    """Loads the templates, for a process that has time to spare before it renders its first report."""
    _template("report.html")
    _template("entry.html")


def coverage(results: Results) -> str:
    """Returns the sentence that says how many of a brief's quotations could be checked at all."""
    if little := little_compared(results):
        return little
    total = len(results.quotations)
    unchecked = sum(each.verdict in _UNCHECKED for each in results.quotations)
    rest = f", and {unchecked:,} could not" if unchecked else ""
    return f"{total - unchecked:,} of {counted(total, 'quotation')} could be compared with a source{rest}."


def _is_noted(item: Item) -> bool:
    """Says whether there is more to show of a citation than its words and place."""
    return bool(item.lines or item.existence or item.support or item.decision or item.lapsed)


def _entries(strips: Mapping[str, Sequence["PageStrip"]], found: Sequence[Item]) -> str:
    """Returns the entries of some items, as markup in which every text is already escaped."""
    return "".join(
        _entry(item, strips[item.subject]) if item.subject in strips else _plain_entry(item) for item in found
    )


def _entry(item: Item, strips: Sequence["PageStrip"]) -> str:
    """Returns one item's part of the report, as markup in which every text is already escaped."""
    macros: Any = _template("entry.html").module
    markup: str = macros.entry(item, strips)
    return markup


@lru_cache(maxsize=1 << 12)  # an edit changes few items
def _plain_entry(item: Item) -> str:
    return _entry(item, ())


@cache
def _template(name: str) -> "Template":
    from pickle import UnpicklingError

    from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined

    compiled = files.home() / "templates"
    compiled.mkdir(exist_ok=True)
    kept = FileSystemBytecodeCache(str(compiled))
    environment = Environment(
        loader=PackageLoader("quoteproof.output"),
        bytecode_cache=kept,
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    try:
        return environment.get_template(name)
    except (EOFError, ValueError, TypeError, UnpicklingError):  # what a compiled template that was cut short raises
        kept.clear()
        return environment.get_template(name)
