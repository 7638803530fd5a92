"""Builds PDFs by drawing on them, for what the plain builder cannot set."""

import io

import pypdfium2
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas


def drawn(*painters):
    """A PDF with a sheet for each function, which is given the canvas."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, (612, 792), invariant=True)
    for paint in painters:
        canvas.setFont("Times-Roman", 11)
        paint(canvas)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def across(line, words, left=72):
    """Where some words of a line begin and end."""
    start = left + stringWidth(line[: line.index(words)], "Times-Roman", 11)
    return start, start + stringWidth(words, "Times-Roman", 11)


def picture(canvas):
    """Covers the sheet with a picture, as a scanner does."""
    blank = pypdfium2.PdfDocument.new().new_page(20, 20).render().to_pil()
    canvas.drawImage(ImageReader(blank), 0, 0, 612, 792)


def wrapped(data):
    """The first sheet, shrunk into a form on another, as a stamping program leaves it."""
    outer, buffer = pypdfium2.PdfDocument.new(), io.BytesIO()
    form = pypdfium2.PdfDocument(data).page_as_xobject(0, outer).as_pageobject()
    form.transform(pypdfium2.PdfMatrix().scale(0.9, 0.9).translate(20, 30))
    page = outer.new_page(612, 792)
    page.insert_obj(form)
    page.gen_content()
    outer.save(buffer)
    return buffer.getvalue()
