"""Gets a PDF's rows from its text layer, and from OCR for the sheets that have none.

OCR takes seconds a sheet, so only a scan's opening is asked for here. The rest waits until a quotation needs it.
"""

from collections.abc import Callable, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from engine.model.source import Source
from parsers.document import Row
from parsers.errors import UnreadableError
from parsers.formats.pdf import code_pages, extract
from parsers.formats.pdf.sheet import NeedsOcr, Sheet, with_recognised
from parsers.layout.pages import Laid, lay_out
from parsers.sources import profiles

_OPENING = 3
"""Sheets: the caption, and enough of those after it to show a running head and a run of page numbers."""
_IDENTIFYING = 300
"""Characters, about a caption's worth."""


class PdfRows(Struct, frozen=True):
    rows: list[Row]
    sheets: list[Sheet]

    @property
    def recognised(self) -> frozenset[int]:
        """Returns the sheets that our OCR read."""
        return frozenset(sheet.number for sheet in self.sheets if sheet.ocr and sheet.lines and not sheet.needs_ocr)

    def noted(self, source: Source) -> Source:
        """Returns a source that was made of these rows, with the sheets that are missing from it.

        While any waits for OCR, the file's beginning, end or missing pages may be on it, so its extent is unknown.
        """
        unread = tuple(sheet.number for sheet in self.sheets if sheet.needs_ocr)
        waiting = tuple(sheet.number for sheet in self.sheets if sheet.waiting)
        return replace(source, unread_sheets=unread, waiting_sheets=waiting, whole=None if waiting else source.whole)


def read(data: bytes, ocr: Sequence[Sheet] | None, beat: Callable[[], None]) -> PdfRows:
    """Returns the rows of a PDF, with the sheets in `ocr` in place of its own. Raises `NeedsOcr`."""
    sheets = with_recognised(extract.sheets(data, beat), ocr or ())
    if opening := _opening(sheets):
        raise NeedsOcr(opening)
    rows = [laid.row for laid in laid_out(sheets, beat)]
    if not any(character.isalpha() for row in rows for character in row.text):
        if waiting := [sheet.number for sheet in sheets if sheet.waiting]:
            raise NeedsOcr(waiting[:_OPENING])
        if any(sheet.ocr for sheet in sheets):
            raise UnreadableError("its pages are pictures in which OCR could read no text; get a clearer copy.")
        raise UnreadableError("its pages are blank; download it again.")
    return PdfRows(rows, sheets)


def laid_out(sheets: Sequence[Sheet], beat: Callable[[], None] = lambda: None) -> list[Laid]:
    """Returns the rows of a PDF's sheets, with every publisher's heads and footers set aside."""
    code_pages.mend(sheets)
    return lay_out(sheets, beat, profiles.furniture())


def _opening(sheets: Sequence[Sheet]) -> list[int]:
    """Returns the sheets that OCR must read before the file can say what it is."""
    scan = 2 * sum(sheet.needs_ocr or sheet.ocr for sheet in sheets) > len(sheets)
    seen = 0
    for at, sheet in enumerate(sheets):
        if seen >= _IDENTIFYING and (at >= _OPENING or not scan):
            break
        if not sheet.waiting:
            seen += sum(len(line.text) for line in sheet.lines) if extract.has_words(sheet) else 0
        elif scan or not extract.has_words(sheet):
            # Blank and spoiled sheets are passed at a growing pace, since each round reads the file afresh.
            ahead = islice(sheets, at, max(at + 1, _OPENING, 2 * at if not seen else 0))
            return [each.number for each in ahead if each.waiting]
    return []
