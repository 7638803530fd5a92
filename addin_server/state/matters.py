"""Lists the matters that the server offers, and stores the files that are added to them."""

import hashlib
import os
import re
import threading
from collections.abc import Sequence
from pathlib import Path

from werkzeug.exceptions import Conflict, NotFound

from addin_server.state.names import component, inside, numbered, word_file
from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.files import legible
from quoteproof.matter import choices, commented_copies, demo, folders, paths
from quoteproof.reading.file_names import SOURCE_SUFFIXES, ignored

FROM_WORD = ".from-word"
"""This folder under `checked/` holds the documents that the pane last sent."""
_SAMPLE = "Sample matter"


class Matters:
    """These are the matters in and under one folder. Hold `writing` while choosing a file's name and writing it."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._known: dict[str, Path] = {}
        self.writing = threading.RLock()

    def id(self, folder: Path) -> str:
        """Returns the name by which requests know a matter."""
        name = hashlib.sha256(os.fsencode(os.path.normcase(folder))).hexdigest()[:16]
        self._known[name] = folder
        return name

    def folders(self) -> list[Path]:
        """Returns each folder with a brief, and each top one that has none yet and leads to none."""
        walked = dict(folders.walk(self.root))
        with_briefs = {folder for folder, briefs in walked.items() if briefs}
        above = {parent for folder in with_briefs for parent in folder.parents}
        found = [f for f in walked if f in with_briefs or (f.parent == self.root and f not in above)]
        if self.root not in with_briefs and self._has_sources_of_its_own():
            found.insert(0, self.root)
        for folder in found:
            self.id(folder)
        return found

    def folder(self, name: str) -> Path:
        """Returns the folder of the matter with this id."""
        if name not in self._known:
            self.folders()
        folder = self._known.get(name)
        if folder is None or not folder.is_dir() or folder.resolve() != folder:
            raise NotFound("That matter is no longer there; choose another.")
        return folder

    def name(self, folder: Path) -> str:
        """Returns what a matter is called on screen."""
        return legible(folder.name if folder == self.root else folder.relative_to(self.root).as_posix())

    def create(self, name: str, *, new: bool = False) -> Path:
        """Returns the matter of this name, making it if need be. With `new`, one that exists is refused."""
        folder = self.root / component(name.strip().rstrip(". "))
        if not folders.may_be_matter(folder.name):
            raise QuoteproofError(f"Quoteproof uses folders named “{folder.name}” itself; choose another name.")
        with self.writing:
            if new and choices.key(folder.name) in {choices.key(path.name) for path in self.root.iterdir()}:
                raise Conflict(f"There is already a matter named “{folder.name}”. Choose another name, or add to it.")
            inside(folder, self.root).mkdir(exist_ok=True)
            if new:  # so that a brief in the folder above never takes this one's files, even before it has a brief
                files.save(folder / choices.NAME, b"{}")
        return folder.resolve()

    def sample(self) -> Path:
        """Returns the brief of the sample matter, which is never written into a folder of someone's own."""
        with self.writing:
            for folder in numbered(self.root / _SAMPLE):
                brief = folder / demo.BRIEF
                if not os.path.lexists(folder) or (brief.is_file() and demo.is_sample(_digest(brief))):
                    break
            return demo.write_matter(inside(folder, self.root))

    def briefs(self, folder: Path) -> dict[str, Path]:
        """Returns by name the matter's briefs, its mended copies, and the documents that only the pane has sent."""
        own = folders.briefs(folder)
        sent = sorted(path for path in (folder / paths.OUTPUT / FROM_WORD).glob("[!.]*") if path.is_file())
        found: dict[str, Path] = {}
        for path in (*own, *commented_copies.mended(folder, own), *sent):
            found.setdefault(legible(path.name), path)
        return found

    def brief(self, folder: Path, name: str) -> Path:
        """Returns the matter's brief of this name."""
        found = self.briefs(folder).get(name)
        if found is None:
            raise NotFound(f"This matter has no brief named {name}; add it, or choose another.")
        return _contained(found, folder)

    def contained(self, brief: Path) -> Path:
        """Returns a brief, or a commented copy of one, once it is sure that checking it stays inside its matter."""
        return _contained(brief, paths.folder_of(brief))

    def from_word(self, folder: Path, name: str) -> Path:
        """Returns where the pane's document of this name is kept."""
        return _contained(folder / paths.OUTPUT / FROM_WORD / word_file(name), folder)

    def sources(self, folder: Path) -> dict[str, Path]:
        """Returns a matter's sources, by their paths as the source table writes them."""
        within = paths.locate(folder / "~.docx")
        held = (path for path in paths.source_files(within) if path.resolve().is_relative_to(folder))
        return {legible(path.relative_to(within.sources).as_posix()): path for path in held}

    def add_source(self, folder: Path, name: str, data: bytes, under: Sequence[str] = ()) -> Path:
        """Stores a source, in these subfolders of `sources/` if any are given, and returns its path."""
        if not name.lower().endswith(SOURCE_SUFFIXES):
            raise QuoteproofError(
                f"{name} is not a kind of source that we read; add a PDF, Word, RTF, HTML or text file."
            )
        if ignored(component(name)):
            raise QuoteproofError(f"{name} is named like a file that Quoteproof writes; rename it and add it again.")
        beside = folder / component(name)
        if beside.is_file() and not paths.is_brief(beside) and beside.read_bytes() == data:
            return beside
        return self._add(inside(folder.joinpath(paths.SOURCES, *map(component, under)), folder) / component(name), data)

    def add_brief(self, folder: Path, name: str, data: bytes) -> Path:
        """Stores a brief beside any other of its name. A checked or cleaned copy comes back as a brief."""
        return self._add(folder / re.sub(r"(?i)\.(?:checked|clean)(?=\.)", "", word_file(name)), data)

    def _add(self, wanted: Path, data: bytes) -> Path:
        if not data:
            raise QuoteproofError(f"{wanted.name} is empty; download or save it again.")
        names = numbered(wanted)
        with self.writing:
            path = next(p for p in names if not os.path.lexists(p) or (p.is_file() and p.read_bytes() == data))
            if not path.exists():
                files.save(path, data)
        return path

    def _has_sources_of_its_own(self) -> bool:
        names = [path.name.lower() for path in self.root.iterdir() if not ignored(path.name)]
        return any(name == paths.SOURCES or name.endswith(SOURCE_SUFFIXES) for name in names)


def _contained(brief: Path, folder: Path) -> Path:
    """Returns a brief whose check stays in its folder, since results show the words of whatever is read."""
    within = paths.locate(inside(brief, folder))
    held = paths.source_files(within)
    # A file that is no link lies wherever its folder does, and many files share one folder.
    holders = (path if os.path.islink(files.unlimited(path)) else path.parent for path in held)  # noqa: PTH114
    for path in dict.fromkeys((within.out, within.table, within.sources, *holders)):
        inside(path, folder)
    return brief


def _digest(path: Path) -> str:
    return hashlib.sha256(files.read(path)).hexdigest()
