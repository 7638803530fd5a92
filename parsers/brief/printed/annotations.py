"""Adds highlights with notes to a copy of a PDF. What its pages draw, and other people's notes, stay as they were."""

import io
import logging
from collections.abc import Sequence
from itertools import groupby

import pypdf
from pypdf.annotations import Highlight
from pypdf.generic import ArrayObject, FloatObject, NameObject, TextStringObject

from engine.comments import Comment
from engine.model.results import Severity
from parsers.brief.printed.paragraphs import PrintedBrief
from parsers.errors import UnreadableError
from parsers.formats.pdf.sheet import Line

AUTHOR = "Quoteproof"
_COLOURS = {Severity.ERROR: "ff9d94", Severity.WARNING: "ffd966"}
_PLAIN = "d5e3f0"

# With no handler of its own, pypdf's remarks on a file's structure would fall through to the terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def annotate(data: bytes, brief: PrintedBrief, comments: Sequence[Comment]) -> bytes:
    """Returns a copy of the PDF with these comments in place of our earlier ones."""
    try:
        writer = pypdf.PdfWriter(clone_from=io.BytesIO(data))
        for page in writer.pages:
            kept = [note for note in page.annotations or () if note.get_object().get("/T") != AUTHOR]
            if len(kept) < len(page.annotations or ()):
                page[NameObject("/Annots")] = ArrayObject(kept)
        for comment in comments:
            for sheet, pieces in groupby(brief.lines(comment.place), lambda piece: piece[0]):
                writer.add_annotation(sheet - 1, _highlight(writer.pages[sheet - 1], [p[1] for p in pieces], comment))
        buffer = io.BytesIO()
        writer.write(buffer)
    except (pypdf.errors.PyPdfError, pypdf.errors.DependencyError, LookupError, ValueError, AttributeError) as error:
        raise UnreadableError("notes cannot be added to this PDF; print it to a new PDF and check that.") from error
    return buffer.getvalue()


def on_page(page: pypdf.PageObject, x: float, y: float) -> tuple[float, float]:
    """Returns a point, measured from the top left of the page as it is displayed, in the page's own space."""
    left, bottom, right, top = map(float, page.cropbox)
    turned = {90: (left + y, bottom + x), 180: (right - x, bottom + y), 270: (right - y, top - x)}
    return turned.get(page.rotation % 360, (left + x, top - y))


def _highlight(page: pypdf.PageObject, lines: list[Line], comment: Comment) -> Highlight:
    """Returns a highlight over the lines that carries the comment."""
    corners = [on_page(page, x, y) for line in lines for y in (line.top, line.bottom) for x in (line.left, line.right)]
    xs, ys = zip(*corners, strict=True)
    highlight = Highlight(
        rect=(min(xs), min(ys), max(xs), max(ys)),
        quad_points=ArrayObject(FloatObject(value) for corner in corners for value in corner),
        highlight_color=_COLOURS.get(comment.severity or Severity.NOTE, _PLAIN),
        printing=True,
    )
    highlight[NameObject("/T")] = TextStringObject(AUTHOR)
    highlight[NameObject("/Contents")] = TextStringObject(comment.text)
    return highlight
