"""Finds the words of a brief that each citation is offered for."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.model.pack import Citation, Pack, Point, Story
from engine.model.values import Span
from engine.text.words import keys
from parsers.authorities.prose import SIGNAL
from parsers.brief.citations.scan import plain
from parsers.brief.quotations import neighbour

FEWEST_WORDS = 3
_LETTER = re.compile(r"[^\W\d_]")
_STRUNG = re.compile(r"[\s;,.()]*(?:(?:and|with)\s+)?")
_NOT_EXPLANATORY = re.compile(
    r"(?:quot|cit|overrul|abrogat)(?:ing|ed)\b|(?:\w+ )?(?:emphas[ie]s|italics|alterations?|brackets|ellips[ie]s)\b"
    r"|.{0,70}\b(?:omitted|added|supplied|in original)$|.{0,60}\b(?:C\. ?)?JJ?\.(?:,|$)|hereinafter"
    r"|collecting|cleaned up"
    r"|(?:per curiam|en banc|plurality|unpublished|mem\.|opinion of|statement of|slip op|last visited)",
    re.I,
)
_PROSE = re.compile(r"\b(?!(?:of|and|the|for|in|on|to)\b)[a-z]{2}")
"""A title, such as an act's, has no such word."""
_VERBS = (
    "h[eo]ld|recogni[sz]|explain|conclud|rul|stat|not|observ|f(?:ou|i)nd|reason|emphasi[sz]|confirm|(?:re)?affirm"
    "|establish|determin|clarif[yi]|reiterat|instruct|teach|caution|declar|acknowledg|provid|sa[yi]"
)
FRAME = re.compile(
    rf"(?:(?:{_VERBS})ing|[^;“\"]{{0,90}}?\b(?:(?:{_VERBS})(?:e?[sd]?)|ma[dk]es? (?:it )?clear"
    r"|stands? for the (?:\w+ )?proposition|is (?:well[- ])?(?:settled|established))) that,? ",
    re.I,
)
_INTRODUCES = re.compile(r"\W*(?:\w+, )?(?:(?:in|under|as|per|after|following|according to|pursuant to) )?", re.I)
_WHOLE_SENTENCE = 8
"""Words."""
_TAKES_A_CASE = re.compile(
    r"\b(?:in|on|upon|under|of|to|from|with|by|for|at|as|and|or|nor|than|like|unlike|after|before|since|until|is|was"
    r"|about|against|despite|including|\w+ly|(?:cit|quot|invok|follow|appl[iy]|ignor|overlook|(?:mis)?read|misconstru"
    r"|misappl[iy]|distinguish|overrul|abrogat|decid|discuss|address|mention|consider|contradict|(?:re)?affirm|revers"
    r"|extend|adopt|reject|interpret|resembl|disregard|violat|predat)(?:e?[sd]?|ing))\s*$",
    re.I,
)
_WHOLE_CLAUSE = re.compile(
    r"[ )]*(?:;|,? (?:and|but|yet|while|whereas|although|so) (?!(?:also|to|in|on|of|for|by|with|from)\b))"
)


def explanation(citation: Citation, previous: str = "") -> str:
    """Returns a citation's explanatory parenthetical, if it has one. "(same)" is the previous citation's."""
    for inside in citation.parentheticals:
        if inside.strip().lower() in ("same", "similar"):
            return previous
        if len(keys(inside)) >= FEWEST_WORDS and not _NOT_EXPLANATORY.match(inside) and _PROSE.search(inside):
            return " ".join(inside.split())
    return ""


def _in_grammar(before: str, after: str) -> bool:
    """Tells whether a citation between these words is part of their sentence, and not merely after a missing stop."""
    if _LETTER.search(after):
        return not _LETTER.search(before) or before.rstrip()[-1:].isalpha()
    return before.rstrip()[-1:].isalpha() and (
        len(keys(before)) < _WHOLE_SENTENCE or bool(_TAKES_A_CASE.search(before))
    )


@dataclass(slots=True)
class CitationString:
    """Holds citations that follow one another with no prose between."""

    start: int
    end: int
    citations: list[Citation]
    textual: bool = False
    """It is part of its sentence's grammar."""


class Attachment(NamedTuple):
    """Locates the sentence or clause that a string of citations is offered for."""

    paragraph: int
    span: Span
    asserts: bool
    """The words are a whole thought that is attributed to the source."""


class BriefProse:
    """Reads a brief's paragraphs as they are asked for. `split` cuts a text into sentences."""

    def __init__(self, pack: Pack, split: Callable[[str], list[Span]]) -> None:
        self._split = split
        self.paragraphs = pack.brief.paragraphs
        self.citations: dict[int, list[Citation]] = defaultdict(list)
        for citation in sorted(pack.citations, key=lambda citation: citation.place):
            if citation.within is None and not self.paragraphs[citation.place.start.paragraph].index:
                self.citations[citation.place.start.paragraph].append(citation)
        self.quoted: dict[int, list[Span]] = defaultdict(list)
        for (first, start), (last, end) in (quotation.place for quotation in pack.quotations):
            for at in range(first, last + 1):
                whole = len(self.paragraphs[at].text)
                self.quoted[at].append(Span(start if at == first else 0, end if at == last else whole))
        self._read: dict[int, tuple[list[CitationString], list[Span]]] = {}

    def parts(self, at: int) -> tuple[list[CitationString], list[Span]]:
        """Returns a paragraph's strings of citations and its sentences. No stop in a citation or quotation ends one."""
        if at not in self._read:
            text = plain(self.paragraphs[at].text)
            strings = list(self._strings(at, text))
            shape = list(text)
            for start, end in self.quoted[at]:
                shape[start:end] = re.sub(r"[.?!](?=.*\w)", ",", text[start:end])
            for string in strings:
                end = string.end - (text[string.end - 1] == ".")
                shape[string.start : end] = "C".ljust(end - string.start, "c")
            spans = self._split("".join(shape))
            for string in strings:
                sentence = _holding(spans, string.start)
                before, after = text[sentence.start : string.start], text[string.end : sentence.end]
                string.textual = not string.citations[0].signal and _in_grammar(before, after)
            self._read[at] = strings, spans
        return self._read[at]

    def _strings(self, at: int, text: str) -> Iterator[CitationString]:
        string = None
        for citation in self.citations.get(at, ()):
            start, end = citation.place.start.offset, citation.place.end.offset
            if citation.signal and (signal := SIGNAL.search(text, max(0, start - 24), start)):
                start = signal.start()
            # After a full stop, a citation that runs on into prose is the subject of a new sentence.
            subject = string and "." in text[string.end - 1 : start] and re.match(r",? [a-z]", text[end : end + 3])
            if string and not subject and _STRUNG.fullmatch(text, string.end, max(string.end, start)):
                string.end = end
                string.citations.append(citation)
                continue
            if string:
                yield string
            string = CitationString(start, end, [citation])
        if string:
            yield string

    def attached(self, at: int, string: CitationString) -> Attachment | None:
        """Returns where the words stand that a string is cited for."""
        paragraph = self.paragraphs[at]
        if string.textual:
            sentence = _holding(self.parts(at)[1], string.start)
            opens = _INTRODUCES.fullmatch(paragraph.text, sentence.start, string.start)
            return Attachment(at, sentence, bool(opens or FRAME.match(self.prose(at, sentence))))
        points = [Point(at, string.start)]
        above = neighbour(self.paragraphs, at, -1)
        if above is not None and not self.paragraphs[above].heading:
            points.append(Point(above, len(self.paragraphs[above].text)))
        elif paragraph.mark and paragraph.story is not Story.TEXT_BOX:
            points.append(paragraph.mark)
        return next(filter(None, map(self._before, points)), None)

    def _before(self, point: Point) -> Attachment | None:
        """Returns the clause or sentence that ends at a point, back to any citation that has claimed earlier words."""
        at, end = point
        strings, spans = self.parts(at)
        for sentence in reversed([span for span in spans if span.start < end]):
            stop = min(end, sentence.end)
            claimed = [s.end for s in strings if not s.textual and sentence.start <= s.start and s.end <= stop]
            if claimed and _LETTER.search(self.prose(at, clause := Span(claimed[-1], stop))):
                return Attachment(at, clause, bool(_WHOLE_CLAUSE.match(self.paragraphs[at].text, claimed[-1])))
            if _LETTER.search(self.prose(at, whole := Span(sentence.start, stop))):
                return Attachment(at, whole, asserts=True)
        return None

    def prose(self, at: int, span: Span) -> str:
        """Returns the words of a span, with each citation dropped or, where the grammar needs it, cut to its name."""
        text, kept, start = self.paragraphs[at].text, [], span.start
        for string in self.parts(at)[0]:
            if span.start <= string.start and string.end <= span.end:
                named = string.citations[0].authority or string.citations[0].stated
                kept += [text[start : string.start], named.name if string.textual else ""]
                start = string.end
        prose = re.sub(r"\(\s*\)", "", "".join([*kept, text[start : span.end]]))
        return re.sub(r",\s*(?=[,.;])", "", " ".join(prose.split())).lstrip(" ,;.)").rstrip(" ,;(")


def _holding(spans: list[Span], offset: int) -> Span:
    return next(span for span in spans if offset < span.end)
