"""Goes through a matter's folder, and says of everything in it whether it is a brief, a source or neither."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from engine.model.folder import FileRole, FolderFile, Unused
from parsers.errors import UnreadableError
from quoteproof import files, settings
from quoteproof.matter import choices, word_files
from quoteproof.matter.choices import Chosen
from quoteproof.reading.file_names import BRIEF_SUFFIXES, NOT_READ, SOURCE_SUFFIXES, ignored

OUTPUT = "checked"
SOURCES = "sources"
TABLE = "sources.csv"
_OUR_FILES = (TABLE, settings.NAME, choices.NAME)
_PARTS = (
    r"sources?|exhibits?|cases|(?:case ?)?law|authorities|opinions|statutes|records?|appendix|pleadings|filings|briefs"
    r"|briefing|motions|research|drafts?|versions|discovery|depositions|transcripts|evidence|declarations|correspondence"
)
_PART_OF_A_MATTER = re.compile(rf"(?i)[\W\d]*(?:(?:old|prior|cited|key|our|their|case|legal|filed) )?(?:{_PARTS})\W*")
"""A folder of such a name belongs to the matter above it, whatever briefs it holds."""
_NAMED_FOR_SOURCES = re.compile(rf"(?i)\b(?:{_PARTS}|westlaw|lexis|pacer|ecf|docket|downloads|pdfs|letters|emails)\b")
"""A folder with such a word in its name, and no brief, is not taken for a client's."""


@dataclass(slots=True)
class Survey:
    """A survey lists the files to read as sources, and accounts for everything else."""

    folder: Path
    sources: list[Path] = field(default_factory=list)
    others: list[FolderFile] = field(default_factory=list)

    def name(self, path: Path) -> str:
        """Returns a path as the account shows it."""
        return files.legible(path.relative_to(self.folder).as_posix())

    def skip(self, name: str, reason: str, unused: Unused = Unused.SKIPPED) -> None:
        """Accounts for a file or folder that is not read."""
        self.others.append(FolderFile(name, FileRole.UNUSED, reason, unused))

    def without_sources(self) -> list[FolderFile]:
        """Returns the account of a folder whose sources are not used, because another was named for them."""
        outside = "It is outside the folder that was named for the sources."
        return self.others + [
            FolderFile(self.name(path), FileRole.UNUSED, outside, Unused.SKIPPED) for path in self.sources
        ]


def _choices(folder: Path) -> dict[str, Chosen]:
    """Returns a person's choices, or none if they cannot be read. A survey says so."""
    try:
        return choices.read(folder)
    except UnreadableError:
        return {}


def briefs(folder: Path) -> list[Path]:
    """Returns the briefs directly in a folder: those a person chose, and Word files that are not plainly sources."""
    chosen = _choices(folder)
    listed = sorted(
        folder / path.name for path in files.unlimited(folder).iterdir() if path.is_file() and not ignored(path.name)
    )
    undecided = [
        path for path in listed if path.suffix.lower() in BRIEF_SUFFIXES and choices.key(path.name) not in chosen
    ]
    found = {path for path in undecided if not word_files.examine(path).source}
    found |= {path for path in listed if chosen.get(choices.key(path.name), Chosen.SOURCE) is not Chosen.SOURCE}
    return sorted(found) or [path for path in undecided if word_files.examine(path).pleading]


def is_brief(path: Path) -> bool:
    """Returns whether a file is one of the briefs of the folder that it is in."""
    return path.is_file() and path in briefs(path.parent)


def survey_folder(top: Path, matter: Path, brief: Path | None, *, leaving: Sequence[Path] = ()) -> Survey:
    """Surveys all in or under `top`, for a brief in the folder `matter`. The folders in `leaving` are not entered."""
    surveyor = _Surveyor(Survey(top), matter, brief, leaving)
    if top == matter:
        try:
            choices.read(matter)
        except UnreadableError as error:
            surveyor.survey.skip(choices.NAME, f"Your choices of briefs were not used: {error}", Unused.UNREADABLE)
    # In a folder that was named for the sources, and has no brief of ours in it, everything is a source.
    surveyor.enter(top, for_sources=top not in (matter, *matter.parents))
    return surveyor.survey


class _Surveyor:
    def __init__(self, survey: Survey, matter: Path, brief: Path | None, leaving: Sequence[Path]) -> None:
        self.survey, self.matter, self.brief, self.leaving = survey, matter, brief, leaving
        self.chosen = _choices(matter)
        self._is_matter = cache(_holds_a_matter)

    def enter(self, folder: Path, *, for_sources: bool) -> None:
        """Adds a folder's files, and then its subfolders."""
        try:
            with os.scandir(files.unlimited(folder)) as listing:
                entries = sorted((_is_folder(entry), entry.name, entry.is_symlink()) for entry in listing)
        except OSError as error:
            reason = files.trouble(
                error, "This folder cannot be opened", "ask for access to it, or copy its files here"
            )
            self.survey.skip(self.survey.name(folder) + "/", reason, Unused.UNREADABLE)
            return
        for is_folder, name, linked in entries:
            path = folder / name
            if not is_folder:
                self._add(path, for_sources=for_sources)
            elif name.lower() in (OUTPUT, "__macosx") or name[0] == "." or path in self.leaving:
                continue
            elif linked:
                reason = (
                    "It is a link to a folder, which is not followed; copy its files here, or name it with --sources."
                )
                self.survey.skip(self.survey.name(path) + "/", reason)
            elif (
                inside := for_sources or name.lower() == SOURCES or self._choice(path) is Chosen.SOURCE
            ) or not self._apart(path):
                self.enter(path, for_sources=inside)
            else:
                why = "It has a brief of its own" if self._is_matter(path) else "The folders beside it are matters"
                reason = f"{why}, so it is another matter; if not, move it under sources/."
                self.survey.skip(self.survey.name(path) + "/", reason)

    def _apart(self, folder: Path) -> bool:
        if self.matter.is_relative_to(folder):
            return False
        for_a_client = folder.parent == self.matter and not _NAMED_FOR_SOURCES.search(folder.name)
        return self._is_matter(folder) or (for_a_client and self._keeps_matters)

    @cached_property
    def _keeps_matters(self) -> bool:
        """Says whether the brief stands in a folder of matters: there are several, or one and no sources beside it."""
        entries = [self.matter / path.name for path in files.unlimited(self.matter).iterdir() if not ignored(path.name)]
        folders = [path for path in entries if path.is_dir() and not path.is_symlink() and path.name.lower() != OUTPUT]
        own = any(_PART_OF_A_MATTER.fullmatch(path.name) for path in folders) or any(
            path.suffix.lower() in SOURCE_SUFFIXES and path.suffix.lower() not in BRIEF_SUFFIXES for path in entries
        )
        return sum(map(self._is_matter, folders)) > (1 if own else 0)

    def _choice(self, path: Path) -> Chosen | None:
        inside = self.chosen and path.is_relative_to(self.matter)
        return self.chosen.get(choices.key(path.relative_to(self.matter).as_posix())) if inside else None

    def _add(self, path: Path, *, for_sources: bool) -> None:
        if path == self.brief or ignored(path.name) or path.name.lower() in _OUR_FILES:
            return
        suffix, choice = path.suffix.lower(), self._choice(path)
        beside = suffix in BRIEF_SUFFIXES and path.parent == self.matter and not for_sources
        if suffix not in SOURCE_SUFFIXES:
            self.survey.skip(self.survey.name(path), NOT_READ)
        elif choice is Chosen.BRIEF:
            reason = "You chose it as a brief, so it is no source."
            self.survey.others.append(FolderFile(self.survey.name(path), FileRole.BRIEF, reason))
        elif choice is None and beside and not word_files.examine(path).source:
            reason = (
                "It is a Word file beside the brief, and no opinion or exhibit; put it under sources/ if it is quoted."
            )
            self.survey.others.append(FolderFile(self.survey.name(path), FileRole.BRIEF, reason))
        else:
            self.survey.sources.append(path)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    """Returns whether an entry is a folder. A link that leads nowhere is taken for a file, and reported as one."""
    try:
        return entry.is_dir()
    except OSError:
        return False


def _holds_a_matter(top: Path) -> bool:
    """Returns whether a folder, or one under it, has been checked as a matter or has a brief that argues."""
    if _PART_OF_A_MATTER.fullmatch(top.name):
        return False
    for parent, folders, names in os.walk(files.unlimited(top)):
        word = [Path(parent, name) for name in names if name.lower().endswith(BRIEF_SUFFIXES) and not ignored(name)]
        if {TABLE, choices.NAME} & set(names) or (word and SOURCES in map(str.lower, folders)):
            return True
        if any(found.argues and not found.source for found in map(word_files.examine, word)):
            return True
        folders[:] = [
            name for name in folders if not (name[0] == "." or name == OUTPUT or _PART_OF_A_MATTER.fullmatch(name))
        ]
    return False
