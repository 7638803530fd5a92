"""Walks Word's XML and yields text with its positions. The reader and the comment writer share it.

The text is what the document would say with every tracked change accepted: insertions are in, and deletions,
hidden text and field codes are out. A paragraph's automatic number is given beside its text, and takes no room in it.
"""

import re
from collections import Counter

from lxml import etree
from msgspec import Struct

from engine.model.pack import Paragraph, Point, Story
from engine.model.source import Suspect
from engine.model.values import Span
from parsers.formats.symbols import is_wordperfect, wordperfect_text
from parsers.formats.word.lists import ListCounter
from parsers.formats.word.package import Element, Package, child_of, local_name
from parsers.formats.word.styles import PLAIN, ParagraphLook, RunLook, Styles

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SKIPPED = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "sectPr", "tblPr", "trPr", "tcPr", "rt"})
_NOTES = {"footnoteReference": Story.FOOTNOTE, "endnoteReference": Story.ENDNOTE}
_SYMBOL = {0xBC: "…", 0xBE: "—", 0x2D: "-"}
_LEADS_ON = re.compile(r"(?:[:,—]|\b[a-z]+)$")
"""The end of a paragraph that stops in mid-sentence, as one does before a block quotation."""
_STRUCK = "are struck through"
_WHITE = "are white on a white page"
_TRACKED = "stand at a tracked change that has not been accepted"


class RunText(Struct, eq=False):
    """Holds the characters, from `start`, of one child of a run."""

    start: int
    text: str
    node: Element


class Walked(Struct):
    """Holds a paragraph, with the way back from each character to its XML."""

    look: ParagraphLook
    story: Story
    note: str = ""
    mark: Point | None = None
    anchor: Element | None = None
    """Outside the body: the node in the body that stands for it, its note's mark or its text box."""
    pieces: list[RunText] = []
    emphasis: list[Span] = []
    raised: list[Span] = []
    index: bool = False
    in_table: bool = False
    number: str = ""
    """Its automatic number, as Word shows it: `12.` or `(a)`."""
    suspects: list[Suspect] = []
    """Text that a reader of the page would not take for the document's words. Sorted and disjoint."""
    length: int = 0

    @property
    def text(self) -> str:
        return "".join([piece.text for piece in self.pieces])


def walk(package: Package) -> list[Walked]:
    """Returns the body's paragraphs, then those of its notes and text boxes in the order of their marks."""
    return _Walker(package).walk()


def paragraphs(walked: list[Walked]) -> tuple[Paragraph, ...]:
    found: list[Paragraph] = []
    announced = False
    for each in walked:
        text, look = each.text, each.look
        bold = each.emphasis == [Span(0, len(text))] and len(text) < 300 and not look.block
        heading = look.heading or bold or (text.isupper() and len(text) < 300 and not announced)
        block = not heading and not each.in_table and (look.block or (look.indented and announced))
        if text.strip():
            announced = block or bool(_LEADS_ON.search(text.rstrip()[-30:]) and not heading) or text.rstrip()[-1] == ":"
        index = each.index or look.index or bool(re.search(r"(?:\t|\.{5})\s*(?:passim|\d[\d, –-]*)$", text[-60:]))
        found.append(Paragraph(text, each.story, each.note, each.mark, tuple(each.emphasis), block, heading, index))
    return tuple(found)


class _StoryPart(Struct, frozen=True):
    root: Element
    story: Story
    note: str = ""
    mark: Point | None = None
    anchor: Element | None = None


class _Walker:
    def __init__(self, package: Package) -> None:
        self.package, self.w, self.styles = package, package.w, Styles(package)
        self.run_tag, self.text_tag = self.w + "r", self.w + "t"
        self.bare = PLAIN
        """The look, in the present paragraph, of a run that has no properties."""
        self.found: list[Walked] = []
        self.stories = [_StoryPart(package.xml(package.main), Story.BODY)]
        self.notes: dict[tuple[Story, str | None], Element] = {}
        for story in _NOTES.values():
            root = package.part(f"{story}s")
            for note in () if root is None else root.iterchildren(self.w + story):
                self.notes[story, note.get(self.w + "id")] = note
        self.counts: Counter[Story] = Counter()
        self.fields: list[tuple[bool, str]] = []
        """Each open field: whether its code is still being read, and that code."""
        self.joining = False
        self.lists = ListCounter(package)
        self.deleted = False
        """Words were deleted just before the next text."""

    def walk(self) -> list[Walked]:
        for story in self.stories:  # grows as marks and text boxes are met
            self.fields, self.joining = [], False
            self._blocks(story.root, story, in_table=False)
        return self.found

    def _blocks(self, parent: Element, story: _StoryPart, *, in_table: bool) -> None:
        w = self.w
        for child in parent.iterchildren(etree.Element):
            name = local_name(child.tag)
            if name == "p":
                self._paragraph(child, story, in_table=in_table)
            elif name not in _SKIPPED and not (name == "tr" and child.find(f"{w}trPr/{w}del") is not None):
                self._blocks(child, story, in_table=in_table or name == "tbl")

    def _paragraph(self, element: Element, story: _StoryPart, *, in_table: bool) -> None:
        w = self.w
        properties = child_of(element, w + "pPr")
        look = self.styles.paragraph(properties)
        if not self.joining:
            self.found.append(Walked(look, story.story, story.note, story.mark, story.anchor, in_table=in_table))
        paragraph = self.found[-1]
        paragraph.look = look  # joined paragraphs take the look of the mark that survives
        self.bare = self.styles.run(None, look)
        self._runs(element, paragraph, inserted=False)
        mark = None if properties is None else child_of(properties, w + "rPr")
        self.joining = mark is not None and any(local_name(child.tag) in ("del", "moveFrom") for child in mark)
        if not self.joining:
            paragraph.number = self.lists.next(look)
        # A code never outlives its paragraph; if one seems to, its end was lost and the text must not go with it.
        self.fields = [entry for entry in self.fields if not entry[0]]

    def _runs(self, parent: Element, paragraph: Walked, *, inserted: bool) -> None:
        plain = self.bare is PLAIN and not inserted
        for child in parent[:]:  # lxml makes a list sooner than an iterator
            if (tag := child.tag) == self.run_tag:
                only = child[0] if plain and len(child) == 1 and not (self.fields or self.deleted) else None
                if only is not None and only.tag == self.text_tag and (text := only.text):
                    # Many runs hold nothing but text, and need none of the work below.
                    paragraph.pieces.append(RunText(paragraph.length, text, only))
                    paragraph.length += len(text)
                else:
                    self._run(child, paragraph, inserted=inserted)
            elif (name := local_name(tag)) not in _SKIPPED:
                self._runs(child, paragraph, inserted=inserted or name in ("ins", "moveTo"))
            elif name in ("del", "moveFrom"):
                self.deleted |= any(map(str.isalnum, "".join(child.itertext())))

    def _run(self, run: Element, paragraph: Walked, *, inserted: bool) -> None:
        properties, nodes = None, []
        for node in run[:]:
            if (name := local_name(node.tag)) == "rPr":
                properties = node
            else:
                nodes.append((name, node))
        look = self.bare if properties is None else self.styles.run(properties, paragraph.look)
        for name, node in nodes:
            if name in ("fldChar", "instrText"):
                self._field(node, name)
            elif look.hidden or (self.fields and any(in_code for in_code, _ in self.fields)):
                continue
            elif text := (node.text if name == "t" else self._character(node, name)):
                shown = wordperfect_text(text) if look.wordperfect and name == "t" else text
                self._add(RunText(paragraph.length, shown, node), paragraph, look, inserted=inserted)
            else:
                self._embedded(node, name, paragraph)

    def _add(self, piece: RunText, paragraph: Walked, look: RunLook, *, inserted: bool) -> None:
        paragraph.pieces.append(piece)
        start, end = piece.start, piece.start + len(piece.text)
        paragraph.length = end
        if self.fields:
            paragraph.index |= any(re.match(r"\s*TO[AC]\b", code) for _, code in self.fields)
        if look.emphasized:
            _extend(paragraph.emphasis, start, end)
        if look.raised:
            _extend(paragraph.raised, start, end)
        if look.struck:
            _suspect(paragraph, start, end, _STRUCK)
        elif look.white and not (paragraph.in_table or paragraph.look.shaded or paragraph.story is Story.TEXT_BOX):
            _suspect(paragraph, start, end, _WHITE)
        elif inserted:
            _suspect(paragraph, start, end, _TRACKED)
        elif self.deleted and (word := re.search(r"\w+", piece.text)):
            # The deleted words have no place in the text, so the next word answers for them.
            _suspect(paragraph, start, start + word.end(), _TRACKED)
        self.deleted = self.deleted and not any(map(str.isalnum, piece.text))

    def _field(self, node: Element, name: str) -> None:
        kind = node.get(self.w + "fldCharType")
        if kind == "begin":
            self.fields.append((True, ""))
        elif self.fields:
            in_code, code = self.fields.pop()
            if kind != "end":
                self.fields.append((in_code and name == "instrText", (code + (node.text or ""))[:20]))

    def _character(self, node: Element, name: str) -> str:
        if name == "sym" and re.fullmatch(r"[0-9A-Fa-f]{1,4}", code := node.get(self.w + "char", "")):
            if is_wordperfect(node.get(self.w + "font", "")):
                return wordperfect_text(chr(int(code, 16) & 0xFF))
            return _SYMBOL.get(int(code, 16) & 0xFF, "\ufffd")
        return _CHARACTERS.get(name, "")

    def _embedded(self, node: Element, name: str, paragraph: Walked) -> None:
        mark = Point(len(self.found) - 1, paragraph.length)
        anchor = node if paragraph.anchor is None else paragraph.anchor
        if story := _NOTES.get(name):
            note = self.notes.pop((story, node.get(self.w + "id")), None)
            if note is not None:
                custom = node.get(self.w + "customMarkFollows") in ("1", "true")
                self.counts[story] += not custom
                self.stories.append(_StoryPart(note, story, "*" if custom else str(self.counts[story]), mark, anchor))
        elif name == "txbxContent":
            self.stories.append(_StoryPart(node, Story.TEXT_BOX, "", mark, anchor))
        elif name not in _SKIPPED:
            before = len(self.stories)
            for child in node.iterchildren(etree.Element):
                self._embedded(child, local_name(child.tag), paragraph)
            # A box is anchored on the child of the run that holds it, however deep in the drawing it lies.
            self.stories[before:] = [_StoryPart(s.root, s.story, s.note, mark, anchor) for s in self.stories[before:]]


def _extend(spans: list[Span], start: int, end: int) -> None:
    spans.append(Span(spans.pop().start if spans and spans[-1].end == start else start, end))


def _suspect(paragraph: Walked, start: int, end: int, reason: str) -> None:
    found = paragraph.suspects
    if found and found[-1].span.end == start and found[-1].reason == reason:
        start = found.pop().span.start
    found.append(Suspect(Span(start, end), reason))
