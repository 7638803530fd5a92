"""Adds our comments to a Word file, and takes them out again. No character or format of the text changes."""

import copy
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from lxml import etree

from engine.comments import Comment
from engine.model.pack import Place, Point
from engine.wording import HEADINGS
from parsers import limits
from parsers.errors import UnreadableError
from parsers.formats.word.package import Element, Package
from parsers.formats.word.walker import RunText, Walked, walk

AUTHOR = "Quoteproof"
PANE_PREFIX = "Quoteproof · "
"""Begins a comment made through Word itself, which puts the lawyer's name on it instead of ours."""

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_PARAGRAPH = '<w:p><w:pPr><w:spacing w:after="0" w:line="240" w:lineRule="auto"/></w:pPr>{}</w:p>'
_RUN = '<w:r><w:rPr>{}<w:sz w:val="20"/></w:rPr><w:t xml:space="preserve">{}</w:t></w:r>'
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Word's "remove personal information" renames every author, so ours are then known by their headings.
_ANONYMOUS = "Author"
_OUR_HEADING = re.compile(rf"(?:{'|'.join(HEADINGS)})(?:[:.]| \(| No citation|$)")


@dataclass(frozen=True, slots=True)
class CleanedFile:
    data: bytes
    removed: int
    remaining: int
    """Other people's comments, which are never removed."""


def annotate(data: bytes, comments: Sequence[Comment]) -> bytes:
    """Returns the file with these comments in place of our earlier ones. One that somebody has answered stays."""
    package = Package(data)
    return annotate_walked(package, walk(package), comments)


def annotate_walked(package: Package, walked: list[Walked], comments: Sequence[Comment]) -> bytes:
    """Does what `annotate` does, for a file that is open already. It can be done to a package once."""
    answered = [_text(package, comment) for comment in _remove_ours(package, keep_answered=True)[1]]
    fresh = []
    for comment in comments:
        text = _NOT_XML.sub("", comment.text)
        if text.split() in answered:
            answered.remove(text.split())
        else:
            fresh.append(Comment(comment.place, text))
    if fresh:
        _add(package, walked, fresh)
    return package.save()


def clean(data: bytes) -> CleanedFile:
    package = Package(data)
    removed, _ = _remove_ours(package, keep_answered=False)
    root = package.part("comments")
    return CleanedFile(package.save(), removed, 0 if root is None else len(root.findall(package.w + "comment")))


def _text(package: Package, comment: Element) -> list[str]:
    lines = ("".join(t.text or "" for t in p.iter(package.w + "t")) for p in comment.iter(package.w + "p"))
    return " ".join(lines).split()


def _attribute(element: Element, name: str) -> str:
    """Returns an attribute by its local name, since the side parts use several namespaces."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _remove_ours(package: Package, *, keep_answered: bool) -> tuple[int, list[Element]]:
    """Removes our comments. Returns how many went, and those of ours that were kept."""
    w, root = package.w, package.part("comments")
    if root is None:
        return 0, []
    threads = _rows(package, "commentsExtended")
    parents = {_attribute(row, "paraIdParent") for row in threads} - {""}
    replies = {_attribute(row, "paraId") for row in threads if _attribute(row, "paraIdParent")}
    numbers, keys, kept = set(), set(), []
    for comment in root.findall(w + "comment"):
        author, text = comment.get(w + "author"), " ".join(_text(package, comment))
        own = {_attribute(paragraph, "paraId") for paragraph in comment.iter(w + "p")} - {""}
        ours = author == AUTHOR or text.startswith(PANE_PREFIX) or (author == _ANONYMOUS and _OUR_HEADING.match(text))
        if not ours or own & replies:
            continue
        if keep_answered and own & parents:
            kept.append(comment)
            continue
        numbers.add(comment.get(w + "id"))
        keys |= own
        _drop(package, comment)
    _remove_rows(package, keys)
    for story in (package.xml(package.main), package.part("footnotes"), package.part("endnotes")):
        tags = (w + "commentRangeStart", w + "commentRangeEnd", w + "commentReference")
        for marker in [] if story is None else list(story.iter(*tags)):
            if marker.get(w + "id") in numbers:
                run = marker.getparent()
                alone = run is not None and run.tag == w + "r" and all(c is marker or c.tag == w + "rPr" for c in run)
                _drop(package, run if run is not None and alone else marker)
    if not kept:
        for person in _rows(package, "people"):
            if _attribute(person, "author") == AUTHOR:
                _drop(package, person)
    return len(numbers), kept


def _rows(package: Package, kind: str) -> list[Element]:
    root = package.part(kind)
    return [] if root is None else list(root.iterchildren(etree.Element))


def _remove_rows(package: Package, keys: set[str]) -> None:
    """Takes removed comments out of the side parts. Replies to one become comments in their own right."""
    durable = set()
    for row in _rows(package, "commentsExtended") + _rows(package, "commentsIds"):
        if _attribute(row, "paraId") in keys:
            durable.add(_attribute(row, "durableId"))
            _drop(package, row)
        elif _attribute(row, "paraIdParent") in keys:
            del row.attrib[next(name for name in row.attrib if name.endswith("paraIdParent"))]
            package.touch(row)
    for row in _rows(package, "commentsExtensible"):
        if _attribute(row, "durableId") in durable - {""}:
            _drop(package, row)


def _drop(package: Package, element: Element) -> None:
    package.touch(element)
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _add(package: Package, walked: list[Walked], comments: list[Comment]) -> None:
    w = package.w
    root = package.part("comments")
    root = package.add("comments") if root is None else root
    if len(root) + len(comments) > limits.COMMENTS:
        raise UnreadableError(f"it would have over {limits.COMMENTS:,} comments; check it with --only-problems.")
    # A marker whose comment is gone still holds its number.
    markers = [*root.iter(w + "comment"), *package.xml(package.main).iter(w + "commentRangeStart")]
    taken = {marker.get(w + "id") for marker in markers}
    numbers = (str(number) for number in range(2 * limits.COMMENTS + len(taken)) if str(number) not in taken)
    numbered = [(next(numbers), comment) for comment in comments]
    root.extend(_elements(package.namespace, numbered))
    for number, comment in numbered:
        first, last = _runs(w, walked, comment.place)
        first.addprevious(etree.Element(w + "commentRangeStart", {w + "id": number}))
        end = etree.Element(w + "commentRangeEnd", {w + "id": number})
        last.addnext(end)
        # Rejecting an insertion or updating a field would take a reference inside it along.
        while (parent := end.getparent()) is not None and parent.tag != w + "p":
            end = parent
        reference = etree.Element(w + "r")
        etree.SubElement(reference, w + "commentReference", {w + "id": number})
        end.addnext(reference)
    package.touch(root)
    package.touch(package.xml(package.main))


def _elements(namespace: str, comments: Sequence[tuple[str, Comment]]) -> list[Element]:
    """Returns each comment under its number. They are parsed from one text, which is far quicker than building them."""
    xml = "".join(
        f'<w:comment w:id="{number}" w:author="{AUTHOR}" w:initials="QP">{_paragraphs(comment.text)}</w:comment>'
        for number, comment in comments
    )
    return list(etree.fromstring(f'<w:comments xmlns:w="{escape(namespace)}">{xml}</w:comments>'))


def _paragraphs(text: str) -> str:
    def run(words: str, look: str = "") -> str:
        return words and _RUN.format(look, escape(words))

    first, *rest = text.split("\n")
    heading, colon, subject = first.partition(":")
    return "".join(map(_PARAGRAPH.format, [run(heading, "<w:b/>") + run(colon + subject), *map(run, rest)]))


def _runs(w: str, walked: list[Walked], place: Place) -> tuple[Element, Element]:
    """Returns the first and last run of a place, split so that they hold nothing outside it."""
    anchor = walked[place.start.paragraph].anchor
    if anchor is not None:
        first = last = anchor
    else:
        _cut(walked, place.start)
        _cut(walked, place.end)
        first = _piece(walked[place.start.paragraph], place.start.offset).node
        last = _piece(walked[place.end.paragraph], place.end.offset - 1).node
    _split_run(w, first)
    if (following := last.getnext()) is not None and anchor is None:
        _split_run(w, following)
    return _run_of(first), _run_of(last)


def _piece(paragraph: Walked, offset: int) -> RunText:
    return paragraph.pieces[max(0, bisect_right(paragraph.pieces, offset, key=lambda piece: piece.start) - 1)]


def _cut(walked: list[Walked], point: Point) -> None:
    """Makes a text node begin at this point."""
    paragraph = walked[point.paragraph]
    piece = _piece(paragraph, point.offset)
    at = point.offset - piece.start
    if 0 < at < len(piece.text):
        rest = RunText(point.offset, piece.text[at:], copy.copy(piece.node))
        piece.text = piece.text[:at]
        stored = piece.node.text or ""  # in a symbol font, this is not the text that was read
        for half, text in ((piece, stored[:at]), (rest, stored[at:])):
            half.node.text = text
            half.node.set(_SPACE, "preserve")
        piece.node.addnext(rest.node)
        paragraph.pieces.insert(paragraph.pieces.index(piece) + 1, rest)


def _run_of(node: Element) -> Element:
    return next(node.iterancestors())


def _split_run(w: str, node: Element) -> None:
    """Makes a run begin at this node."""
    run = _run_of(node)
    if any(sibling.tag != w + "rPr" for sibling in node.itersiblings(preceding=True)):
        second = etree.Element(run.tag, dict(run.items()))
        second.extend(copy.deepcopy(look) for look in run.findall(w + "rPr"))
        for change in second.iter(w + "rPrChange"):  # each tracked change needs a number of its own
            change.set(w + "id", str(_unused_id(w, run)))
        second.extend([node, *node.itersiblings()])
        run.addnext(second)


def _unused_id(w: str, inside: Element) -> int:
    numbers = (element.get(w + "id", "") for element in inside.getroottree().iter(etree.Element))
    return 1 + max((int(number) for number in numbers if number.isdigit()), default=0)
