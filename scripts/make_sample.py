"""Typesets the fictional matter in data/sample from the texts in scripts/sample.

In the texts, `= ` centres a line, `# ` is a heading, `> ` a block quotation, `~ ` a notice, `+ ` an entry in the
table of authorities, `| ` the rest of a paragraph, and `---` a page break. `_words_` are italic and `^[words]` is a
footnote.

When a released file changes, add its old digest to quoteproof/matter/demo.py.
"""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches, Pt, RGBColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Frame, Paragraph

TEXTS = Path(__file__).parent / "sample"
SAMPLE = Path(__file__).parents[1] / "data" / "sample"
FICTION = "A fictional sample. No such court, case or person exists."
NOTE = re.compile(r"\^\[(.*?)\]$")
PROSE = ParagraphStyle("prose", fontName="Times-Roman", fontSize=11, leading=14, firstLineIndent=14, alignment=4)
CENTRED = ParagraphStyle("centred", PROSE, firstLineIndent=0, alignment=1, spaceBefore=3, spaceAfter=3)
RESUMED = ParagraphStyle("resumed", PROSE, firstLineIndent=0)
SMALL = ParagraphStyle("small", PROSE, fontSize=9, leading=11)


def lines(name: str) -> list[str]:
    return (TEXTS / f"{name}.txt").read_text("utf-8").splitlines()


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Yields each run of text, and whether it is italic."""
    return ((piece, bool(at % 2)) for at, piece in enumerate(text.split("_")) if piece)


def brief() -> None:
    document = docx.Document()
    section = document.sections[0]
    section.left_margin = section.right_margin = Inches(1.1)
    for name in ("Normal", "Heading 1", "Quote"):
        style = document.styles[name]
        for fonts in style.element.xpath(".//w:rFonts"):
            fonts.getparent().remove(fonts)
        style.font.name, style.font.size, style.font.color.rgb = "Times New Roman", Pt(12), RGBColor(0, 0, 0)
    document.styles["Heading 1"].paragraph_format.space_after = Pt(8)
    quote = document.styles["Quote"]
    quote.font.italic, quote.paragraph_format.left_indent, quote.paragraph_format.right_indent = False, Pt(54), Pt(54)
    document.styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER).font.superscript = True
    entry = document.styles.add_style("table of authorities", WD_STYLE_TYPE.PARAGRAPH, builtin=True)
    entry.base_style, entry.paragraph_format.space_after = document.styles["Normal"], Pt(4)
    entry.paragraph_format.tab_stops.add_tab_stop(Inches(6.3), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    notes: list[str] = []
    for line in lines("brief"):
        add_paragraph(document, line, notes)
    add_notes(document, notes)
    properties = document.core_properties
    properties.author, properties.comments, properties.title = "Quoteproof", FICTION, "Opposition"
    properties.created = properties.modified = datetime(2026, 1, 5)
    document.save(str(SAMPLE / "Opposition.docx"))


def add_paragraph(document: Any, line: str, notes: list[str]) -> None:
    sign, text = (line[0], line[2:]) if line[1] == " " and line[0] in "=#>~+" else ("", line)
    paragraph = document.add_paragraph(style={"#": "Heading 1", ">": "Quote", "+": "table of authorities"}.get(sign))
    if sign in ("=", "~") or text.isupper():
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    elif not sign:
        paragraph.paragraph_format.line_spacing = 1.4
        paragraph.paragraph_format.first_line_indent = None if text.startswith("_Id.") else Inches(0.5)
    for piece, italic in pieces(NOTE.sub("", text)):
        run = paragraph.add_run(piece)
        run.italic, run.bold = italic or sign == "~" or None, sign == "=" or None
    if note := NOTE.search(text):
        notes.append(note[1])
        mark = parse_xml(f'<w:footnoteReference {nsdecls("w")} w:id="{len(notes)}"/>')
        paragraph.add_run(style="footnote reference").element.append(mark)


def add_notes(document: Any, notes: list[str]) -> None:
    """Writes the footnotes' part, which python-docx cannot."""
    number = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:footnoteRef/></w:r>'
    # LibreOffice takes notes by their order, and expects Word's two separators to come first.
    xml = "".join(
        f'<w:footnote w:type="{kind}" w:id="{at}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
        for at, kind in enumerate(("separator", "continuationSeparator"), -1)
    )
    for at, note in enumerate(notes, 1):
        runs = "".join(
            f'<w:r><w:rPr>{"<w:i/>" if italic else ""}</w:rPr><w:t xml:space="preserve">{escape(piece)}</w:t></w:r>'
            for piece, italic in pieces(" " + note)
        )
        xml += f'<w:footnote w:id="{at}"><w:p>{number}{runs}</w:p></w:footnote>'
    data = f"<w:footnotes {nsdecls('w')}>{xml}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, data, document.part.package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)


def flowing(page: list[str]) -> list[Paragraph]:
    styles = {"= ": CENTRED, "| ": RESUMED}
    texts = [(escape(line[2:] if line[:2] in styles else line), styles.get(line[:2], PROSE)) for line in page]
    return [Paragraph(NOTE.sub("<super size=7>1</super>", text), style) for text, style in texts]


def reporter_pages() -> None:
    canvas = Canvas(str(SAMPLE / "sources" / "Pellam v Northgate.pdf"), (432, 520), invariant=True)
    for number, page in enumerate("\n".join(lines("pellam")).split("\n---\n"), 402):
        canvas.setFont("Times-Roman", 9)
        canvas.drawString(54, 484, str(number))
        canvas.drawCentredString(216, 484, "Cite as 911 F.4th 402 (14th Cir. 2024)")
        canvas.drawCentredString(216, 30, FICTION)
        text = flowing(page.splitlines())
        Frame(48, 76, 336, 400).addFromList(text, canvas)
        assert not text, f"page {number} overflows"
        notes = [found[1] for line in page.splitlines() if (found := NOTE.search(line))]
        Frame(48, 44, 336, 40).addFromList([Paragraph(f"<super size=6>1</super> {n}", SMALL) for n in notes], canvas)
        canvas.showPage()
    canvas.save()


def service_print(name: str, file: str, head: str, notice: str = "") -> None:
    canvas = Canvas(str(SAMPLE / "sources" / file), (612, 792), invariant=True)
    canvas.setFont("Helvetica", 8)
    canvas.drawString(54, 752, head)
    canvas.drawString(54, 36, f"{notice}{FICTION} No claim to original government works.")
    text = flowing(lines(name))
    for left in (48, 312):
        Frame(left, 320, 252, 410).addFromList(text, canvas)
    assert not text, "the columns overflow"
    canvas.save()


def declaration() -> None:
    canvas = Canvas(str(SAMPLE / "sources" / "ECF 41-2.pdf"), (612, 792), invariant=True)
    canvas.setFont("Helvetica", 10)
    canvas.drawCentredString(306, 768, "Case 3:25-cv-00417   Document 41-2   Filed 11/14/25   Page 1 of 1")
    canvas.setFont("Times-Roman", 12)
    wrapped = [row for line in [*lines("voss"), FICTION] for row in simpleSplit(line, "Times-Roman", 12, 460)]
    for at in range(28):
        canvas.drawRightString(72, 720 - 24 * at, str(at + 1))
        canvas.drawString(96, 720 - 24 * at, "".join(wrapped[at : at + 1]))
    canvas.line(82, 20, 82, 750)
    canvas.drawCentredString(306, 36, "1")
    canvas.save()


if __name__ == "__main__":
    brief()
    reporter_pages()
    service_print("ostrander", "download (3).pdf", "Ostrander Seed Co. v. Quayside Depot, Inc., 907 F.4th 88 (2023)")
    service_print("lindqvist", "Lindqvist.pdf", "Lindqvist v. Bayard Terminal Co., 915 F.4th 230 (2025)", "© 2025. ")
    declaration()
