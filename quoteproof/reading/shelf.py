"""Keeps the sources that have been read at hand for the next check."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from engine.model.folder import FileRole, FolderFile, Unused
from engine.model.source import Source
from engine.quotes.index import SourceIndex
from parsers.errors import UnreadableError
from parsers.formats.pdf import is_pdf
from parsers.formats.word.package import open_zip, unzipping
from quoteproof import files
from quoteproof.progress import Reporter, silent
from quoteproof.reading import cache
from quoteproof.reading.answers import KeptAnswers
from quoteproof.reading.file_names import NOT_READ, SOURCE_SUFFIXES, ignored
from quoteproof.reading.own_files import is_binder

_WARM_CHARACTERS = 60_000_000
"""About 25,000 pages. Past that, the sources that were used longest ago go back to the cache on disk."""
_BUNDLE = "root.sha256"
"""Marks an evidence bundle, whose copies of the brief and its sources are not sources."""
_DAMAGED_ZIP = "the zip is damaged; download it again, or unzip it into the folder."


class _File(Struct, frozen=True):
    """This is a file, or one member of a zip."""

    member: str
    digest: str
    size: int = 0
    pdf: bool = False
    problem: str | None = None
    skipped: str = ""
    """Why it is no source, as a sentence."""


class Shelf:
    """A shelf keeps sources warm for each `check` that it is passed to. It may be shared between threads."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._entries: dict[Path, tuple[tuple[int, ...], list[_File]]] = {}
        self._read: OrderedDict[str, list[Source]] = OrderedDict()
        self._indexes: dict[str, dict[tuple[str, str], SourceIndex]] = {}

    def index(self, source: Source) -> SourceIndex:
        """Returns a source's searchable form. Hold `lock` while using it."""
        kept = self._indexes.get(source.sha256, {}).get((source.id, source.path))
        return kept if kept and kept.source is source else SourceIndex(source)

    def is_cold(self, paths: Sequence[Path]) -> bool:
        """Tells whether it has met none of these files."""
        return not any(path in self._entries for path in paths)

    def read(
        self, folder: Path, paths: Sequence[Path], progress: Reporter = silent, *, wait: bool = True
    ) -> list[Source]:
        """Returns the sources in these files. One that cannot be read is returned too, with its problem.

        With `wait` off, a file that has not been read before is left out.
        """
        listed = [(path, entry) for path in paths for entry in self._list(path) if not entry.skipped]
        with self.lock:
            found = {e.digest: self._read.get(e.digest) or cache.sources(e.digest) for _, e in listed if not e.problem}
        if not wait:
            listed = [(path, entry) for path, entry in listed if found.get(entry.digest, []) is not None]
        problems: dict[str, str | None] = {}
        if missing := {entry.digest: (path, entry) for path, entry in listed if found.get(entry.digest, []) is None}:
            from quoteproof.reading.readers import Unread, read_sources

            unread = {d: Unread(partial(_unchanged, path, e), e.size, e.pdf) for d, (path, e) in missing.items()}
            for digest, reply in read_sources(unread, progress):
                found[digest], problems[digest] = reply.sources, reply.problem
        sources: dict[str, Source] = {}
        with self.lock:
            for path, entry in listed:
                name = _name(folder, path, entry)
                held = found.get(entry.digest) or []
                if held == self._read.get(entry.digest):  # taken from the cache meanwhile, and perhaps searched already
                    held = self._read[entry.digest]
                blank = Source("", "", "", problem=entry.problem or problems.get(entry.digest))
                for source in held or [blank]:
                    registered = self._register(source, _unused_id(entry.digest or name, sources), name, entry.digest)
                    sources[registered.id] = registered
                if held:
                    self._read[entry.digest] = held
                    self._read.move_to_end(entry.digest)
            self._trim(keep=len(found))
        return list(sources.values())

    def skipped(self, folder: Path, paths: Sequence[Path]) -> list[FolderFile]:
        """Returns the files among these, and the members of zips, that `read` passes over."""
        return [
            FolderFile(_name(folder, path, entry), FileRole.UNUSED, entry.skipped, Unused.SKIPPED)
            for path in paths
            for entry in self._list(path)
            if entry.skipped
        ]

    def keep(self, digest: str, sources: list[Source]) -> None:
        """Takes a fuller reading of a file, such as more OCR gives, in place of the one that it holds."""
        with self.lock:
            self._read[digest] = sources
            self._indexes.pop(digest, None)

    def forget(self, digest: str) -> None:
        """Lets go of a file's reading, so that the next check takes it from the cache on disk."""
        with self.lock:
            self._read.pop(digest, None)
            self._indexes.pop(digest, None)

    def read_answers(self) -> None:
        """Takes the verdicts and weighings of its sources from the cache on disk now, and not on first use."""
        with self.lock:
            for index in (index for indexes in self._indexes.values() for index in indexes.values()):
                if isinstance(index.memory, KeptAnswers):
                    index.memory.load()

    def save_answers(self) -> None:
        """Puts the verdicts and weighings that are new since the last call into the cache on disk."""
        with self.lock:
            for index in (index for indexes in self._indexes.values() for index in indexes.values()):
                index.memory.save()

    def _register(self, source: Source, name: str, path: str, digest: str) -> Source:
        if source.problem:
            return replace(source, id=name, path=path, sha256=digest)
        indexes = self._indexes.setdefault(digest, {})
        if (name, path) not in indexes or indexes[name, path].source.text is not source.text:
            source = replace(source, id=name, path=path, sha256=digest)
            indexes[name, path] = SourceIndex(source, KeptAnswers(source))
        return indexes[name, path].source

    def _trim(self, keep: int) -> None:
        held = sum(len(source.text) for sources in self._read.values() for source in sources)
        while held > _WARM_CHARACTERS and len(self._read) > keep:
            digest, sources = self._read.popitem(last=False)
            self._indexes.pop(digest, None)
            held -= sum(len(source.text) for source in sources)

    def _list(self, path: Path) -> list[_File]:
        try:
            status = files.unlimited(path).stat()
            stamp: tuple[int, ...] = (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
        except OSError:
            stamp = ()
        known = self._entries.get(path)
        if not (stamp and known and known[0] == stamp):
            try:
                known = self._entries[path] = stamp, list(_entries(path))
            except UnreadableError as error:
                return [_File("", "", problem=str(error))]
        return known[1]


def source_bytes(folder: Path, path: str) -> bytes:
    """Returns the bytes of a source, also where its path leads into a zip. Raises `UnreadableError`."""
    parts = PurePosixPath(path).parts
    for depth in range(1, len(parts)):
        if (archive := folder.joinpath(*parts[:depth])).is_file():
            return _load(archive, path.split("/", depth)[depth])
    return files.read(folder / path)


def _name(folder: Path, path: Path, entry: _File) -> str:
    return files.legible("/".join(filter(None, (path.relative_to(folder).as_posix(), entry.member))))


def _unused_id(seed: str, taken: dict[str, Source]) -> str:
    """Returns an id that survives a change of name. A file's second case, or second copy, is numbered."""
    base = "source:" + (seed if len(seed) == 64 else hashlib.sha256(seed.encode()).hexdigest())[:12]
    return next(name for n in range(1, len(taken) + 2) if (name := base + (f"-{n}" if n > 1 else "")) not in taken)


def _entries(path: Path) -> Iterator[_File]:
    data = files.read(path)
    if path.suffix.lower() != ".zip" or not data:
        yield _entry("", data)
        return
    archive = open_zip(data, _DAMAGED_ZIP)
    if _BUNDLE in archive.NameToInfo:
        yield _File("", "", skipped="It is an evidence bundle that Quoteproof made.")
        return
    listed = [
        name for name in dict.fromkeys(archive.namelist()) if name[-1:] != "/" and not ignored(PurePosixPath(name).name)
    ]
    names = [name for name in listed if name.lower().endswith(SOURCE_SUFFIXES)]
    if not names:
        raise UnreadableError("the zip holds no PDF, Word, RTF, HTML or text file; add the sources themselves.")
    yield from (_File(name, "", skipped=NOT_READ) for name in listed if not name.lower().endswith(SOURCE_SUFFIXES))
    for name in names:
        try:
            if name.lower().endswith(".zip"):
                raise UnreadableError("it is a zip within a zip; unzip it into the folder.")
            with unzipping(_DAMAGED_ZIP):
                yield _entry(name, archive.read(name))
        except UnreadableError as error:
            yield _File(name, "", problem=str(error))


def _entry(member: str, data: bytes) -> _File:
    if is_binder(data):
        return _File(member, "", skipped="It is a binder that Quoteproof made.")
    return _File(member, hashlib.sha256(data).hexdigest(), len(data), is_pdf(data))


def _load(path: Path, member: str) -> bytes:
    data = files.read(path)
    if not member:
        return data
    archive = open_zip(data, _DAMAGED_ZIP)
    if member not in archive.NameToInfo:
        raise UnreadableError("it is no longer in its zip; check again.")
    with unzipping(_DAMAGED_ZIP):
        return archive.read(member)


def _unchanged(path: Path, entry: _File) -> bytes:
    """Returns a file's bytes if they are as listed, since text must never be cached under other bytes' digest."""
    data = _load(path, entry.member)
    if hashlib.sha256(data).hexdigest() != entry.digest:
        raise UnreadableError("it changed while it was being read; check again once it has finished copying.")
    return data
