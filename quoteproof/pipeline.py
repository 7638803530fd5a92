"""Checks a brief. The command, the folder, the pane and the library all come through here."""

from dataclasses import replace
from pathlib import Path

from msgspec.structs import replace as replace_fields

from engine.judging.judge import judge
from engine.model.pack import Pack
from engine.model.results import Results, Severity
from engine.wording import severity
from parsers.authorities import tables
from quoteproof import online as _online
from quoteproof.advice import citation_form, citations
from quoteproof.matter import binding, briefs, close_reading, head_start
from quoteproof.matter.head_start import HeadStart
from quoteproof.matter.opened_ahead import Ahead, OpenedElsewhere
from quoteproof.matter.opening import Opened
from quoteproof.matter.paths import Matter, StrPath, locate
from quoteproof.output import copies, report, writing
from quoteproof.output.check import Check, checked
from quoteproof.progress import Progress, Reporter, silent
from quoteproof.reading.shelf import Shelf
from quoteproof.store import options, standing, stored


def make_pack(
    brief: StrPath, sources: StrPath | None = None, *, shelf: Shelf | None = None, progress: Reporter = silent
) -> Pack:
    """Reads a brief and its sources into a pack, and judges nothing. Raises `QuoteproofError`."""
    matter = locate(brief, sources)
    return close_reading.bind(matter, briefs.read(matter.brief)[1], shelf or Shelf(), progress).pack


def assess(pack: Pack, folder: Path | None, shelf: Shelf, judged: Results | None = None) -> Results:
    """Returns all that can be found offline from a pack, under the settings of a matter's folder.

    `judged` is the engine's results for the pack, if the caller has them already.
    """
    with shelf.lock:
        results = judged or judge(pack, shelf.index)
        shelf.save_answers()
        return citations.add_findings(pack, citation_form.add_findings(folder, pack, results), shelf.index)


def preview(brief: StrPath, sources: StrPath | None = None, *, shelf: Shelf) -> Check:
    """Returns the errors that the sources read so far show, while a check is still reading the others.

    It reads no source and writes nothing. A later file or a closer reading may yet overturn what it finds.
    """
    matter = locate(brief, sources)
    pack, results = head_start.so_far(matter, briefs.read(matter.brief)[1], shelf)
    wrong = tuple(each for each in results.quotations if severity(each.findings) is Severity.ERROR)
    cited = {each.citation for each in wrong}
    kept = tuple(each for each in results.citations if each.id in cited)
    return Check(
        matter, pack, replace_fields(results, quotations=wrong, citations=kept, notices=(), missing_sources=())
    )


def check(
    brief: StrPath,
    sources: StrPath | None = None,
    out: StrPath | None = None,
    *,
    only_problems: bool = False,
    all_comments: bool = False,
    pictures: bool = False,
    online: bool | None = None,
    support: bool = False,
    write: bool = True,
    shelf: Shelf | None = None,
    progress: Reporter = silent,
    _ahead: Ahead | None = None,
) -> Check:
    """Checks a Word brief, a PDF brief or a pack. Raises `QuoteproofError` when it cannot run.

    `online` left as None follows the settings. With `write` off, no file in the matter is created or changed,
    except for a source that `online` fetches. A `shelf` that the caller keeps holds sources warm between checks.
    `_ahead` is for our own command, and no part of the library.
    """
    matter, shelf = locate(brief, sources, out), shelf or Shelf()
    networked = _online.enabled(matter) if online is None else online
    progress(Progress("Reading the brief"))
    warnings: list[str] = []
    opened = outages = judged = None
    if matter.brief.suffix.lower() == ".json":
        pack = stored.load_pack(matter.brief)
    else:
        with HeadStart(matter, shelf, _ahead.assistant if _ahead else None) as reading:
            opened = _open(matter, reading, _ahead, commented=write and not only_problems)
            gathered = reading.sources(opened.pack, progress)
            if networked:
                held = binding.bind(matter, opened.pack, shelf, progress, gathered=gathered).pack
                outages = _online.fetch_missing(matter, held, progress, warnings.append)
            bound = close_reading.bind(
                matter,
                opened.pack,
                shelf,
                progress,
                record=write,
                every_citation=support,
                gathered=None if networked else gathered,
                judging=reading.judge,
            )
        pack, judged = bound.pack, bound.judged
        warnings += bound.warnings

    progress(Progress("Checking quotations"))
    results = assess(pack, matter.folder, shelf, judged)
    if networked:
        results = _online.add_existence(matter, pack, results, progress, warnings.append, outages=outages)
    if support:
        from quoteproof.support import add_support

        results = add_support(matter, pack, results, shelf, progress, warnings.append)
    filing = standing.after_check(matter, pack, results, warnings.append, record=write)
    done = checked(matter, pack, filing.standing)
    if not write:
        filing.finish()
        return replace(done, warnings=tuple(warnings))

    try:
        progress(Progress("Writing comments"))
        notes = copies.comments_on(done.results, only_problems=only_problems, all_comments=all_comments)
        annotated = opened.annotating(notes) if opened else None
        page = report.render(
            matter, pack, done.results, pictures=pictures, changes=done.changes, question=done.question
        )
        copy = annotated() if annotated else None
    finally:
        filing.finish()
    if opened:
        options.remember(matter, options.BriefOptions(only_problems, support, online, all_comments), pictures=pictures)
    written = writing.write(matter, done.results, copy, page)
    warnings += written.warnings
    return replace(done, results=written.results, checked_copy=written.checked_copy, warnings=tuple(warnings))


def _open(matter: Matter, reading: HeadStart, ahead: Ahead | None, *, commented: bool) -> Opened | OpenedElsewhere:
    """Returns the brief, from the assistant that was asked for it if there is one."""
    if ahead:
        reading.prepare()  # these would be needed later, and this process would only wait
        tables.reporters()
        report.prepare()
    return (ahead and ahead.opened()) or Opened(matter.brief, matter.folder, commented=commented)
