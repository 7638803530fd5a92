"""Reads a service's HTML or XML into blocks of words, page marks and note marks."""

import re
from collections.abc import Iterator

from lxml import etree

from parsers.sources.fetched import Block, NoteMark, PageMark, Piece, Words

Element = etree._Element

_BLOCKS = """p div blockquote h1 h2 h3 h4 h5 h6 li tr pre section article aside center author opinion footnote
fp fp-1 fp-2 hd hd1 hd2 hd3 head row ul ol table"""
_BLOCK_TAGS = frozenset(_BLOCKS.split())
_UNSEEN = frozenset({"script", "style", "title", "img", "cita", "secauth", "ednote"})
_PAGE = re.compile(r"(\*+)\s*(?:Page\s*)?(\d{1,6})")
_BREAK = Words("\n")


def html(text: str) -> Element:
    """Never None, and nothing outside the text is ever loaded."""
    cleaned = re.sub(r"<\?xml[^>]*>|[\x00-\x08\x0b\x0e-\x1f]", "", text)
    root: Element | None = etree.fromstring(
        cleaned.encode("utf-8", "replace") or b" ", etree.HTMLParser(encoding="utf-8")
    )
    return etree.Element("html") if root is None else root


def xml(data: bytes) -> Element | None:
    """None for what is not XML. No entity or external DTD is resolved."""
    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False))
    except etree.XMLSyntaxError:
        return None


def serialized(element: Element) -> str:
    return etree.tostring(element, encoding="unicode", with_tail=False)


def classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def words_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())


def is_note(element: Element) -> bool:
    return element.tag == "footnote" or (element.tag in ("div", "aside") and "footnote" in classes(element))


def note_label(note: Element) -> str:
    return (note.get("label") or note.get("data-label") or words_of(note.find("a"))).strip("[]. ")


def blocks(element: Element) -> list[Block]:
    """Its paragraphs, without the notes inside it. A page mark's pagination is only the name of its series."""
    found: list[list[Piece]] = [[]]
    for piece in _pieces(element, italic=False, top=True):
        if piece is _BREAK:
            found.append([])
        else:
            found[-1].append(piece)
    return [Block(tidied) for pieces in found if (tidied := _tidied(pieces))]


def text_of(block: Block) -> str:
    return "".join(piece.text for piece in block.pieces if isinstance(piece, Words))


def _pieces(element: Element, *, italic: bool, top: bool = False) -> Iterator[Piece]:
    tag, kinds = str(element.tag).lower(), classes(element)
    if tag in _UNSEEN or (is_note(element) and not top):
        return
    if tag == "page-number" or "star-pagination" in kinds or "page-label" in kinds:
        raw = "".join(map(str, element.itertext()))
        if page := _PAGE.search(raw):
            index = element.get("citation-index") or element.get("data-citation-index") or "1"
            yield PageMark(f"{index}{page[1]}", str(int(page[2])))
        yield Words(" " if raw != raw.strip() else "")
        return
    if (
        tag in ("footnotemark", "su")
        or (tag == "a" and {"footnote", "footnotemark"} & set(kinds))
        or _is_raised_number(element)
    ):
        yield NoteMark(words_of(element).strip("[]"))
        return
    italic = italic or tag in ("em", "i")
    if tag in _BLOCK_TAGS:
        yield _BREAK
    yield Words(" " if tag in ("br", "td", "th", "ent") else "", italic)
    yield Words(element.text or "", italic)
    for child in element:
        if isinstance(child.tag, str):
            yield from _pieces(child, italic=italic)
        yield Words(child.tail or "", italic)
    if tag in _BLOCK_TAGS:
        yield _BREAK


def _is_raised_number(element: Element) -> bool:
    return element.tag == "sup" and bool(re.fullmatch(r"\[?(?:\d{1,3}|\*+)\]?", words_of(element)))


def _tidied(pieces: list[Piece]) -> list[Piece]:
    """With single spaces, and none at the start."""
    tidied: list[Piece] = []
    spaced = True
    for piece in pieces:
        if isinstance(piece, Words):
            text = re.sub(r"\s+", " ", piece.text)
            if text := text.lstrip(" ") if spaced else text:
                tidied.append(Words(text, piece.italic))
                spaced = text.endswith(" ")
        elif piece.label:
            tidied.append(piece)
            spaced = spaced and isinstance(piece, PageMark)
    return tidied
