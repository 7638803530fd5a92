"""Shows how a PDF's sheets were laid out, as pictures with their furniture, columns and notes outlined."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from parsers.formats.pdf import extract
from parsers.formats.pdf.outlines import Outline, Outlined, outlined
from parsers.formats.pdf.sheet import Line, Sheet, with_recognised
from parsers.layout.pages import Laid
from parsers.sources import pdf_source


def pictures(data: bytes, ocr: Sequence[Sheet], numbers: Sequence[int], beat: Callable[[], None]) -> dict[int, bytes]:
    """Returns a PNG of each of these sheets that the file has, or of every sheet if none is named."""
    sheets = with_recognised(extract.sheets(data, beat), ocr)
    # Laying out changes and joins lines, so their places are taken first.
    printed = {sheet.number: [line.cut(0) for line in sheet.lines] for sheet in sheets}
    laid: dict[int, list[Laid]] = defaultdict(list)
    for each in pdf_source.laid_out(sheets, beat):
        laid[each.row.page.sheet].append(each)
    drawn = {}
    for sheet in sheets:
        if not numbers or sheet.number in numbers:
            beat()
            drawn[sheet.number] = outlined(data, sheet, outlines(printed[sheet.number], laid[sheet.number]))
    return drawn


def outlines(printed: Sequence[Line], laid: Sequence[Laid]) -> Iterator[Outline]:
    """Yields the boxes of one sheet. A printed line that is in no row was set aside as furniture."""
    for (_, _, note), group in groupby(laid, lambda each: (each.row.page, each.column, each.row.note)):
        yield _around(Outlined.NOTE if note else Outlined.COLUMN, [each.line for each in group])
    for line in printed:
        across, down = (line.left + line.right) / 2, (line.top + line.bottom) / 2
        rows = (each.line for each in laid)
        if not any(row.left <= across <= row.right and row.top - 2 <= down <= row.bottom + 2 for row in rows):
            yield _around(Outlined.FURNITURE, [line])
        yield from (_around(Outlined.SUSPECT, [line.cut(*suspect.span)]) for suspect in line.suspects)


def _around(kind: Outlined, lines: Sequence[Line]) -> Outline:
    left, top = min(line.left for line in lines), min(line.top for line in lines)
    return Outline(kind, left, top, max(line.right for line in lines), max(line.bottom for line in lines))
