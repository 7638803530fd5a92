"""Marks where comments stand in a Word file's text, and splits its runs to fit. No character or format changes."""

import copy
from bisect import bisect_right
from operator import attrgetter

from lxml import etree

from engine.model.pack import Place
from parsers.formats.word.package import Element
from parsers.formats.word.walker import RunText, Walked

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_START = attrgetter("start")


class Ranges:
    """Puts the markers of comments into the paragraphs of one file."""

    def __init__(self, w: str, walked: list[Walked]) -> None:
        self._w, self._walked = w, walked
        self._id, self._paragraph, self._look = w + "id", w + "p", w + "rPr"
        # A copy of an element is made sooner than a new one.
        self._start = etree.Element(w + "commentRangeStart", {self._id: ""})
        self._end = etree.Element(w + "commentRangeEnd", {self._id: ""})
        self._reference = etree.Element(w + "r")
        etree.SubElement(self._reference, w + "commentReference", {self._id: ""})

    def mark(self, place: Place, number: str) -> None:
        """Makes a place that of the comment with this number."""
        start, end, reference = copy.copy(self._start), copy.copy(self._end), copy.copy(self._reference)
        for marker in (start, end, reference[0]):
            marker.set(self._id, number)
        first, last = self._runs(place)
        first.addprevious(start)
        last.addnext(end)
        # Rejecting an insertion or updating a field would take a reference inside it along.
        while (parent := end.getparent()) is not None and parent.tag != self._paragraph:
            end = parent
        end.addnext(reference)

    def _runs(self, place: Place) -> tuple[Element, Element]:
        """Returns the first and last run of a place, split so that they hold nothing outside it."""
        (top, start), (bottom, end) = place
        if (anchor := self._walked[top].anchor) is not None:
            run = self._split(anchor)
            return run, run
        first = _cut(self._walked[top], start)
        _cut(self._walked[bottom], end)
        last = piece_at(self._walked[bottom], end - 1).node
        run = self._split(first)
        if (following := last.getnext()) is not None:
            self._split(following)
        return run, _run_of(last)

    def _split(self, node: Element) -> Element:
        """Makes a run begin at this node, and returns that run."""
        run = _run_of(node)
        children = run[:]
        at = children.index(node)
        looks = [child for child in children if child.tag == self._look]
        if children[:at] == looks[:at]:
            return run
        second = run.makeelement(run.tag, dict(run.items()))
        for look in map(copy.copy, looks):
            second.append(look)
            for change in look.iter(self._w + "rPrChange"):  # each tracked change needs a number of its own
                change.set(self._id, str(self._unused_id(run)))
        for child in children[at:]:
            second.append(child)
        run.addnext(second)
        return second

    def _unused_id(self, inside: Element) -> int:
        numbers = (element.get(self._id, "") for element in inside.getroottree().iter(etree.Element))
        return 1 + max((int(number) for number in numbers if number.isdigit()), default=0)


def piece_at(paragraph: Walked, offset: int) -> RunText:
    """Returns the piece that holds a character, or the nearest."""
    return paragraph.pieces[_index(paragraph, offset)]


def _index(paragraph: Walked, offset: int) -> int:
    return max(0, bisect_right(paragraph.pieces, offset, key=_START) - 1)


def _cut(paragraph: Walked, offset: int) -> Element:
    """Makes a text node begin at an offset, and returns the node that then holds the character there."""
    index = _index(paragraph, offset)
    piece = paragraph.pieces[index]
    node, at = piece.node, offset - piece.start
    if not 0 < at < len(piece.text):
        return node
    stored = node.text or ""  # in a symbol font, this is not the text that was read
    node.set(_SPACE, "preserve")
    rest = copy.copy(node)
    node.text, rest.text = stored[:at], stored[at:]
    node.addnext(rest)
    paragraph.pieces.insert(index + 1, RunText(offset, piece.text[at:], rest))
    piece.text = piece.text[:at]
    return rest


def _run_of(node: Element) -> Element:
    run = node.getparent()
    assert run is not None
    return run
