"""The part of Word's object model that the pane may use. None of it edits text, and anything else is a fault."""

import base64
import re
from dataclasses import dataclass

from tests.addin_server.pane.fake_word.document import Span, after

USER = "Sample Lawyer"
SEARCH_CAP = 255
API = {}
"""For each class, what office.js needs to know of each member."""


class Refused(Exception):
    """Word's answer to a call, with its code."""


def member(kind, returns=None, since=1):
    """`kind` is scalar (must be loaded), object (a property), method (gives an object, or nothing) or result."""

    def register(function):
        owner, name = function.__qualname__.split(".")
        API.setdefault(owner, {})[name] = {"kind": kind, "returns": returns, "since": since}
        return function

    return register


@dataclass
class Object:
    word: object
    it: object = None


class Application(Object):
    @member("method", "DocumentCreated", since=3)
    def createDocument(self, encoded):
        return DocumentCreated(self.word, base64.b64decode(encoded, validate=True))


class DocumentCreated(Object):
    @member("method", since=3)
    def open(self):
        self.word.opened.append(self.it)


class Document(Object):
    @member("object", "Body")
    def body(self):
        return Body(self.word, self.word.document.body)


class Body(Object):
    @member("object", "Paragraph[]")
    def paragraphs(self):
        return [Paragraph(self.word, each) for each in self.it.paragraphs]

    @member("object", "NoteItem[]", since=5)
    def footnotes(self):
        return self._notes("footnote")

    @member("object", "NoteItem[]", since=5)
    def endnotes(self):
        return self._notes("endnote")

    @member("method", "Comment[]", since=4)
    def getComments(self):
        everywhere = self.it.kind == "body" and self.word.quirks.body_lists_note_comments
        return [
            Comment(self.word, each) for each in self.word.document.comments if everywhere or each.span.story is self.it
        ]

    @member("result")
    def getOoxml(self):
        return self.word.document.flat()

    def _notes(self, kind):
        if not self.word.quirks.notes_load:
            raise Refused("GeneralException")
        return [NoteItem(self.word, note) for note in self.word.document.notes if note.kind == kind]


class NoteItem(Object):
    @member("scalar", since=5)
    def type(self):
        return self.it.kind.capitalize()

    @member("object", "Body", since=5)
    def body(self):
        return Body(self.word, self.it)

    @member("object", "Range", since=5)
    def reference(self):
        return Range(self.word, Span(self.it.mark, after(self.it.mark)))


class Paragraph(Object):
    @member("scalar")
    def text(self):
        return self.getRange("Content").text()

    @member("result", since=4)
    def getReviewedText(self, version):
        return self.getRange("Content").getReviewedText(version)

    @member("result", since=7)
    def getText(self):
        return "".join(atom.char for atom in self.it.atoms if atom.read)

    @member("method", "Range", since=3)
    def getRange(self, location):
        atoms = self.it.atoms
        return Range(self.word, Span(atoms[0], {"Start": atoms[0], "Content": atoms[-1]}[location]))

    @member("method")
    def select(self):
        self.getRange("Content").select()

    @member("method", "Range[]")
    def search(self, text, options):
        """It finds nothing across a note's mark, a deletion's edge, a comment's mark, a field or a line break."""
        quirks = self.word.quirks
        assert options == {"matchCase": True}, "wildcards and whole words differ from one Word to another"
        assert "^" not in text, "a caret starts a code"
        if not text or (len(text) > SEARCH_CAP and quirks.long_search_throws):
            raise Refused("InvalidArgument")
        if len(text) > SEARCH_CAP or re.search(r"[\x00-\x1f]", text):
            return []
        atoms, searched = [], []
        for atom in self.it.atoms:
            if atom.char:
                if atoms and atoms[-1].deleted != atom.deleted:
                    atoms.append(atom)
                    searched.append("\0")
                atoms.append(atom)
                searched.append(atom.char if _shown(atom, quirks, deletions=quirks.deletions_shown) else "\0")
        pattern = re.escape(text)
        if quirks.straight_finds_curly:
            pattern = pattern.replace('"', '["“”]').replace("'", "['‘’]")
        hits = re.finditer(pattern, "".join(searched))
        return [Range(self.word, Span(atoms[hit.start()], after(atoms[hit.end() - 1]))) for hit in hits]


class Range(Object):
    @member("scalar")
    def text(self):
        return self._text(deletions=self.word.quirks.deletions_shown)

    @member("result", since=4)
    def getReviewedText(self, version):
        assert version == "Current"
        return self._text(deletions=False)

    @member("method", "Range", since=3)
    def expandTo(self, other):
        if other.it.story is not self.it.story:
            raise Refused("InvalidArgument")
        ends = sorted((self.it.start, self.it.stop, other.it.start, other.it.stop), key=lambda atom: atom.position)
        return Range(self.word, Span(ends[0], ends[-1]))

    @member("method")
    def select(self):
        self.word.selection = self.it

    @member("method", "Comment[]", since=4)
    def getComments(self):
        return [Comment(self.word, each) for each in self.word.document.comments if each.span.overlaps(self.it)]

    @member("method", "Comment", since=4)
    def insertComment(self, text):
        assert isinstance(text, str)
        if self.it.story.kind != "body" and not self.word.quirks.comments_in_notes:
            raise Refused("NotAllowed")
        return Comment(self.word, self.word.document.add_comment(self.it, USER, text))

    def _text(self, *, deletions):
        return "".join(atom.char for atom in self.it.atoms if _shown(atom, self.word.quirks, deletions=deletions))


class Comment(Object):
    @member("scalar", since=4)
    def id(self):
        return self.it.id

    @member("scalar", since=4)
    def authorName(self):
        return self.it.author

    @member("scalar", since=4)
    def content(self):
        return self.it.text.replace("\n", self.word.quirks.line_end)

    @member("object", "CommentReply[]", since=4)
    def replies(self):
        return [CommentReply(self.word, reply) for reply in self.it.replies]

    @member("method", since=4)
    def delete(self):
        if self.it not in self.word.document.comments:
            raise Refused("ItemNotFound")
        if self.word.quirks.page_break_blocks_delete and any(
            a.char == "\f" for a in self.it.span.start.paragraph.atoms
        ):
            raise Refused("GeneralException")
        self.word.document.delete_comment(self.it)


class CommentReply(Object):
    @member("scalar", since=4)
    def id(self):
        return self.it.id


def _shown(atom, quirks, *, deletions):
    if atom.deleted and not deletions:
        return False
    forms = {"code": quirks.field_codes != "absent", "field": quirks.field_codes == "delimited"}
    return forms.get(atom.kind, atom.kind != "comment" or quirks.comment_marks)
