"""The matters that the server offers, and the only ways in which a request may name a file."""

import hashlib
import os
import re
import threading
import unicodedata
from itertools import count
from pathlib import Path

from werkzeug.exceptions import NotFound

from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.matter import folders, paths
from quoteproof.reading.file_names import BRIEF_SUFFIXES, SOURCE_SUFFIXES, ignored

FROM_WORD = ".from-word"
"""Under `checked/`: the document that the pane last sent."""

_LONGEST_NAME = 200
"""Bytes, which leaves room for what the outputs add."""
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f\ud800-\udfff<>:"/\\|?*]')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) *(?:\.|$)", re.I)


class Matters:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._known: dict[str, Path] = {}
        self._writing = threading.Lock()

    def id(self, folder: Path) -> str:
        name = hashlib.sha256(os.fsencode(os.path.normcase(folder))).hexdigest()[:16]
        self._known[name] = folder
        return name

    def folders(self) -> list[Path]:
        """Each folder with a brief, and each top one that has none yet and leads to none."""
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
        if name not in self._known:
            self.folders()
        folder = self._known.get(name)
        if folder is None or not folder.is_dir() or folder.resolve() != folder:
            raise NotFound("That matter is no longer there; choose another.")
        return folder

    def name(self, folder: Path) -> str:
        return printable(folder.name if folder == self.root else folder.relative_to(self.root).as_posix())

    def create(self, name: str) -> Path:
        folder = self.root / _component(name.strip().rstrip(". "))
        if not folders.may_be_matter(folder.name):
            raise QuoteproofError(f"Quoteproof uses folders named “{folder.name}” itself; choose another name.")
        _inside(folder, self.root).mkdir(exist_ok=True)
        return folder.resolve()

    def brief(self, folder: Path, name: str) -> Path:
        found = next((path for path in folders.briefs(folder) if printable(path.name) == name), None)
        if found is None:
            raise NotFound(f"This matter has no brief named {name}; add it, or choose another.")
        return _contained(found, folder)

    def contained(self, brief: Path) -> Path:
        """Returns a brief, or a commented copy of one, once it is sure that checking it stays inside its matter."""
        return _contained(brief, paths.folder_of(brief))

    def from_word(self, folder: Path, name: str) -> Path:
        return _contained(folder / paths.OUTPUT / FROM_WORD / _word_file(name), folder)

    def sources(self, folder: Path) -> list[str]:
        within = paths.locate(folder / "~.docx")
        inside = (path for path in paths.source_files(within) if path.resolve().is_relative_to(folder))
        return [printable(path.relative_to(within.sources).as_posix()) for path in inside]

    def add_source(self, folder: Path, name: str, data: bytes) -> Path:
        if not name.lower().endswith(SOURCE_SUFFIXES):
            raise QuoteproofError(
                f"{name} is not a kind of source that we read; add a PDF, Word, RTF, HTML or text file."
            )
        if ignored(_component(name)):
            raise QuoteproofError(f"{name} is named like a file that Quoteproof writes; rename it and add it again.")
        beside = folder / _component(name)
        if beside.is_file() and not paths.is_brief(beside) and beside.read_bytes() == data:
            return beside
        return self._add(_inside(folder / paths.SOURCES, folder) / _component(name), data)

    def add_brief(self, folder: Path, name: str, data: bytes) -> Path:
        """A checked or cleaned copy comes back as a draft like any other."""
        return self._add(folder / re.sub(r"(?i)\.(?:checked|clean)(?=\.)", "", _word_file(name)), data)

    def _add(self, wanted: Path, data: bytes) -> Path:
        if not data:
            raise QuoteproofError(f"{wanted.name} is empty; download or save it again.")
        names = (wanted.with_stem(f"{wanted.stem}{f' ({n})' if n > 1 else ''}") for n in count(1))
        with self._writing:
            path = next(p for p in names if not os.path.lexists(p) or (p.is_file() and p.read_bytes() == data))
            if not path.exists():
                files.save(path, data)
        return path

    def _has_sources_of_its_own(self) -> bool:
        names = [path.name.lower() for path in self.root.iterdir() if not ignored(path.name)]
        return any(name == paths.SOURCES or name.endswith(SOURCE_SUFFIXES) for name in names)


def printable(name: str) -> str:
    """A name on disk need not be valid Unicode, and JSON must be."""
    return name.encode(errors="replace").decode()


def _component(name: str) -> str:
    """A name that means one ordinary file on every system."""
    name = unicodedata.normalize("NFC", name)
    if not name or _FORBIDDEN.search(name) or _DEVICE.match(name) or name[0] in ".~" or name[-1] in ". ":
        raise QuoteproofError(
            'That name cannot be used; begin it with a letter or digit, and leave out < > : " / \\ | ? and *.'
        )
    if len(name.encode()) > _LONGEST_NAME:
        raise QuoteproofError("That name is too long; shorten it.")
    return name


def _word_file(name: str) -> str:
    if not name.lower().endswith(BRIEF_SUFFIXES):
        raise QuoteproofError(f"{name} is not a .docx file; open it in Word and use Save As to make one.")
    return _component(name)


def _contained(brief: Path, folder: Path) -> Path:
    """A matter's folder may be someone else's, and results show the words of whatever a check reads."""
    within = paths.locate(_inside(brief, folder))
    for path in (within.out, within.table, within.sources, *paths.source_files(within)):
        _inside(path, folder)
    return brief


def _inside(path: Path, folder: Path) -> Path:
    if not path.resolve().is_relative_to(folder):
        raise QuoteproofError(f"{path.name} lies outside the matter, through a link; replace the link with a copy.")
    return path
