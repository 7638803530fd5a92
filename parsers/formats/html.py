"""Reads a web page, or a publisher's XML, into rows. Nothing that it links to is loaded."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from lxml import etree

from engine.model.source import Part, Suspect
from engine.model.values import Span
from parsers.document import NOTE_MARK, Container, Note, Page, PageBreak, Row
from parsers.formats.markup import ElementRole, Markup

Element = etree._Element

_INLINE = "a abbr b big code font ins label mark q small span strong sub time tt u wbr img"
_HTML: Markup = (
    dict.fromkeys(("script", "style", "nav", "noscript", "template", "svg", "button", "select"), ElementRole.UNSEEN)
    | dict.fromkeys(_INLINE.split(), ElementRole.INLINE)
    | dict.fromkeys(("i", "em", "cite"), ElementRole.ITALIC)
    | dict.fromkeys(("s", "del", "strike"), ElementRole.STRUCK)
    | {"td": ElementRole.CELL, "th": ElementRole.CELL, "sup": ElementRole.NOTE_MARK}
)
_BLOCKS = re.compile(r"p|div|br|hr|h\d|blockquote|center|pre|[uod]l|li|d[dt]|table|tr|section|article|main|body")
_IN_A_ROW = frozenset(
    {ElementRole.INLINE, ElementRole.ITALIC, ElementRole.STRUCK, ElementRole.CELL, ElementRole.NOTE_MARK}
)
_PARTS = {ElementRole.FRONT: Part.FRONT, ElementRole.SYLLABUS: Part.SYLLABUS}
_OPINIONS = (ElementRole.OPINION, ElementRole.LOOSE_OPINION)
_TYPES = {"dissent": Part.DISSENT, "concur": Part.CONCURRENCE, "addendum": Part.UNCERTAIN} | dict.fromkeys(
    ("majority", "lead", "unanimous", "unamimous", "plurality"), Part.COURT
)
"""By a word in an opinion's type. The first that is there decides, and CourtListener does misspell one."""
_PAGE = re.compile(r"(\**)\s*(?:Page\s*)?(\d{1,6})")
_CONTROLS = re.compile(r"<\?xml[^>]*>|[\x00-\x08\x0b\x0e-\x1f]")
_FORM_FEED = "\ue00c"
"""Stands for a form feed, which XML does not allow, while the text is parsed."""
_SPACES = re.compile(rf"[\s{_FORM_FEED}]+")


class _Look(NamedTuple):
    """Says how the text of an element is set."""

    italic: bool = False
    raised: bool = False
    struck: bool = False


def read(text: str, markup: Markup, typeset: Callable[[str], list[Row]]) -> list[Row]:
    """Returns the rows of a page. `typeset` makes those of preformatted text, which has a layout of its own."""
    root = _parse(text)
    if root is None:
        return []
    reader = _HtmlReader({**_HTML, **markup}, typeset)
    if _tag(root) == "html":
        reader.page.heads += filter(None, (_words(title) for title in root.iterfind("head/title")))
        etree.strip_elements(root, "head", with_tail=False)
    etree.strip_elements(root, *(tag for tag, role in _HTML.items() if role is ElementRole.UNSEEN), with_tail=False)
    reader.read_whole(root)
    return reader.rows


def _parse(text: str) -> Element | None:
    """Returns the root. XML is read as XML, since HTML's rules would take the eCFR's `HEAD` for a page's head."""
    data = _CONTROLS.sub("", text).replace("\f", _FORM_FEED).strip().encode("utf-8", "replace")
    if not re.search(rb"(?i)<(?:!doctype )?html", data[:2000]):
        parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
        with suppress(etree.XMLSyntaxError):
            return etree.fromstring(data, parser)
    lenient = etree.HTMLParser(no_network=True, remove_comments=True, remove_pis=True, encoding="utf-8")
    root: Element | None = etree.fromstring(data or b" ", lenient)
    return root


def _tag(element: Element) -> str:
    """Returns an element's name in lower case, without its namespace."""
    return element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else ""


def _text(element: Element) -> str:
    """Returns all the text in an element."""
    return "".join(map(str, element.itertext()))


def _words(element: Element) -> str:
    """Returns an element's text with single spaces."""
    return " ".join(_text(element).split())


def _attribute(element: Element, name: str) -> str:
    """Returns an attribute, which HTML made from XML has under `data-`."""
    return element.get(name) or element.get(f"data-{name}") or ""


class _HtmlReader:
    """Walks the elements in order, and ends a row at the edge of each block."""

    def __init__(self, roles: Markup, typeset: Callable[[str], list[Row]]) -> None:
        self.rows: list[Row] = []
        self.page = Page()
        self._roles, self._typeset = roles, typeset
        self._row = Row("", self.page)
        self._note: Note | None = None
        self._container: Container | None = None

    def read_whole(self, element: Element) -> None:
        """Reads the root or an opinion, as typed text if most of it is preformatted."""
        if self._container is None and self._role(element) in _OPINIONS:
            self._enclosed(element, self._role(element))
        elif self._is_preformatted(element):
            for row in self._typeset(_text(element).replace(_FORM_FEED, "\f")):
                row.container = self._container
                self.rows.append(row)
        else:
            self._content(element, _Look())
            self._end_row()

    def _is_preformatted(self, element: Element) -> bool:
        """Returns whether most of an element's text is preformatted, and it holds no opinions to be read apart."""
        typed = sum(len(_text(block)) for block in element.iter("pre"))
        if not typed or 2 * typed <= len(_text(element)):
            return False
        return not any(self._role(inner) in _OPINIONS for inner in element.iterdescendants())

    def _selector(self, element: Element) -> str:
        """Returns the most particular selector of an element that has a role, or else its tag."""
        tag = _tag(element)
        named = (each for name in element.get("class", "").split() for each in (f"{tag}.{name}", f".{name}"))
        return next((selector for selector in named if selector in self._roles), tag)

    def _role(self, element: Element) -> ElementRole | None:
        """Returns an element's role, or None for a plain block. An unknown element amid text is part of its row."""
        selector = self._selector(element)
        if selector in self._roles or _BLOCKS.fullmatch(selector):
            return self._roles.get(selector)
        before, parent = element.getprevious(), element.getparent()
        lead = before.tail if before is not None else parent.text if parent is not None else ""
        amid_text = (lead or "").strip() or (element.tail or "").strip()
        return ElementRole.INLINE if amid_text else None

    def _read(self, element: Element, look: _Look) -> None:
        """Reads one element by its role."""
        role, style = self._role(element), element.get("style", "").replace(" ", "").lower()
        if role is ElementRole.UNSEEN or "display:none" in style or element.get("hidden") is not None:
            return
        if self._is_link_back(element):
            return
        if role is ElementRole.PAGE_MARK and (mark := _PAGE.search(_text(element))):
            self._page_mark(element, mark)
        elif role is ElementRole.NOTE and self._note is None:
            self._read_note(element)
        elif role in _OPINIONS or (role in _PARTS and not self._in_an_opinion()):
            self._enclosed(element, role)
        elif role in _IN_A_ROW or role is ElementRole.PAGE_MARK:
            italic = look.italic or role is ElementRole.ITALIC or "font-style:italic" in style
            raised = look.raised or role is ElementRole.NOTE_MARK or "vertical-align:super" in style
            self._content(
                element, _Look(italic, raised, look.struck or role is ElementRole.STRUCK or "line-through" in style)
            )
            self._add(" " if role is ElementRole.CELL else "", _Look())
        else:
            self._end_row()
            self._row.byline = role is ElementRole.BYLINE
            self._content(element, look._replace(struck=look.struck or "line-through" in style))
            self._end_row()

    def _content(self, element: Element, look: _Look) -> None:
        """Reads an element's text and children."""
        first, last = element.get("data-firstpage", ""), element.get("data-lastpage", "")
        if first.isdecimal() and last.isdecimal():
            self.page.extent = int(first[:9]), int(last[:9])
        self._add(element.text, look)
        for child in element:
            if isinstance(child.tag, str):
                self._read(child, look)
            self._add(child.tail, look)

    def _in_an_opinion(self) -> bool:
        """Returns whether the text being read is inside an opinion's element."""
        return self._container is not None and self._container.part not in _PARTS.values()

    def _enclosed(self, element: Element, role: ElementRole | None) -> None:
        """Reads an element that says whose its words are."""
        self._end_row()
        outer, kind = self._container, _attribute(element, "type").lower()
        part = _PARTS[role] if role in _PARTS else next((part for word, part in _TYPES.items() if word in kind), None)
        self._container = Container(
            self._selector(element), part, "plurality" in kind, role is ElementRole.LOOSE_OPINION
        )
        self.read_whole(element)
        self._container = outer

    def _read_note(self, element: Element) -> None:
        """Reads a note. One with no number in its markup is left for its text to tell."""
        self._end_row()
        link = element.find("a")
        number = (_attribute(element, "label") or ("" if link is None else _words(link))).strip("[]. ")
        self._note = (
            Note(number, gathered=True) if NOTE_MARK.fullmatch(number) or _attribute(element, "label") else None
        )
        self._content(element, _Look())
        self._end_row()
        self._note = None

    def _is_link_back(self, element: Element) -> bool:
        """Returns whether this is the number that opens a note, as a link to its mark."""
        if self._note is None or self._row.text or (self.rows and self.rows[-1].note is self._note):
            return False
        return _tag(element) in ("a", "sup") and _words(element).strip("[]. ") == self._note.number

    def _page_mark(self, element: Element, mark: re.Match[str]) -> None:
        """Writes a page mark as a star page, and records its series."""
        written, stars, index = _text(element), mark[1] or "*", _attribute(element, "citation-index")
        self._add(" " if written[0].isspace() else "", _Look())
        start = len(self._row.text)
        self._row.text += stars + mark[2]
        sign = stars if index in ("", "1") else stars + index
        self._row.breaks += (PageBreak(Span(start, len(self._row.text)), int(mark[2]), sign),)
        self._add(" " if written[-1].isspace() else "", _Look())

    def _end_row(self) -> None:
        """Keeps the row if it has text, and begins another."""
        row = self._row
        if row.text.strip():
            row.text, row.note, row.container = row.text.rstrip(), self._note, self._container
            self.rows.append(row)
        self._row = Row("", self.page)

    def _add(self, written: str | None, look: _Look) -> None:
        """Adds text to the row, with single spaces."""
        if not written:
            return
        row, text = self._row, _SPACES.sub(" ", written)
        text = text.lstrip() if row.text[-1:] in ("", " ") else text
        span = Span(len(row.text) + len(text) - len(text.lstrip()), len(row.text) + len(text.rstrip()))
        row.text += text
        if span.start >= span.end:
            return
        if look.italic:
            row.italics += (span,)
        if look.struck:
            row.suspects += (Suspect(span, "are struck through"),)
        if look.raised and NOTE_MARK.fullmatch(text.strip()):
            row.raised += (span,)
