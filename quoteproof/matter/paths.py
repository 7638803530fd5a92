"""Locates a matter on disk: its brief, its sources, and the folder for its results."""

import os
from dataclasses import dataclass
from pathlib import Path

from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.matter.survey import OUTPUT, SOURCES, TABLE, Survey, briefs, is_brief, survey_folder

__all__ = [
    "OUTPUT",
    "SOURCES",
    "TABLE",
    "Matter",
    "StrPath",
    "briefs",
    "folder_of",
    "is_brief",
    "locate",
    "source_files",
    "sources_of",
    "survey",
]

StrPath = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Matter:
    """A matter is one brief, the folder of its sources, and the folder for its results. All three are absolute."""

    brief: Path
    sources: Path
    out: Path

    @property
    def folder(self) -> Path:
        """Returns the folder that the brief belongs to."""
        return folder_of(self.brief)

    @property
    def table(self) -> Path:
        """Returns the path of sources.csv."""
        return self.folder / TABLE

    @property
    def stem(self) -> str:
        """Returns what the outputs are named for. Checking a checked copy does not lengthen it."""
        return self.brief.stem.removesuffix(".checked").removesuffix(".pack")

    @property
    def results(self) -> Path:
        """Returns the path of the results."""
        return self.out / f"{self.stem}.results.json"

    @property
    def report(self) -> Path:
        """Returns the path of the report."""
        return self.out / f"{self.stem}.report.html"


def locate(brief: StrPath, sources: StrPath | None = None, out: StrPath | None = None) -> Matter:
    """Returns a brief's matter. By default its sources are in or under its folder, and results go to `checked/`."""
    path = files.resolved(Path(brief))
    if sources is not None and not Path(sources).is_dir():
        raise QuoteproofError(f"{sources} is not a folder; give --sources the folder that holds the opinions.")
    folder = folder_of(path)
    results = files.resolved(Path(out)) if out is not None else folder / OUTPUT
    return Matter(path, files.resolved(Path(sources)) if sources is not None else sources_of(folder, path), results)


def folder_of(brief: Path) -> Path:
    """Returns the matter's folder, also for a copy in `checked/` or in a hidden folder within that."""
    inside = brief.parent.parent if brief.parent.name.startswith(".") else brief.parent
    return inside.parent if inside.name == OUTPUT else brief.parent


def sources_of(folder: Path, brief: Path | None = None) -> Path:
    """Returns the folder itself, or its `sources/` when that holds every source."""
    inner = folder / SOURCES
    if inner.is_dir() and not survey_folder(folder, folder, brief, leaving=[inner]).sources:
        return inner
    return folder


def survey(matter: Matter) -> Survey:
    """Returns a matter's sources, and an account of all else in its folders."""
    outputs = [matter.out] if matter.out not in (matter.sources, *matter.sources.parents) else []
    found = survey_folder(matter.sources, matter.folder, matter.brief, leaving=outputs)
    if matter.sources == matter.folder / SOURCES:
        beside = survey_folder(matter.folder, matter.folder, matter.brief, leaving=[*outputs, matter.sources])
        found.others += beside.without_sources()
    return found


def source_files(matter: Matter) -> list[Path]:
    """Returns every source in or under the matter's sources folder."""
    return survey(matter).sources
