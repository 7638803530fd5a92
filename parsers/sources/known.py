"""Reads a text whose identity is already known, as a fetched one's is."""

from engine.model.identity import Identity
from engine.model.source import Source
from parsers.sources import documents
from parsers.sources.compose import compose
from parsers.sources.identity import Heading


def read_as(text: str, identity: Identity, *, section: str = "", scanned: bool = False) -> Source | None:
    """Returns HTML, XML or plain text as one source whose identity is already known, or None if it has no words.

    `section` is the number of the provision that it holds, and `scanned` says that its publisher got it by OCR.
    """
    rows = documents.text_rows(text)
    return compose(rows, (), known=Heading(identity, section=section), scanned=scanned) if rows else None
