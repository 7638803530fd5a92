"""A saved web page's text. Nothing that it links to is loaded."""

import re

from lxml import etree

from engine.model.values import Span
from parsers.document import Note, Page, Row

_UNSEEN = frozenset({"script", "style", "head", "nav", "noscript", "template", "svg", "button", "select"})
_INLINE = frozenset(
    {"a", "abbr", "b", "big", "cite", "code", "em", "font", "i", "ins", "mark", "q", "s", "small", "span", "strong"}
    | {"sub", "sup", "td", "th", "time", "u", "wbr", "img", "page-number", "extracted-citation", "footnotemark"}
)
_NOTE_MARK = re.compile(r"\[?(?:\d{1,3}|\*{1,3})\]?")


def read(text: str) -> list[Row] | str:
    """Returns the page's rows, or its bare text where most of it is preformatted and has a layout of its own."""
    parser = etree.HTMLParser(no_network=True, remove_comments=True, remove_pis=True, encoding="utf-8")
    root = etree.fromstring(text.encode("utf-8", "replace"), parser)
    if root is None:
        return []
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    whole = _text(root)
    if 2 * sum(len(_text(block)) for block in root.iter("pre")) > len(whole):
        return whole
    reader = _HtmlReader()
    reader.read(root, italic=False, raised=False)
    reader.end_row()
    return reader.rows


def _text(element: etree._Element) -> str:
    return "".join(map(str, element.itertext()))


class _HtmlReader:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._page = Page()
        self._row = Row("", self._page)
        self._note: Note | None = None

    def read(self, element: etree._Element, *, italic: bool, raised: bool) -> None:
        tag, style = str(element.tag), element.get("style", "").replace(" ", "").lower()
        if "display:none" in style or element.get("hidden") is not None:
            return
        kinds = {tag, *element.get("class", "").split()}
        if "gsl_pagenum" in kinds or ("footnote" in kinds and tag == "a" and self._note and not self._row.text):
            return  # Google Scholar's margin number, which its star page repeats; or a note's link back to its mark
        if "footnote" in kinds and tag != "a" and element.get("label") and self._note is None:
            self.end_row()
            self._note = Note(element.get("label", ""), gathered=True)
            self.read(element, italic=False, raised=False)
            self._note = None
            return
        italic = italic or tag in ("i", "em") or "font-style:italic" in style
        raised = (
            raised
            or tag in ("sup", "footnotemark")
            or (tag == "a" and "footnote" in kinds)
            or "vertical-align:super" in style
        )
        if tag not in _INLINE:
            self.end_row()
        self._add(element.text, italic=italic, raised=raised)
        for child in element:
            self.read(child, italic=italic, raised=raised)
            self._add(child.tail, italic=italic, raised=raised)
        if tag in ("td", "th"):
            self._add(" ", italic=False, raised=False)
        elif tag not in _INLINE:
            self.end_row()

    def end_row(self) -> None:
        if self._row.text.strip():
            self._row.text, self._row.note = self._row.text.rstrip(), self._note
            self.rows.append(self._row)
        self._row = Row("", self._page)

    def _add(self, written: str | None, *, italic: bool, raised: bool) -> None:
        row, text = self._row, re.sub(r"\s+", " ", written or "")
        text = text.lstrip() if row.text[-1:] in ("", " ") else text
        span = Span(len(row.text) + len(text) - len(text.lstrip()), len(row.text) + len(text.rstrip()))
        row.text += text
        if italic and span.start < span.end:
            row.italics += (span,)
        if raised and _NOTE_MARK.fullmatch(text.strip()):
            row.raised += (span,)
