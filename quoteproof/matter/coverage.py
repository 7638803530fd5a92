"""Measures how much of what a brief cites is in the folder, without checking any quotation."""

from engine.model.folder import FileRole, FolderFile, Unused
from engine.model.pack import Status
from engine.model.values import Value
from quoteproof.matter import binding, briefs
from quoteproof.matter.paths import Matter
from quoteproof.matter.pull_list import PullList, hanging, pull_list
from quoteproof.progress import Reporter
from quoteproof.reading.shelf import Shelf

COVERAGE_FORMAT = 1


class Share(Value, frozen=True):
    """A share counts the authorities that are covered, of all that are cited."""

    covered: int
    total: int
    ratio: float | None
    """None when nothing is cited."""


class Unresolved(Value, frozen=True):
    """This is an authority that has no usable file."""

    authority: str
    status: Status
    quotations: int
    citations: int
    reason: str = ""


class Coverage(Value, frozen=True, kw_only=True):
    """This is what `quoteproof coverage` reports for one brief."""

    format: int = COVERAGE_FORMAT
    brief: str
    raw: Share
    """Authorities that have a readable file, whoever matched it."""
    reviewed: Share
    """Authorities whose file a person has accepted."""
    unresolved: tuple[Unresolved, ...]
    """The pull list: most quotations first, then most citations."""
    uncited: tuple[str, ...]
    warnings: tuple[str, ...] = ()
    files: tuple[FolderFile, ...] = ()


def measure(matter: Matter, shelf: Shelf, progress: Reporter) -> Coverage:
    """Returns a brief's coverage, and brings our rows in sources.csv up to date for review before a check."""
    bound = binding.bind(matter, briefs.read(matter.brief)[1], shelf, progress, record=True)
    pack = bound.pack
    problems = {source.id: f"{source.path}: {source.problem}" for source in pack.sources if source.problem}
    quoted = hanging(pack)
    found, unresolved = [], []
    for citations in binding.by_authority(pack):
        first = next((citation for citation in citations if citation.source), citations[0])
        if first.source and first.source not in problems:
            found.append(first.source_status)
        else:
            waiting = sum(quoted[citation.id] for citation in citations)
            reason = problems.get(first.source or "", first.no_source)
            unresolved.append(Unresolved(str(first.authority), first.source_status, waiting, len(citations), reason))
    total = len(found) + len(unresolved)
    unused = (file for file in pack.files if file.role is FileRole.UNUSED and file.unused is not Unused.SKIPPED)
    return Coverage(
        brief=pack.brief.name,
        raw=_share(len(found), total),
        reviewed=_share(found.count(Status.ACCEPTED), total),
        unresolved=tuple(sorted(unresolved, key=lambda each: (-each.quotations, -each.citations))),
        uncited=tuple(file.path for file in unused),
        warnings=(*bound.warnings, *problems.values()),
        files=pack.files,
    )


def to_pull(matter: Matter, shelf: Shelf, progress: Reporter) -> PullList:
    """Returns the authorities that are still to be pulled for a brief."""
    return pull_list(binding.bind(matter, briefs.read(matter.brief)[1], shelf, progress, record=True).pack)


def _share(covered: int, total: int) -> Share:
    return Share(covered, total, round(covered / total, 4) if total else None)
