"""The file that a fetched source is kept in: a web page that a lawyer can open, and that reads back as a source.

    <meta name="quoteproof-fetched" content="1"> <meta name="quoteproof-origin" content="JSON">
    <main><section data-part="court">
      <p>Words<sup>1</sup> <b data-pagination="347 U.S." data-label="484">*484</b> <em>more</em></p>
      <aside data-note="1"><p>The note.</p></aside>
    </section></main>

Only text and these elements are written, so nothing that a service sent can run when the page is opened.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import pairwise
from typing import NamedTuple

import msgspec
from lxml import etree

from engine.model.identity import Identity
from engine.model.source import SECTION, UNSURE, Fault, Mark, MarkKind, Part, Reading, Source, Stretch
from engine.model.values import Span, Value
from parsers.errors import UnreadableError

FORMAT = 1
_OURS = re.compile(r"""<meta\s+name=["']?quoteproof-fetched["']?\s+content=["']?(\d{1,6})""")
_STYLE = (
    "body{max-width:42em;margin:2em auto;padding:0 1em;font:18px/1.5 Georgia,serif}b{color:#9a3412}"
    "header,aside{font-size:.85em}section{border-top:1px solid #999}pre{white-space:pre-wrap}"
    "aside::before{content:attr(data-note);float:left;margin-right:.6em;font-weight:bold}"
    "section::before{content:attr(data-part);font-variant:small-caps;color:#555}"
)


class Origin(Value, frozen=True):
    """Where a text came from, and what it is."""

    service: str
    key: tuple[str, ...]
    """What the service needs to send it again."""
    source: str
    """The service's name, for people."""
    address: str
    fetched: str
    """An ISO 8601 time."""
    identity: Identity
    version: str = ""
    """Which text of a statute or regulation this is."""
    scanned: bool = False
    replayed: bool = False
    """It did not come from the service's own address."""


class Words(NamedTuple):
    text: str
    italic: bool = False


class PageMark(NamedTuple):
    pagination: str
    label: str


class NoteMark(NamedTuple):
    label: str


Piece = Words | PageMark | NoteMark


class Block(NamedTuple):
    pieces: Sequence[Piece]
    section: str = ""
    """The subsection that it stands in, as in `1983(b)(1)`."""


@dataclass(slots=True)
class Division:
    """One opinion, the matter before it, or a section's text."""

    part: Part
    blocks: list[Block] = field(default_factory=list)
    notes: list[tuple[str, list[Block]]] = field(default_factory=list)
    continues: bool = True
    """It follows the division before it on the printed page."""


def write(origin: Origin, divisions: Sequence[Division]) -> bytes:
    title = escape(", ".join(filter(None, (origin.identity.name, *map(str, origin.identity.cites)))))
    said = f"Fetched from {origin.source} on {origin.fetched[:10]}: {origin.address} {origin.version}"
    lines = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        f'<meta name="quoteproof-fetched" content="{FORMAT}">',
        f'<meta name="quoteproof-origin" content="{escape(msgspec.json.encode(origin).decode())}">',
        f"<title>{title}</title><style>{_STYLE}</style></head><body>",
        f"<header><h1>{title}</h1><p>{escape(said.strip())}</p></header><main>",
    ]
    for division in divisions:
        lines.append(f'<section data-part="{division.part}"{"" if division.continues else " data-apart"}>')
        lines += map(_paragraph, division.blocks)
        for label, blocks in division.notes:
            lines += [f'<aside data-note="{escape(label)}">', *map(_paragraph, blocks), "</aside>"]
        lines.append("</section>")
    return "\n".join([*lines, "</main></body></html>\n"]).encode()


def _paragraph(block: Block) -> str:
    def markup(piece: Piece) -> str:
        if isinstance(piece, Words):
            return f"<em>{escape(piece.text, False)}</em>" if piece.italic else escape(piece.text, False)
        label = escape(piece.label)
        if isinstance(piece, NoteMark):
            return f"<sup>{label}</sup>"
        return f'<b data-pagination="{escape(piece.pagination)}" data-label="{label}">*{label}</b>'

    section = f' data-section="{escape(block.section)}"' if block.section else ""
    return f"<p{section}>{''.join(map(markup, block.pieces))}</p>"


def load(text: str) -> tuple[Origin, list[Division]] | None:
    """What `write` was given. None for a file that is not one of ours; `UnreadableError` for a damaged one."""
    ours = _OURS.search(text, 0, 4000)
    if not ours:
        return None
    if int(ours[1]) > FORMAT:
        raise UnreadableError(
            "it was fetched by a later release of Quoteproof; upgrade, or delete it to fetch it anew."
        )
    damaged = UnreadableError("this fetched copy is damaged; delete it and check again with --online.")
    if "</main>" not in text:
        raise damaged
    page = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8"))
    try:
        meta = page.find(".//meta[@name='quoteproof-origin']")
        origin = msgspec.json.decode("" if meta is None else meta.get("content", ""), type=Origin)
        return origin, [_division(section) for section in page.iterfind(".//main/section")]
    except (msgspec.DecodeError, ValueError) as error:
        raise damaged from error


def _division(section: etree._Element) -> Division:
    notes = [(note.get("data-note", ""), _blocks(note)) for note in section.iterfind("aside")]
    return Division(Part(section.get("data-part", "")), _blocks(section), notes, section.get("data-apart") is None)


def _blocks(parent: etree._Element) -> list[Block]:
    def pieces(paragraph: etree._Element) -> Iterator[Piece]:
        yield Words(paragraph.text or "")
        for child in paragraph.iterchildren("*"):
            text = "".join(child.itertext())
            if pagination := child.get("data-pagination"):
                yield PageMark(pagination, child.get("data-label", ""))
            else:
                yield NoteMark(text) if child.tag == "sup" else Words(text, child.tag == "em")
            yield Words(child.tail or "")

    return [Block(list(pieces(p)), p.get("data-section", "")) for p in parent.iterfind("p")]


def read(text: str) -> Source | None:
    """The source in a fetched file, without its id, path and digest. None for a file that is not one of ours."""
    loaded = load(text)
    if loaded is None:
        return None
    origin, divisions = loaded
    layout = _Layout()
    runs = [at for at, division in enumerate(divisions) if not (at and division.continues)]
    for first, last in pairwise([*runs, len(divisions)]):
        layout.add_run(list(enumerate(divisions))[first:last], origin.identity)
    for number, division in enumerate(divisions):
        layout.add_notes(number, division)
    return Source(
        id="",
        path="",
        sha256="",
        identity=origin.identity,
        reading=Reading.FETCHED,
        text="".join(layout.text),
        stretches=tuple(layout.stretches),
        marks=tuple(layout.marks),
        # Digitised opinions keep italics unevenly, and the codes' sites do not mark them all.
        italics=None,
        faults=(Fault.SCANNED,) if origin.scanned else (),
    )


class _Layout:
    """Lays divisions end to end, and labels each stretch with the pages that it stands on."""

    def __init__(self) -> None:
        self.text: list[str] = []
        self.length = 0
        self.stretches: list[Stretch] = []
        self.marks: list[Mark] = []
        self.note_places: dict[tuple[int, str], list[dict[str, str]]] = {}

    def add_run(self, run: Sequence[tuple[int, Division]], identity: Identity) -> None:
        """Divisions that follow one another in print."""
        series: dict[str, list[str]] = {}
        for piece in (piece for _, division in run for block in division.blocks for piece in block.pieces):
            if isinstance(piece, PageMark):
                series.setdefault(piece.pagination, []).append(piece.label)
        first_pages = {cite.pagination: cite.page for cite in identity.cites}
        pages = {name: _pages(marked, first_pages.get(name, "")) for name, marked in series.items()}
        labels = {name: next(following) for name, following in pages.items()}
        for number, division in run:
            for block in division.blocks:
                for piece in (*block.pieces, Words("\n")):
                    if isinstance(piece, PageMark):
                        labels[piece.pagination] = next(pages[piece.pagination])
                        continue
                    shown = {name: label for name, label in (labels | {SECTION: block.section}).items() if label}
                    if isinstance(piece, NoteMark):
                        self.note_places.setdefault((number, piece.label), []).append(shown)
                    self._add(piece, Stretch(Span(0, 0), 0, shown, division.part, number))

    def add_notes(self, number: int, division: Division) -> None:
        """A note stands on the page of its mark until a page mark of its own says otherwise."""
        for label, blocks in division.notes:
            places = self.note_places.get((number, label))
            labels = places.pop(0) if places else {}
            for piece in (piece for block in blocks for piece in (*block.pieces, Words("\n"))):
                if isinstance(piece, PageMark):
                    labels = labels | {piece.pagination: piece.label}
                else:
                    note = label if label.isdigit() else ""
                    self._add(piece, Stretch(Span(0, 0), 0, labels, division.part, number, note, gathered=True))

    def _add(self, piece: Words | NoteMark, where: Stretch) -> None:
        span = Span(self.length, self.length + len(piece[0]))
        if span.start == span.end:
            return
        self.text.append(piece[0])
        self.length = span.end
        if isinstance(piece, NoteMark):
            self.marks.append(Mark(span, MarkKind.NOTE_MARK))
        if self.stretches and msgspec.structs.replace(self.stretches[-1], span=where.span) == where:
            span = Span(self.stretches.pop().span.start, span.end)
        self.stretches.append(msgspec.structs.replace(where, span=span))


def _pages(marked: Sequence[str], first_page: str) -> Iterator[str]:
    """The label before the first mark, then after each. Where a mark is missing, it names both ends of the gap."""
    before = int(marked[0]) - 1 if marked[0].isdecimal() else 0
    yield str(before) if first_page.isdecimal() and before >= int(first_page) else ""
    for label, following in pairwise([*marked, ""]):
        skips = label.isdecimal() and following.isdecimal() and int(following) > int(label) + 1
        yield f"{label}{UNSURE}{int(following) - 1}" if skips else label
