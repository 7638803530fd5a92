"""Small builders for briefs and opinions."""

import io
import re
import zipfile
from xml.sax.saxutils import escape

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"


def docx(*paragraphs, parts=None):
    """A Word file. In a paragraph, `_words_` are italic, `^[words]` is a footnote, and `> ` begins a block quotation.

    A paragraph that begins with `<w:` is taken as XML. `parts` maps a kind, such as `comments`, to its inner XML.
    """
    notes = []
    body = "".join(_paragraph(text, notes) for text in paragraphs)
    inner = "".join(f'<w:footnote w:id="{n}">{_paragraph(text, [])}</w:footnote>' for n, text in enumerate(notes, 1))
    parts = {"footnotes": inner} | (parts or {})
    overrides = f'<Override PartName="/word/document.xml" ContentType="{_TYPE}.document.main+xml"/>' + "".join(
        f'<Override PartName="/word/{kind}.xml" ContentType="{_TYPE}.{kind}+xml"/>' for kind in parts
    )
    members = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>',
        "_rels/.rels": _links({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": _links({kind: f"{kind}.xml" for kind in parts}),
        "word/document.xml": f'<w:document xmlns:w="{W}"><w:body>{body}</w:body></w:document>',
    } | {f"word/{kind}.xml": f'<w:{kind} xmlns:w="{W}">{xml}</w:{kind}>' for kind, xml in parts.items()}
    return zipped({name: '<?xml version="1.0" encoding="UTF-8"?>' + xml for name, xml in members.items()})


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def run(text, look=""):
    return f'<w:r>{look and f"<w:rPr>{look}</w:rPr>"}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def _links(targets):
    links = "".join(
        f'<Relationship Id="rId{n}" Type="{LINKS}/{kind}" Target="{target}"/>'
        for n, (kind, target) in enumerate(targets.items(), 1)
    )
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>'
    )


def _paragraph(text, notes):
    if text.startswith("<w:"):
        return text
    runs = ['<w:pPr><w:ind w:left="1440" w:right="1440"/></w:pPr>'] * text.startswith("> ")
    for piece in re.split(r"(\^\[(?:[^\[\]]|\[[^\]]*\])*\]|(?<![\w_])_[^_]+_(?![\w_]))", text.removeprefix("> ")):
        if piece.startswith("^["):
            notes.append(piece[2:-1])
            runs.append(f'<w:r><w:footnoteReference w:id="{len(notes)}"/></w:r>')
        elif re.fullmatch(r"_[^_]+_", piece):
            runs.append(run(piece[1:-1], "<w:i/>"))
        elif piece:
            runs.append(run(piece))
    return f"<w:p>{''.join(runs)}</w:p>"


def pdf(*sheets):
    """A PDF. In a sheet, a string flows down the page, and `(x, y, size, text)` stands where it says.

    `(x, y, width)` is a rule.
    """
    from reportlab.pdfgen.canvas import Canvas

    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=(612, 792), invariant=True)
    for lines in sheets:
        top = 700
        for line in lines:
            if isinstance(line, str):
                line, top = (72, top, 11, line), top - 15  # noqa: PLW2901
            if len(line) == 3:
                canvas.line(line[0], line[1], line[0] + line[2], line[1])
                continue
            x, y, size, text = line
            canvas.setFont("Times-Roman", size)
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def opinion(name, cite, *pages, year=2031):
    """A reported opinion as a PDF, one string to a page, numbered from the first page of `cite`."""
    import textwrap

    first = int(cite.split()[-1])
    caption = [name, f"{cite} (14th Cir. {year})", "United States Court of Appeals", "QUILL, Circuit Judge:"]
    return pdf(
        *(
            [
                (72, 750, 9, f"{first + at}"),
                (220, 750, 9, f"Cite as {cite} (14th Cir. {year})"),
                *caption * (at == 0),
                *(
                    line
                    for paragraph in page.split("\n")
                    for line in textwrap.wrap(paragraph, 88, break_on_hyphens=False)
                ),
            ]
            for at, page in enumerate(pages)
        )
    )


def matter(folder, paragraphs, sources):
    """Writes `brief.docx` and `sources/`, and returns the brief's path. `sources` maps names to bytes or text."""
    (folder / "sources").mkdir(parents=True, exist_ok=True)
    for name, data in sources.items():
        (folder / "sources" / name).write_bytes(data.encode() if isinstance(data, str) else data)
    (folder / "brief.docx").write_bytes(docx(*paragraphs))
    return folder / "brief.docx"
