"""Opens a brief, in Word or PDF, and writes comments into a copy of it."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from engine.comments import Comment
from engine.pack import Brief, Pack
from parsers.brief import parse
from parsers.errors import QuoteproofError, UnreadableError
from parsers.pdf import is_pdf
from parsers.word import comments, walker
from parsers.word.package import Package
from quoteproof import files, settings
from quoteproof.matter import folder_of


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Puts the file's name before what is wrong with it."""
    try:
        yield
    except UnreadableError as error:
        raise QuoteproofError(f"{path.name}: {error}") from error


def read(path: Path) -> tuple[bytes, Pack]:
    """The brief's bytes, and a pack that has everything but its sources."""
    with naming(path):
        data = files.read(path)
        if is_pdf(data):
            from quoteproof.pdf_brief import paragraphs

            found = paragraphs(data)
        else:
            found = walker.paragraphs(walker.walk(Package(data)))
        return data, parse(Brief(path.name, hashlib.sha256(data).hexdigest(), found), settings.labels(folder_of(path)))


def annotate(path: Path, data: bytes, notes: Sequence[Comment]) -> bytes:
    """The bytes of a copy of the brief with these comments."""
    with naming(path):
        if is_pdf(data):
            from quoteproof.pdf_brief import annotate as annotate_pdf

            return annotate_pdf(data, notes)
        return comments.annotate(data, notes)
