"""Adds our comments to a Word file, and takes them out again. No character or format of the text changes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from lxml import etree
from msgspec import Struct

from engine.comments import Comment
from engine.model.pack import Place
from parsers import limits
from parsers.errors import UnreadableError
from parsers.formats.word import seals
from parsers.formats.word.package import Element, Package, escaped
from parsers.formats.word.ranges import Ranges, piece_at
from parsers.formats.word.walker import Walked, walk

_FIRST_NUMBER = 10_000
"""With low comment numbers, LibreOffice 7.4 may show each footnote with the next one's text."""
_COMMENT = f'<w:comment w:id="%b" w:author="{seals.AUTHOR}" w:initials="QP">%b</w:comment>'.encode()
_PARAGRAPH = '<w:p><w:pPr><w:spacing w:after="0" w:line="240" w:lineRule="auto"/></w:pPr>{}</w:p>'
_RUN = '<w:r><w:rPr>{}<w:sz w:val="20"/></w:rPr><w:t xml:space="preserve">{}</w:t></w:r>'
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SEAL_RUN = '<w:r><w:rPr><w:color w:val="767676"/><w:sz w:val="14"/></w:rPr><w:t xml:space="preserve">{}</w:t></w:r>'


class CleanedFile(Struct, frozen=True):
    """This is a Word file without our comments."""

    data: bytes
    removed: int
    remaining: int
    """So many comments hold other people's words, which are never removed."""


def annotate(data: bytes, comments: Sequence[Comment]) -> bytes:
    """Returns the file with these comments in place of our earlier ones. One with a reply or a typed note stays."""
    package = Package(data)
    return annotate_walked(package, walk(package), comments)


def annotate_walked(package: Package, walked: list[Walked], comments: Sequence[Comment]) -> bytes:
    """Does what `annotate` does, for a file that is open already. It can be done to a package once."""
    answered = {_attribute(row, "paraIdParent") for row in _rows(package, "commentsExtended")}
    spent, kept = [], defaultdict(list)
    for element, origin in _ours(package):
        if origin.untouched and not _keys(package, element) & answered:
            spent.append(element)
        else:
            kept[origin.seal].append(element.get(package.w + "id"))
    _remove(package, spent)
    fresh = []
    for comment in comments:
        text = _legal(comment.text)
        same = kept.get(seals.seal_of(text)) if kept else None
        if same and (here := [each for each in same if each in _numbers_beside(package.w, walked, comment.place)]):
            same.remove(here[0])
        else:
            fresh.append((comment.place, text))
    if fresh:
        _add(package, walked, fresh)
    return package.save()


def clean(data: bytes) -> CleanedFile:
    """Returns the file without our comments. Replies to them stay, and so do the notes that were typed in them."""
    package = Package(data)
    ours = _ours(package)
    spent = [element for element, origin in ours if origin.untouched]
    pared = [element for element, origin in ours if not origin.untouched and _pare(package, element, origin.seal)]
    _remove(package, spent)
    return CleanedFile(package.save(), len(spent) + len(pared), len(_rows(package, "comments")))


def _ours(package: Package) -> list[tuple[Element, seals.Sealed]]:
    """Returns the comments that we wrote. A reply is never one, whatever it repeats."""
    threads = _rows(package, "commentsExtended")
    replies = {_attribute(row, "paraId") for row in threads if _attribute(row, "paraIdParent")}
    return [
        (element, origin)
        for element in _rows(package, "comments")
        if not _keys(package, element) & replies
        and (origin := seals.origin_of(element.get(package.w + "author", ""), _text(package, element)))
    ]


def _text(package: Package, comment: Element) -> str:
    return "\n".join("".join(t.text or "" for t in p.iter(package.w + "t")) for p in comment.iter(package.w + "p"))


def _keys(package: Package, comment: Element) -> set[str]:
    """Returns the names by which the side parts may know a comment."""
    return {_attribute(paragraph, "paraId") for paragraph in comment.iter(package.w + "p")} - {""}


def _numbers_beside(w: str, walked: list[Walked], place: Place) -> set[str | None]:
    """Returns the numbers of the comments that begin in a place's paragraph, or in that of its note's mark."""
    paragraph = walked[place.start.paragraph]
    nodes = (paragraph.anchor, piece_at(paragraph, place.start.offset).node if paragraph.pieces else None)
    holders = [next(node.iterancestors(w + "p")) for node in nodes if node is not None]
    tags = (w + "commentRangeStart", w + "commentReference")
    return {marker.get(w + "id") for holder in holders for marker in holder.iter(*tags)}


def _pare(package: Package, comment: Element, seal: str) -> bool:
    """Takes our words out of a comment and leaves the note that was typed after them. Says whether it could."""
    w = package.w
    nodes = list(comment.iter(w + "t"))
    ours = seals.our_offsets("".join(node.text or "" for node in nodes), seal)
    if not ours:
        return False
    offsets = count()
    for node in nodes:
        node.text = "".join(character for character in node.text or "" if next(offsets) not in ours)
    for paragraph in comment.findall(w + "p")[:-1]:  # replies and the side parts know it by its last paragraph
        if not _text(package, paragraph).strip():
            comment.remove(paragraph)
    if comment.get(w + "author") == seals.AUTHOR:  # Word does not record who typed the note
        comment.set(w + "author", seals.ANONYMOUS)
        comment.set(w + "initials", seals.ANONYMOUS[0])
    package.touch(comment)
    return True


def _attribute(element: Element, name: str) -> str:
    """Returns an attribute by its local name, since the side parts use several namespaces."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _remove(package: Package, comments: list[Element]) -> None:
    """Takes comments out of the file, with their markers and their rows in the side parts."""
    if not comments:
        return
    w = package.w
    numbers = {comment.get(w + "id") for comment in comments}
    keys = {key for comment in comments for key in _keys(package, comment)}
    for comment in comments:
        _drop(package, comment)
    _remove_rows(package, keys)
    for story in (package.xml(package.main), package.part("footnotes"), package.part("endnotes")):
        tags = (w + "commentRangeStart", w + "commentRangeEnd", w + "commentReference")
        for marker in [] if story is None else list(story.iter(*tags)):
            if marker.get(w + "id") in numbers:
                run = marker.getparent()
                alone = run is not None and run.tag == w + "r" and all(c is marker or c.tag == w + "rPr" for c in run)
                _drop(package, run if run is not None and alone else marker)
    if all(comment.get(w + "author") != seals.AUTHOR for comment in _rows(package, "comments")):
        for person in _rows(package, "people"):
            if _attribute(person, "author") == seals.AUTHOR:
                _drop(package, person)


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


def _add(package: Package, walked: list[Walked], comments: list[tuple[Place, str]]) -> None:
    w = package.w
    root = package.part("comments")
    root = package.add("comments") if root is None else root
    if len(root) + len(comments) > limits.COMMENTS:
        raise UnreadableError(f"it would have over {limits.COMMENTS:,} comments; check it with --only-problems.")
    # A marker whose comment is gone still holds its number.
    markers = [*root.iter(w + "comment"), *package.xml(package.main).iter(w + "commentRangeStart")]
    taken = {marker.get(w + "id") for marker in markers}
    numbers = (str(number) for number in count(_FIRST_NUMBER) if str(number) not in taken)
    ranges, elements = Ranges(w, walked), []
    for number, (place, text) in zip(numbers, comments, strict=False):
        ranges.mark(place, number)
        elements.append(_COMMENT % (number.encode(), _paragraphs(text)))
    package.append(root, b"".join(elements))
    package.touch(package.xml(package.main))


@lru_cache(maxsize=1 << 12)
def _legal(text: str) -> str:
    """Returns text without the characters that XML cannot hold."""
    return _NOT_XML.sub("", text)


@lru_cache(maxsize=1 << 12)
def _paragraphs(text: str) -> bytes:
    """Returns the XML of a comment's lines, with its heading in bold and its seal last."""

    def run(words: str, look: str = "") -> str:
        return words and _RUN.format(look, escaped(words).replace("\r", "\n"))  # as XML reads one

    first, *rest = text.split("\n")
    heading, colon, subject = first.partition(":")
    title, seal = run(heading, "<w:b/>") + run(colon + subject), seals.seal_of(text)
    # A comment of one line stays so. In a longer one the seal stands apart, so that it is not copied with a correction.
    lines = [title, *map(run, rest), _SEAL_RUN.format(seal)] if rest else [title + _SEAL_RUN.format(f" {seal}")]
    return "".join(map(_PARAGRAPH.format, lines)).encode()
