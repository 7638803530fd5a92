"""Takes a file that a person drops on a matter for what it is: a source, a brief, or a brief's next draft."""

import os
import re
from contextlib import suppress
from enum import StrEnum
from pathlib import Path, PurePosixPath

from addin_server.state import removals
from addin_server.state.matters import Matters
from addin_server.state.names import numbered, word_file
from engine.model.values import Value
from parsers.errors import QuoteproofError, UnreadableError
from quoteproof import files
from quoteproof.matter import choices, commented_copies, folders
from quoteproof.matter.choices import Chosen
from quoteproof.matter.paths import SOURCES
from quoteproof.reading.file_names import BRIEF_SUFFIXES
from quoteproof.store import drafts
from quoteproof.store.recognition import Certainty, Kin

_OUR_MARK = re.compile(r"(?i)\.(?:checked|clean)(?: ?\(\d+\))?(?=\.)|\.(?:checked|clean)\b")
"""A browser numbers a second download after the mark."""


class TakenAs(StrEnum):
    """This is what became of a dropped file."""

    SOURCE = "source"
    BRIEF = "brief"
    DRAFT = "draft"
    QUESTION = "question"
    """Nothing was stored, since it has the name of a brief that it may not be a draft of."""


class Intake(Value, frozen=True):
    """This says what a dropped file was taken as, and where it is."""

    taken: TakenAs
    path: str
    why: str = ""
    replaced: removals.Removal | None = None


def take(
    matters: Matters, folder: Path, name: str, data: bytes, *, under: str, source: bool, same: bool | None
) -> Intake:
    """Stores a file. `source` says that it was dropped as one, and `same` answers an earlier question."""
    within = [part for part in PurePosixPath(under).parts if part.lower() != SOURCES]
    if name.lower().endswith(BRIEF_SUFFIXES) and data and not under:
        kin = _kin(data, word_file(name), folder)
        sure = kin is not None and kin.certainty is Certainty.SAME
        if sure or same is not None or not (source or _is_source(data, alone=not folders.briefs(folder))):
            with matters.writing:
                return _take_brief(matters, folder, name, data, kin, same)
    return Intake(TakenAs.SOURCE, _shown(matters.add_source(folder, name, data, within), folder))


def choose(matters: Matters, folder: Path, path: Path, chosen: Chosen | None) -> str:
    """Records what a person says that a file is, and returns its path. A brief is moved up beside the others."""
    checkable = path.is_file() and path.suffix.lower() in (*BRIEF_SUFFIXES, ".pdf")
    with matters.writing:
        if chosen in (Chosen.BRIEF, Chosen.OPPOSING_BRIEF) and checkable and path.parent != folder:
            free = next(each for each in numbered(folder / path.name) if not os.path.lexists(each))
            removals.move(path, free)
            path = free
        choices.choose(folder, path.relative_to(folder).as_posix(), chosen)
    return _shown(path, folder)


def replace(matters: Matters, folder: Path, old: Path, name: str, data: bytes) -> Intake:
    """Puts a file in another's place and under its name, so that the source table and the drafts still mean it."""
    if not data:
        raise QuoteproofError(f"{name} is empty; download or save it again.")
    if Path(name).suffix.lower() != old.suffix.lower():
        raise QuoteproofError(f"{name} is another kind of file than {old.name}; remove that one, and add this.")
    with matters.writing:
        taken = TakenAs.DRAFT if old in folders.briefs(folder) else TakenAs.SOURCE
        return Intake(taken, _shown(old, folder), replaced=removals.replace(folder, old, old, data))


def _take_brief(matters: Matters, folder: Path, name: str, data: bytes, kin: Kin | None, same: bool | None) -> Intake:
    held = {choices.key(path.name): path for path in folders.briefs(folder)}
    plain = _OUR_MARK.sub("", name)
    namesake = held.get(choices.key(plain))
    sure = kin is not None and kin.certainty is Certainty.SAME
    earlier = held.get(choices.key(_OUR_MARK.sub("", Path(kin.file).name))) if kin and sure else None
    if namesake is None and commented_copies.is_copy(name):
        namesake = earlier  # our copies are numbered when an earlier one is in the way
    if namesake is None or same is False:
        return Intake(TakenAs.DRAFT if sure else TakenAs.BRIEF, _shown(matters.add_brief(folder, plain, data), folder))
    if files.read(namesake) == data:
        return Intake(TakenAs.BRIEF, _shown(namesake, folder))
    if same or (kin and sure and drafts.holds(namesake, kin.key)):
        replaced = removals.replace(folder, namesake, namesake, data)
        return Intake(TakenAs.DRAFT, _shown(namesake, folder), replaced=replaced)
    why = kin.why if kin and not sure else "It has the same name, but nothing else shows that it is the same brief."
    return Intake(TakenAs.QUESTION, _shown(namesake, folder), why)


def _kin(data: bytes, name: str, folder: Path) -> Kin | None:
    """Returns the brief in this matter that a file is like. A file that cannot be read is reported by its check."""
    with suppress(QuoteproofError):
        if (kin := drafts.whose(data, name, folder)) and kin.folder == folder:
            return kin
    return None


def _is_source(data: bytes, *, alone: bool) -> bool:
    """Says whether a Word file is an opinion or an exhibit. A pleading is one only where there is a brief."""
    from parsers.sources.clues.word_files import read

    try:
        found = read(data)
    except UnreadableError:
        return False
    return bool(found.source) and not (found.pleading and alone)


def _shown(path: Path, folder: Path) -> str:
    return files.legible(path.relative_to(folder).as_posix())
