"""Gets a PDF's rows from its text layer, and from OCR for the sheets that have none."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from engine.model.source import Source
from parsers.document import Row
from parsers.errors import UnreadableError
from parsers.formats.pdf import extract
from parsers.formats.pdf.sheet import NeedsOcr, Sheet
from parsers.sources import documents


@dataclass(frozen=True, slots=True)
class PdfRows:
    rows: list[Row]
    recognised: frozenset[int]
    """The sheets that our OCR read."""
    unread: tuple[int, ...]

    def noted(self, source: Source) -> Source:
        """Returns a source that was made of these rows, with the sheets that are missing from it."""
        return replace(source, unread_sheets=self.unread)


def read(data: bytes, ocr: list[Sheet] | None, beat: Callable[[], None]) -> PdfRows:
    """Returns the rows of a PDF, with the sheets in `ocr` in place of its own. Raises `NeedsOcr`."""
    sheets = list(extract.sheets(data, beat))
    wanted = [sheet.number for sheet in sheets if sheet.needs_ocr]
    if wanted and ocr is None:
        raise NeedsOcr(wanted)
    recognised = {sheet.number: sheet for sheet in ocr or ()}
    unread = tuple(number for number in wanted if number not in recognised)
    sheets = [replace(s, lines=[]) if s.number in unread else recognised.get(s.number, s) for s in sheets]
    rows = [laid.row for laid in documents.laid_out(sheets, beat)]
    if not any(character.isalpha() for row in rows for character in row.text):
        if wanted:
            raise UnreadableError("its pages are pictures in which OCR could read no text; get a clearer copy.")
        raise UnreadableError("its pages are blank; download it again.")
    return PdfRows(rows, frozenset(number for number, sheet in recognised.items() if sheet.lines), unread)
