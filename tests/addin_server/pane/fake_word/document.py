"""An open .docx as Word holds it: stories of paragraphs of characters, which can be typed in and saved."""

import base64
import copy
import io
import zipfile
from dataclasses import dataclass, field
from itertools import count, groupby

from lxml import etree

from tests.builders import LINKS, W, zipped

w = f"{{{W}}}"
_W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
_W15 = "{http://schemas.microsoft.com/office/word/2012/wordml}"
_PACKAGE = "{http://schemas.microsoft.com/office/2006/xmlPackage}"
_SIGNS = {"tab": "\t", "br": "\v", "cr": "\v", "noBreakHyphen": "\x1e", "softHyphen": "\x1f", "sym": "("}
_FIELD_MARKS = {"begin": "\x13", "separate": "\x14", "end": "\x15"}
_SIDE_PARTS = {"comments": LINKS, "commentsExtended": "http://schemas.microsoft.com/office/2011/relationships"}


@dataclass(eq=False, slots=True)
class Atom:
    """One character, or one mark that takes no room."""

    paragraph: "Paragraph"
    kind: str
    """text, code, field, note, comment, end (of its paragraph), silent, or gone (typed over)."""
    char: str = ""
    node: object = None
    hidden: bool = False
    deleted: bool = False

    @property
    def position(self):
        return self.paragraph.number, self.paragraph.atoms.index(self)

    @property
    def read(self):
        """Whether a reader of the final text sees it."""
        return self.kind == "text" and not self.hidden and not self.deleted


@dataclass(eq=False)
class Paragraph:
    story: "Story"
    element: object
    number: int
    atoms: list = field(default_factory=list)
    changed: bool = False


@dataclass(eq=False)
class Story:
    kind: str
    paragraphs: list = field(default_factory=list)
    mark: Atom | None = None


@dataclass(frozen=True)
class Span:
    start: Atom
    stop: Atom
    """Not included."""

    @property
    def story(self):
        return self.start.paragraph.story

    @property
    def atoms(self):
        (first, start), (last, stop) = self.start.position, self.stop.position
        atoms = [atom for paragraph in self.story.paragraphs[first : last + 1] for atom in paragraph.atoms]
        return atoms[start : len(atoms) - len(self.stop.paragraph.atoms) + stop]

    @property
    def words(self):
        """As a reader sees them, with a line end between paragraphs."""
        return "".join(
            "\n" if atom.kind == "end" else atom.char for atom in self.atoms if atom.read or atom.kind == "end"
        )

    def overlaps(self, other):
        return (
            self.story is other.story
            and self.start.position < other.stop.position
            and other.start.position < self.stop.position
        )


@dataclass(eq=False)
class Comment:
    id: str
    author: str
    text: str
    marks: list = field(default_factory=list)
    replies: list = field(default_factory=list)

    @property
    def span(self):
        return Span(self.marks[0], self.marks[-1])


class Document:
    def __init__(self, data):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            self.members = {name: archive.read(name) for name in archive.namelist()}
        self.trees = {}
        self.body = self._story("body", self._part("document"))
        self.notes = []
        for atom in self._atoms(self.body):
            if atom.kind == "note":
                kind = _name(atom.node).removesuffix("Reference")
                root = next(note for note in self._part(f"{kind}s") if note.get(w + "id") == atom.node.get(w + "id"))
                self.notes.append(self._story(kind, root, atom))
        self.comments = self._read_comments()
        self._ids = count(max((int(comment.id) for comment in self.comments), default=0) + 1000)

    @property
    def text(self):
        """Every character, seen or not, so that any change to the brief shows."""
        atoms = [atom for story in (self.body, *self.notes) for atom in self._atoms(story)]
        return [(a.char, a.hidden, a.deleted) for a in atoms if a.kind not in ("comment", "silent", "gone")]

    def find(self, words, occurrence=0):
        found = []
        for story in (self.body, *self.notes):
            atoms = [atom for atom in self._atoms(story) if atom.read or atom.kind == "end"]
            text = "".join(atom.char for atom in atoms).replace("\r", "\n")
            starts = [at for at in range(len(text)) if text.startswith(words, at)]
            found += [Span(atoms[at], after(atoms[at + len(words) - 1])) for at in starts]
        return found[occurrence]

    def type_over(self, old, new, occurrence=0):
        """As the lawyer would, with Track Changes off."""
        atoms = [atom for atom in self.find(old, occurrence).atoms if atom.read]
        paragraph, at = atoms[0].paragraph, atoms[0].position[1]
        for atom in atoms:
            atom.kind, atom.char, atom.paragraph.changed = "gone", "", True
        paragraph.atoms[at:at] = [Atom(paragraph, "text", char, atoms[0].node) for char in new]

    def add_comment(self, span, author, text):
        comment = Comment(str(next(self._ids)), author, text)
        ends = {"commentRangeStart": span.start, "commentRangeEnd": span.stop, "commentReference": span.stop}
        for name, before in ends.items():
            node = etree.Element(w + name, {w + "id": comment.id})
            if name == "commentReference":
                etree.Element(w + "r").append(node)
            comment.marks.append(_atoms_of(before.paragraph, node, in_code=False)[0])
            before.paragraph.atoms.insert(before.position[1], comment.marks[-1])
            before.paragraph.changed = True
        self.comments.append(comment)
        return comment

    def reply(self, comment, author, text):
        comment.replies.append(self.add_comment(comment.span, author, text))
        self.comments.pop()

    def delete_comment(self, comment):
        self.comments.remove(comment)
        for atom in (mark for each in (comment, *comment.replies) for mark in each.marks):
            atom.kind, atom.char, atom.paragraph.changed = "gone", "", True

    def save(self):
        return zipped(self._saved())

    def flat(self):
        """The single XML file that `getOoxml` gives."""
        members, root = self._saved(), etree.Element(_PACKAGE + "package")
        types = {
            e.get("PartName") or e.get("Extension"): e.get("ContentType") for e in self._xml("[Content_Types].xml")
        }
        for name in members.keys() - {"[Content_Types].xml"}:
            kind = types.get(f"/{name}") or types[name.rpartition(".")[2]]
            part = etree.SubElement(
                root, _PACKAGE + "part", {_PACKAGE + "name": f"/{name}", _PACKAGE + "contentType": kind}
            )
            if kind.endswith("xml"):
                etree.SubElement(part, _PACKAGE + "xmlData").append(etree.fromstring(members[name]))
            else:
                etree.SubElement(part, _PACKAGE + "binaryData").text = base64.b64encode(members[name])
        return etree.tostring(root, encoding="unicode")

    def _xml(self, name):
        if name not in self.trees:
            self.trees[name] = etree.fromstring(self.members[name])
        return self.trees[name]

    def _part(self, kind):
        return self._xml(f"word/{kind}.xml") if f"word/{kind}.xml" in self.members else []

    def _atoms(self, story):
        return [atom for paragraph in story.paragraphs for atom in paragraph.atoms]

    def _story(self, kind, root, mark=None):
        story, codes = Story(kind, mark=mark), []
        for element in root.xpath(".//w:p[not(ancestor::w:txbxContent)]", namespaces={"w": W}):
            paragraph = Paragraph(story, element, len(story.paragraphs))
            for node in _leaves(element):
                if _name(node) == "fldChar":
                    step = node.get(w + "fldCharType")
                    codes = [*codes, True] if step == "begin" else codes[:-1] + [False] * (step == "separate")
                paragraph.atoms += _atoms_of(paragraph, node, in_code=any(codes))
            paragraph.atoms.append(Atom(paragraph, "end", "\r"))
            story.paragraphs.append(paragraph)
        if mark:
            story.paragraphs[0].atoms.insert(0, Atom(story.paragraphs[0], "note", "\x02"))
        return story

    def _read_comments(self):
        by_id, by_key = {}, {}
        for element in self._part("comments"):
            lines = element.findall(w + "p")
            text = "\n".join("".join(line.itertext(w + "t")) for line in lines)
            by_id[element.get(w + "id")] = comment = Comment(element.get(w + "id"), element.get(w + "author"), text)
            by_key[lines[-1].get(_W14 + "paraId")] = comment
        for atom in (atom for story in (self.body, *self.notes) for atom in self._atoms(story)):
            if atom.node is not None and _name(atom.node).startswith("comment"):
                by_id[atom.node.get(w + "id")].marks.append(atom)
        for row in self._part("commentsExtended"):
            if parent := by_key.get(row.get(_W15 + "paraIdParent", "none")):
                parent.replies.append(by_id.pop(by_key[row.get(_W15 + "paraId")].id))
        return [comment for comment in by_id.values() if comment.marks]

    def _saved(self):
        for paragraph in (each for story in (self.body, *self.notes) for each in story.paragraphs if each.changed):
            _rewrite(paragraph)
        if self.comments or "word/comments.xml" in self.members:
            self._write_comments()
        return self.members | {name: etree.tostring(tree, encoding="UTF-8") for name, tree in self.trees.items()}

    def _write_comments(self):
        comments, threads = etree.Element(w + "comments", nsmap={"w": W}), etree.Element(_W15 + "commentsEx")
        for thread in self.comments:
            for comment in (thread, *thread.replies):
                element = etree.SubElement(
                    comments, w + "comment", {w + "id": comment.id, w + "author": comment.author}
                )
                for line in comment.text.split("\n"):
                    paragraph = etree.SubElement(element, w + "p")
                    etree.SubElement(etree.SubElement(paragraph, w + "r"), w + "t").text = line
                keys = [f"{int(each.id) + 1:08X}" for each in (comment, thread)]
                paragraph.set(_W14 + "paraId", keys[0])
                parent = {_W15 + "paraIdParent": keys[1]} if comment is not thread else {}
                etree.SubElement(threads, _W15 + "commentEx", {_W15 + "paraId": keys[0]} | parent)
        for (kind, base), root in zip(_SIDE_PARTS.items(), (comments, threads), strict=True):
            name = f"word/{kind}.xml"
            if name not in self.members:
                links, types = self._xml("word/_rels/document.xml.rels"), self._xml("[Content_Types].xml")
                etree.SubElement(links, links[0].tag, Id=kind, Type=f"{base}/{kind}", Target=f"{kind}.xml")
                content = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
                etree.SubElement(
                    types, types.tag.replace("Types", "Override"), PartName=f"/{name}", ContentType=content
                )
            self.members[name], self.trees[name] = b"", root


def after(atom):
    return atom.paragraph.atoms[atom.position[1] + 1]


def _name(element):
    return etree.QName(element).localname


def _leaves(parent):
    for child in parent.iterchildren(etree.Element):
        if _name(child) in (
            "r",
            "ins",
            "del",
            "moveTo",
            "moveFrom",
            "hyperlink",
            "sdt",
            "sdtContent",
            "fldSimple",
            "smartTag",
        ):
            yield from _leaves(child)
        elif not _name(child).endswith("Pr"):
            yield child


def _atoms_of(paragraph, node, *, in_code):
    name = _name(node)
    kind, chars = "code" if in_code else "text", _SIGNS.get(name, "")
    if name in ("t", "delText", "instrText", "delInstrText"):
        chars = node.text or ""
    elif name == "br" and node.get(w + "type") == "page":
        chars = "\f"
    elif name == "fldChar":
        kind, chars = "field", _FIELD_MARKS[node.get(w + "fldCharType")]
    elif name in ("footnoteReference", "endnoteReference"):
        kind, chars = "note", "\x02"
    elif name == "commentReference":
        kind, chars = "comment", "\x05"
    if not chars:
        return [Atom(paragraph, "silent", "", node)]
    hidden = node.getparent().find(f"{w}rPr/{w}vanish") is not None
    deleted = any(_name(each) in ("del", "moveFrom") for each in node.iterancestors())
    return [Atom(paragraph, kind, char, node, hidden, deleted) for char in chars]


def _rewrite(paragraph):
    """Each stretch of atoms gets a copy of its node, inside copies of that node's run and wrappers."""
    children = paragraph.element.findall(w + "pPr")
    kept = [atom for atom in paragraph.atoms if atom.node is not None and atom.kind != "gone"]
    for node, atoms in groupby(kept, key=lambda atom: atom.node):
        made = copy.deepcopy(node)
        if node.text:
            made.text = "".join(atom.char for atom in atoms)
            made.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        for ancestor in node.iterancestors():
            if ancestor is paragraph.element:
                break
            wrapper = etree.Element(ancestor.tag, ancestor.attrib)
            wrapper.extend([*(copy.deepcopy(each) for each in ancestor if _name(each).endswith("Pr")), made])
            made = wrapper
        children.append(made)
    paragraph.element[:] = children
    paragraph.changed = False
