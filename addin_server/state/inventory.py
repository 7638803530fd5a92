"""Lists a matter's files with what each is taken as, and finds the one that a request names."""

import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec.structs import replace
from werkzeug.exceptions import NotFound

from addin_server.state.names import inside
from engine.model.folder import FileRole, FolderFile, Offer, Unused
from engine.model.values import Value
from parsers.errors import UnreadableError
from quoteproof.files import legible
from quoteproof.matter import choices, folders
from quoteproof.matter.choices import Chosen
from quoteproof.matter.paths import OUTPUT
from quoteproof.matter.survey import survey_folder
from quoteproof.output.check import Check
from quoteproof.reading.file_names import BRIEF_SUFFIXES, SOURCE_SUFFIXES, ignored


class MatterFile(Value, frozen=True, kw_only=True):
    """This is one file of a matter, one member of a zip, or one folder that was not entered."""

    path: str
    """It is relative to the matter's folder."""
    role: FileRole
    reason: str
    unused: Unused | None = None
    authorities: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    source: str = ""
    """This is the path as the source table writes it, if the check read the file."""
    within: str = ""
    """This is the zip that holds it, which is what can be removed or replaced."""
    chosen: Chosen | None = None
    choices: tuple[Chosen, ...] = ()
    """A person may say that it is any of these."""


def listed(folder: Path, check: Check | None) -> list[MatterFile]:
    """Returns the files that are in a matter now, briefs first, each with what a check made of it if one has."""
    survey, chosen = survey_folder(folder, folder, None), {}
    with suppress(UnreadableError):  # the survey lists the damaged file, and says so
        chosen = choices.read(folder)
    briefs = [legible(path.name) for path in folders.briefs(folder)]
    read = _accounted(folder, check) if check else {}
    found = [replace(_brief(name, read.get(name, [])), choices=_choices(name)) for name in briefs]
    for name in (name for name in map(survey.name, survey.sources) if name not in briefs):
        waiting = MatterFile(path=name, role=FileRole.SOURCE, reason="It is read at the next check.")
        found += [each if each.within else replace(each, choices=_choices(name)) for each in read.get(name, [waiting])]
    found += [replace(_entry(e, e.path), choices=_choices(e.path)) for e in survey.others if e.path not in briefs]
    return [replace(each, chosen=chosen.get(choices.key(each.path))) for each in found]


def find(folder: Path, name: str) -> tuple[Path, str]:
    """Returns a file or folder in a matter, and the rest of the name where that leads on into a zip."""
    path, parts = folder, list(PurePosixPath(name).parts)
    while parts and path.is_dir():
        part = parts.pop(0)
        # The name is looked for among the folder's own, so that no spelling of it can lead anywhere else.
        held = next((each for each in os.listdir(path) if legible(each) == part), None)  # noqa: PTH208
        if held is None or ignored(held) or held.lower() == OUTPUT:
            break
        path = inside(path / held, folder)
        if not parts or (path.suffix.lower() == ".zip" and path.is_file()):
            return path, "/".join(parts)
    raise NotFound("That file is no longer in the matter.")


def _accounted(folder: Path, check: Check) -> dict[str, list[MatterFile]]:
    """Returns a check's account of the sources, by the file on disk that each is, or is in."""
    prefix = "" if check.matter.sources == folder else f"{check.matter.sources.name}/"
    readable = {source.path for source in check.pack.sources}
    found = defaultdict(list)
    for each in check.pack.files:
        entry = replace(_entry(each, prefix + each.path), source=each.path if each.path in readable else "")
        archive = next((p for p in PurePosixPath(entry.path).parents if (folder / p).is_file()), None)
        if each.role is not FileRole.BRIEF:
            found[str(archive or entry.path)].append(replace(entry, within=str(archive or "")))
    return found


def _brief(name: str, read: list[MatterFile]) -> MatterFile:
    """Returns a brief's entry. The other side's is also a source, and keeps what the check made of it as one."""
    if read and read[0].source:
        return replace(read[0], role=FileRole.BRIEF, unused=None)
    return MatterFile(path=name, role=FileRole.BRIEF, reason="Its quotations are checked against the sources.")


def _entry(file: FolderFile, path: str) -> MatterFile:
    said = {"unused": file.unused, "authorities": file.authorities, "offers": file.offers}
    return replace(MatterFile(path=path, role=file.role, reason=file.reason), **said)


def _choices(path: str) -> tuple[Chosen, ...]:
    if path.lower().endswith((*BRIEF_SUFFIXES, ".pdf")):
        return tuple(Chosen)
    return (Chosen.SOURCE,) if path.lower().endswith((*SOURCE_SUFFIXES, "/")) else ()
