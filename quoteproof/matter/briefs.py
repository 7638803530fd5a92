"""Opens a brief, in Word or PDF, and writes comments into a copy of it."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from engine.comments import Comment
from engine.model.pack import Brief, Pack, Paragraph
from parsers import limits
from parsers.brief.marks import marked
from parsers.brief.reader import parse
from parsers.errors import QuoteproofError, UnreadableError
from parsers.formats.pdf import is_pdf
from parsers.formats.word import comments, walker
from parsers.formats.word.package import Package
from quoteproof import files, settings
from quoteproof.matter.paths import folder_of
from quoteproof.reading.answers import KeptAnswers

_SHORTEST_QUOTATION = 3
"""Characters: a letter between two marks."""


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Puts the file's name before what is wrong with it."""
    try:
        yield
    except UnreadableError as error:
        raise QuoteproofError(f"{files.legible(path.name)}: {error}") from error


class Opened:
    """Holds a brief as it was when it was read. Raises `QuoteproofError`."""

    def __init__(self, path: Path, *, commented: bool = False) -> None:
        """Reads the brief. `commented` says that a copy will have a comment on every quotation."""
        self._path = path
        self._word: tuple[Package, list[walker.Walked]] | None = None
        with naming(path):
            self.data = files.read(path)
            if is_pdf(self.data):
                from quoteproof.reading.pdf_brief import paragraphs

                found = paragraphs(self.data)
            else:
                package = Package(self.data)
                self._word = package, walker.walk(package)
                found = walker.paragraphs(self._word[1])
                if commented:
                    _require_room_for_comments(found)
            brief = Brief(files.legible(path.name), hashlib.sha256(self.data).hexdigest(), found)
            scans = _scans(files.home(), folder_of(path))
            self.pack = parse(brief, settings.labels(folder_of(path)), scans)
            """It has everything but its sources."""
            scans.save()

    def annotate(self, notes: Sequence[Comment]) -> bytes:
        """Returns a commented copy, as `annotate` does, without reading the file again the first time."""
        word, self._word = self._word, None
        if word is None:
            return annotate(self._path, self.data, notes)
        with naming(self._path):
            return comments.annotate_walked(*word, notes)


@lru_cache(maxsize=8)
def _scans(home: Path, folder: Path) -> KeptAnswers:
    """Returns the citations that were found in the paragraphs of a matter's briefs, under this data folder."""
    return KeptAnswers(bytes(folder))


def _require_room_for_comments(paragraphs: Sequence[Paragraph]) -> None:
    """Refuses, before the slow work, a brief whose commented copy Word would not open."""
    possible = sum(len(each.text) for each in paragraphs) > limits.COMMENTS * _SHORTEST_QUOTATION
    if possible and len(marked(paragraphs).quoted) > limits.COMMENTS:
        raise UnreadableError(
            f"it has over {limits.COMMENTS:,} quotations, and Word opens no file with more comments; "
            "check it with --only-problems."
        )


def read(path: Path) -> tuple[bytes, Pack]:
    """Returns the brief's bytes, and a pack that has everything but its sources."""
    opened = Opened(path)
    return opened.data, opened.pack


def annotate(path: Path, data: bytes, notes: Sequence[Comment]) -> bytes:
    """Returns the bytes of a copy of the brief with these comments."""
    with naming(path):
        if is_pdf(data):
            from quoteproof.reading.pdf_brief import annotate as annotate_pdf

            return annotate_pdf(data, notes)
        return comments.annotate(data, notes)
