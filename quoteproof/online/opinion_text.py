"""An opinion's text as the two case-law services send it, with each page mark tied to its reporter."""

import re
from collections.abc import Callable, Iterator, Sequence

from engine.model.identity import LONGEST_CASE, ReporterCite
from engine.model.source import Part
from parsers.authorities.reporters import is_database
from parsers.sources.fetched import Block, Division, NoteMark, PageMark, Piece, Words
from quoteproof.online import markup, pdf_text
from quoteproof.online.markup import Element

_SUMMARIES = frozenset({"headnotes", "syllabus", "summary"})
_SEPARATE = re.compile(
    r"(?:(?:Mr\. )?(?:Chief )?Justice [\w'’-]+|[\w'’. -]{2,40}, (?:[A-Z]\w+ ){0,3}(?:Judge|Justice|J\.|C\. ?J\.))"
    r"(?:, with whom[^;]{0,200}?)?,? \(?(?:specially )?(concurring|dissenting)[\w ,]{0,80}[.:)]*\s*",
    re.I,
)
_TAG = re.compile(r"</\w+>|<(?:p|br)\b")
_FIRST_MARK = 30
"""Pages past a case's first within which its first page mark falls: a syllabus may come before it."""


def from_cap(page: str, cites: Sequence[ReporterCite]) -> list[Division]:
    """Empty where the page holds no opinion."""
    body = next((e for e in markup.html(page).iter("section") if "casebody" in markup.classes(e)), None)
    if body is None or "</section>" not in page[-200:]:
        return []
    divisions: list[Division] = []
    for section in body.iterchildren("section", "article"):
        if "head-matter" in markup.classes(section):
            divisions += _head_matter(section)
        elif "opinion" in markup.classes(section):
            kind = section.get("data-type", "")
            part = Part.CONCURRENCE if kind.startswith("concur") else Part.DISSENT if "dissent" in kind else Part.COURT
            divisions.append(_division(section, part))
    if not any(division.blocks for division in divisions if division.part not in (Part.FRONT, Part.SYLLABUS)):
        return []
    first, last = body.get("data-firstpage", ""), body.get("data-lastpage", "")
    if first.isdecimal() and last.isdecimal():
        # The first page has no mark. One past the last shows where marks are missing from the end.
        divisions[0].blocks.insert(0, Block([PageMark("1*", first)]))
        if max(int(mark.label) for mark in _marks(divisions, notes=True) if mark.pagination == "1*") < int(last):
            divisions[-1].blocks.append(Block([PageMark("1*", str(int(last) + 1))]))
    return _paginated(divisions, cites)


def from_courtlistener(opinions: Sequence[tuple[Part, str]], cites: Sequence[ReporterCite]) -> list[Division]:
    divisions: list[Division] = []
    for part, text in opinions:
        root = markup.html(text)
        if root.find(".//pre") is not None and root.find(".//p[2]") is None:
            whole = pdf_text.read("".join(map(str, root.itertext())), part)
        elif not _TAG.search(text):
            whole = pdf_text.read(text, part)
        else:
            whole = _division(root, part)
        whole.continues = False  # the opinions need not come in the order in which they were printed
        divisions += _separated(whole) if len(opinions) == 1 else [whole]
    return _paginated(divisions, cites) if any(division.blocks for division in divisions) else []


def _head_matter(section: Element) -> Iterator[Division]:
    for child in section.iterchildren("*"):
        part = Part.SYLLABUS if _SUMMARIES & set(markup.classes(child)) or markup.is_note(child) else Part.FRONT
        yield Division(part, [], _notes(child)) if markup.is_note(child) else _division(child, part)


def _division(element: Element, part: Part) -> Division:
    return Division(part, markup.blocks(element), _notes(element))


def _notes(element: Element) -> list[tuple[str, list[Block]]]:
    notes = []
    for note in filter(markup.is_note, element.iter("footnote", "div", "aside")):
        label, blocks = markup.note_label(note), markup.blocks(note)
        # A note begins with its own number, as a link back to its mark.
        if blocks and list(blocks[0].pieces) in ([NoteMark(label)], [Words(label)], [Words(f"{label} ")]):
            blocks = blocks[1:]
        notes.append((label, blocks))
    return notes


def _separated(whole: Division) -> list[Division]:
    """One text that holds all of a case's opinions, parted where a judge begins to concur or dissent."""
    divisions = [Division(whole.part, continues=whole.continues)]
    for block in whole.blocks:
        if divisions[-1].blocks and (heading := _SEPARATE.fullmatch(" ".join(markup.text_of(block).split()))):
            divisions.append(Division(Part.DISSENT if "dissent" in heading[0].lower() else Part.CONCURRENCE))
        divisions[-1].blocks.append(block)
    marked = [
        (piece.label, division)
        for division in divisions
        for block in division.blocks
        for piece in block.pieces
        if isinstance(piece, NoteMark)
    ]
    for note in whole.notes:
        at = next((at for at, (label, _) in enumerate(marked) if label == note[0]), None)
        (divisions[0] if at is None else marked.pop(at)[1]).notes.append(note)
    return divisions


def _marks(divisions: Sequence[Division], *, notes: bool) -> Iterator[PageMark]:
    for division in divisions:
        for block in (*division.blocks, *(block for _, note in (division.notes if notes else []) for block in note)):
            yield from (piece for piece in block.pieces if isinstance(piece, PageMark))


def _paginated(divisions: list[Division], cites: Sequence[ReporterCite]) -> list[Division]:
    """Names each series of marks for the one reporter that its numbers fit. Any other series is dropped."""
    lowest: dict[str, int] = {}
    for mark in _marks(divisions, notes=False):
        lowest[mark.pagination] = min(int(mark.label), lowest.get(mark.pagination, int(mark.label)))
    printed = [cite for cite in cites if cite.page.isdigit() and not is_database(cite)]
    meant: dict[str, ReporterCite] = {}
    for series, low in lowest.items():
        for reach in (0, 1, _FIRST_MARK):
            if fitting := [cite for cite in printed if 0 <= low - int(cite.page) <= reach]:
                meant |= {series: fitting[0]} if len(fitting) == 1 and fitting[0] not in meant.values() else {}
                break

    def named(piece: Piece) -> Piece:
        if not isinstance(piece, PageMark):
            return piece
        cite = meant.get(piece.pagination)
        fits = cite and int(piece.label) - int(cite.page) <= LONGEST_CASE
        return PageMark(cite.pagination, piece.label) if cite and fits else Words("")

    for division in divisions:
        division.blocks = _mapped(division.blocks, named)
        division.notes = [(label, _mapped(blocks, named)) for label, blocks in division.notes]
    return divisions


def _mapped(blocks: list[Block], change: Callable[[Piece], Piece]) -> list[Block]:
    return [Block([change(piece) for piece in block.pieces], block.section) for block in blocks]
