"""A matter on disk: which files are briefs, which are sources, and where results go."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from parsers.errors import QuoteproofError, UnreadableError
from quoteproof import files
from quoteproof.reading.file_names import BRIEF_SUFFIXES, SOURCE_SUFFIXES, ignored

OUTPUT = "checked"
SOURCES = "sources"
TABLE = "sources.csv"

StrPath = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Matter:
    """One brief, the folder of its sources, and the folder for its results. All three are absolute."""

    brief: Path
    sources: Path
    out: Path

    @property
    def folder(self) -> Path:
        return folder_of(self.brief)

    @property
    def table(self) -> Path:
        return self.folder / TABLE

    @property
    def stem(self) -> str:
        """What the outputs are named for. Checking a checked copy does not lengthen it."""
        return self.brief.stem.removesuffix(".checked").removesuffix(".pack")

    @property
    def results(self) -> Path:
        return self.out / f"{self.stem}.results.json"

    @property
    def report(self) -> Path:
        return self.out / f"{self.stem}.report.html"


def locate(brief: StrPath, sources: StrPath | None = None, out: StrPath | None = None) -> Matter:
    """By default the sources are in or under the brief's folder, and results go to `checked/` beside it."""
    path = Path(brief).resolve()
    if sources is not None and not Path(sources).is_dir():
        raise QuoteproofError(f"{sources} is not a folder; give --sources the folder that holds the opinions.")
    folder = folder_of(path)
    results = Path(out).resolve() if out is not None else folder / OUTPUT
    return Matter(path, Path(sources).resolve() if sources is not None else sources_of(folder, path), results)


def folder_of(brief: Path) -> Path:
    """The matter's folder, also for a copy in `checked/` or in a hidden folder within that."""
    inside = brief.parent.parent if brief.parent.name.startswith(".") else brief.parent
    return inside.parent if inside.name == OUTPUT else brief.parent


def sources_of(folder: Path, brief: Path | None = None) -> Path:
    """The folder itself, or its `sources/` when that holds every source."""
    inner = folder / SOURCES
    if inner.is_dir() and all(inner in path.parents or path == brief for path in _sources(folder)):
        return inner
    return folder


def briefs(folder: Path) -> list[Path]:
    """The briefs directly in a folder: each Word file that is not recognisably an opinion."""
    return sorted(path for path in folder.iterdir() if is_brief(path))


def is_brief(path: Path) -> bool:
    if path.suffix.lower() not in BRIEF_SUFFIXES or ignored(path.name) or not path.is_file():
        return False
    status = path.stat()
    return not _is_opinion(path, status.st_mtime_ns, status.st_size)


def source_files(matter: Matter) -> list[Path]:
    """Every source in or under the matter's sources folder."""
    # In a folder that was named as the sources, and has no brief in it, every Word file is a source.
    apart = matter.sources not in (matter.folder, *matter.brief.parents)
    found = _sources(matter.sources, word_files_are_sources=apart)
    outputs = (matter.out,) if matter.out not in (matter.sources, *matter.sources.parents) else ()
    return [path for path in found if path != matter.brief and not any(out in path.parents for out in outputs)]


def _sources(folder: Path, *, word_files_are_sources: bool = False) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name.lower() not in (OUTPUT, "__macosx") and name[0] != ".")
        inside = word_files_are_sources or SOURCES in map(str.lower, Path(parent).relative_to(folder).parts)
        for name in sorted(names):
            path = Path(parent, name)
            if path.suffix.lower() in SOURCE_SUFFIXES and not ignored(name) and (inside or not is_brief(path)):
                yield path


@lru_cache(maxsize=1 << 10)
def _is_opinion(path: Path, modified: int, size: int) -> bool:
    from parsers.sources.documents import is_opinion

    try:
        return is_opinion(files.read(path))
    except UnreadableError:
        return False  # checked as a brief, so that the user is told what is wrong with it
