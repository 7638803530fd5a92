"""Gathers what a reader sees around one quotation: its sentence, its lead-in, and the citations and notes near it."""

import re
from functools import cached_property

from engine.model.pack import Point
from engine.model.values import Span
from parsers.brief.mentions import Mentions
from parsers.brief.prose import Cited, Prose
from parsers.brief.quotations import Quoted

REACH = 1500
"""Characters of a sentence that are read on either side of a quotation. No real sentence runs further."""
_LETTER = re.compile(r"[^\W\d_]")
_PROSE_WORD = re.compile(
    r"“|(?<![\w’'./-])(?!(?:of|the|to|and|at|re|for|in|on|from|by|v|ch|pp?|also|e|as|cit(?:ed|ing)|quot(?:ed|ing))\b)[a-z]"
)
_LONGEST_NAME = 160
"""Characters of a reference that may stand before the part of it that was read."""
_ASIDE = re.compile(r"\([^()\d]*\)|\[[^\[\]\d]*\]")
"""A remark such as "(emphasis added)". With a number in it, it may be a reference."""


class Surroundings:
    """Works out each fact about a quotation's neighbourhood once. Some wait until a rule asks for them."""

    def __init__(self, prose: Prose, mentions: Mentions, quoted: Quoted, words: str) -> None:
        self.prose, self._mentions, self.quoted = prose, mentions, quoted
        self.words = words
        self.block = quoted.block
        self.start, self.end = quoted.start, quoted.end
        self.text = prose.texts[self.end.paragraph]
        """The blanked paragraph in which it ends."""
        self.stop = prose.sentence(Point(self.end.paragraph, quoted.place.end.offset - 1)).end
        """Where its sentence ends."""
        self.later = prose.after(self.end)
        self.holders = [] if self.block else prose.holders(self.start)
        """The citations in whose text it stands, from the outermost in."""
        self.lead = at, (start, end) = self._lead()
        self.lead_text = prose.texts[at][start:end]
        """The words that lead in to it, blanked."""

    def _lead(self) -> tuple[int, Span]:
        """Returns the paragraph and span of the words that lead in to it, which may end the paragraph above."""
        prose, (at, start) = self.prose, self.start
        above = None if _LETTER.search(prose.texts[at], 0, start) else prose.neighbour(at, -1)
        if above is not None:
            text = prose.texts[above].rstrip()
            if (
                self.block
                or text.endswith((":", ",", "—"))
                or (text[-1].islower() and not prose.paragraphs[above].heading)
            ):
                at, start = above, len(text)
                return at, Span(max(prose.sentence(Point(at, start - 1)).start, start - REACH), start)
        opening = prose.sentence(Point(at, self.quoted.place.start.offset)).start
        return at, Span(max(min(opening, start), start - REACH), start)

    @cached_property
    def introducing(self) -> list[Cited]:
        """Returns the citations among the words that lead in to it, nearest first."""
        at, (start, end) = self.lead
        return self.prose.before(Point(at, end), start)

    def since(self, cited: Cited) -> str:
        """Returns the words between an introducing citation and the quotation."""
        return self.prose.texts[cited.paragraph][cited.scanned.end : self.lead[1].end]

    @cached_property
    def mention(self) -> tuple[Span, Cited] | None:
        """Returns the case that the lead-in last calls by name alone."""
        return self._mentions.last(*self.lead)

    @cached_property
    def closing(self) -> Cited | None:
        """Returns the first citation clause after it in its sentence, or the citation sentence that follows."""
        for cited in self.later:
            if cited.scanned.lead > self.stop + 1:
                return cited if self._in_citation_sentence(cited) else None
            if not cited.scanned.textual or (cited.scanned.lead >= self.stop and self._in_citation_sentence(cited)):
                return cited
        return None

    def _in_citation_sentence(self, cited: Cited) -> bool:
        """Tells whether the next sentence is a reference of which only this part was read: it has no prose."""
        if cited.scanned.lead - self.stop > _LONGEST_NAME:
            return False
        sentence = self.prose.sentence(Point(self.end.paragraph, cited.scanned.lead))
        rest = self.text[cited.scanned.end : min(sentence.end, cited.scanned.end + _LONGEST_NAME)]
        unread = self.text[self.stop : cited.scanned.lead] + " " + re.split(r"[(\[;]", rest)[0]
        return not _PROSE_WORD.search(unread)

    @cached_property
    def below(self) -> list[Cited]:
        """Returns the citations that open the next paragraph. Under a block, a title may stand before them."""
        prose = self.prose
        found, at = prose.below(self.end.paragraph), prose.neighbour(self.end.paragraph, 1)
        if found or not self.block or at is None or prose.paragraphs[at].heading:
            return found
        for first in prose.after(Point(at, 0))[:1]:
            lead = first.scanned.lead
            if lead < _LONGEST_NAME and not first.scanned.textual and not prose.sentence(Point(at, lead)).start:
                title = _ASIDE.sub("", prose.texts[at][:lead])
                if title.rstrip().endswith(",") and title.count(" ") > 2 and not _PROSE_WORD.search(title):
                    return prose.string(first)
        return []

    def adjoins(self, offset: int) -> bool:
        """Tells whether nothing but punctuation and remarks in parentheses stands between it and a later offset."""
        near = offset - self.end.offset < REACH
        return near and not _LETTER.search(_ASIDE.sub("", self.text[self.end.offset : offset]))

    def until(self, offset: int) -> str:
        """Returns the blanked text from its closing mark to a later offset."""
        return self.text[self.end.offset : min(offset, self.end.offset + REACH)]

    @cached_property
    def notes(self) -> list[tuple[int, int]]:
        """Returns the offset and first paragraph of each note marked after it, before any closing citation."""
        limit = self.closing.scanned.lead if self.closing else self.stop
        return self.prose.notes(Point(self.end.paragraph, self.quoted.place.end.offset - 1), limit)

    @property
    def ends_paragraph(self) -> bool:
        """Tells whether its sentence is the paragraph's last."""
        return self.stop > len(self.text)
