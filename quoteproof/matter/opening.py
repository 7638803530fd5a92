"""Opens a brief, in Word or PDF, and writes comments into a copy of it.

An assistant parses the brief while the command is still loading, so this imports at first only what parsing needs.
"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.model.pack import Brief, Paragraph
from parsers import limits
from parsers.brief.marks import marked
from parsers.brief.reader import parse
from parsers.errors import QuoteproofError, UnreadableError
from parsers.formats.pdf import is_pdf
from parsers.formats.word import walker
from parsers.formats.word.package import Package
from quoteproof import files, settings
from quoteproof.reading.answers import KeptAnswers

if TYPE_CHECKING:
    from engine.comments import Comment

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

    def __init__(self, path: Path, folder: Path, *, commented: bool = False) -> None:
        """Reads a brief of the matter in a folder. `commented` says that a copy will comment on every quotation."""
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
            scans = _scans(files.home(), folder)
            self.pack = parse(brief, settings.labels(folder), scans)
            """It has everything but its sources."""
            scans.save()

    def annotate(self, notes: Sequence["Comment"]) -> bytes:
        """Returns a commented copy, as `annotate` does, without reading the file again the first time."""
        from parsers.formats.word import comments

        word, self._word = self._word, None
        if word is None:
            return annotate(self._path, self.data, notes)
        with naming(self._path):
            return comments.annotate_walked(*word, notes)

    def annotating(self, notes: Sequence["Comment"]) -> Callable[[], bytes]:
        """Returns what gives the commented copy when it is wanted."""
        return partial(self.annotate, notes)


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


def annotate(path: Path, data: bytes, notes: Sequence["Comment"]) -> bytes:
    """Returns the bytes of a copy of the brief with these comments."""
    from parsers.formats.word import comments

    with naming(path):
        if is_pdf(data):
            from quoteproof.reading.pdf_brief import annotate as annotate_pdf

            return annotate_pdf(data, notes)
        return comments.annotate(data, notes)
