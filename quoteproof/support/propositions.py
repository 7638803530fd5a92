"""What each citation is cited for, and what its signal claims about that."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from engine.model.pack import Citation, Pack, Point, Story
from engine.model.values import Span
from engine.text.words import keys
from parsers.brief.citations.names import SIGNAL
from parsers.brief.citations.scan import plain
from parsers.brief.quotations import neighbour
from quoteproof.support.sentences import sentences, sentences_by_rule

_FEWEST_WORDS = 3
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
_NO_ASSERTION = re.compile(r"^(?:See|Cf\.|But see|Compare|Accord)\b|\?\W*$")
_VERBS = (
    "h[eo]ld|recogni[sz]|explain|conclud|rul|stat|not|observ|f(?:ou|i)nd|reason|emphasi[sz]|confirm|(?:re)?affirm"
    "|establish|determin|clarif[yi]|reiterat|instruct|teach|caution|declar|acknowledg|provid|sa[yi]"
)
_FRAME = re.compile(
    rf"(?:(?:{_VERBS})ing|[^;“\"]{{0,90}}?\b(?:(?:{_VERBS})(?:e?[sd]?)|ma[dk]es? (?:it )?clear"
    r"|stands? for the (?:\w+ )?proposition|is (?:well[- ])?(?:settled|established))) that,? ",
    re.I,
)
_DENIED = re.compile(r"\b(?:not|never|no|nor|if|when|where|unless|must|may|cannot|to)\b|n['’]t", re.I)
_CONNECTIVE = re.compile(
    r"(?:(?:and|but|yet|while|whereas)\b,?|(?:thus|however|moreover|indeed|further(?:more)?|accordingly|therefore"
    r"|similarly|likewise|finally|first|second|third|in short|in addition|for example),|\(?\d{1,2}[.)]) ",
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


class Claim(Enum):
    """What a signal says that the source does. A lawyer alone can weigh the last two."""

    STATES = auto()  # no signal, e.g. or accord; and every explanatory parenthetical, whatever the signal
    IMPLIES = auto()  # see, see also
    CONTRADICTS = auto()  # but see, contra
    RELATES = auto()  # cf., but cf., compare, see generally
    MENTIONS = auto()  # the sentence may attribute nothing to the source, or the clause is not a whole thought


@dataclass(frozen=True, slots=True)
class Proposition:
    citation: Citation
    text: str
    claim: Claim

    @property
    def statement(self) -> str:
        """The assertion alone: "The court held that notice is required" asserts that notice is required."""
        text = self.text
        while found := _CONNECTIVE.match(text):
            text = text[found.end() :]
        frame = _FRAME.match(text)
        if frame and not _DENIED.search(frame[0]) and len(keys(text[frame.end() :])) >= _FEWEST_WORDS:
            text = text[frame.end() :]
        return bare(text)


def bare(text: str) -> str:
    """As a plain sentence, without the marks of quotation and alteration."""
    text = re.sub(r"[“”\"‘\[\]]|(?<!\w)['’]|['’](?!\w)|(?:\. ?){3,}|…", "", text).replace("’", "'")
    text = " ".join(text.split()).strip(" ,;:")
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def propositions(pack: Pack) -> list[Proposition]:
    """In the order of the citations. One that asserts nothing, as in a table of authorities, has none."""
    brief = _Prose(pack, sentences)
    found = {each.citation.id: each for at in list(brief.citations) for each in brief.propositions(at)}
    return [found[citation.id] for citation in pack.citations if citation.id in found]


def cited_for(pack: Pack, citation: Citation) -> Proposition | None:
    """Returns one citation's proposition, reading only the paragraphs around it."""
    found = _Prose(pack, sentences_by_rule).propositions(citation.place.start.paragraph)
    return next((each for each in found if each.citation.id == citation.id), None)


def _claim(signal: str) -> Claim:
    if re.search(r"cf|compare|generally", signal):
        return Claim.RELATES
    if signal.startswith(("but", "contra")):
        return Claim.CONTRADICTS
    return Claim.IMPLIES if signal.startswith("see") else Claim.STATES


def _explanation(citation: Citation, previous: str) -> str:
    for inside in citation.parentheticals:
        if inside.strip().lower() in ("same", "similar"):
            return previous
        if len(keys(inside)) >= _FEWEST_WORDS and not _NOT_EXPLANATORY.match(inside) and _PROSE.search(inside):
            return " ".join(inside.split())
    return ""


def _in_grammar(before: str, after: str) -> bool:
    """Whether a citation between these words is part of their sentence, and does not merely follow a missing stop."""
    if _LETTER.search(after):
        return not _LETTER.search(before) or before.rstrip()[-1:].isalpha()
    return before.rstrip()[-1:].isalpha() and (
        len(keys(before)) < _WHOLE_SENTENCE or bool(_TAKES_A_CASE.search(before))
    )


@dataclass(slots=True)
class _String:
    """Citations that follow one another with no prose between."""

    start: int
    end: int
    citations: list[Citation]
    textual: bool = False
    """It is part of its sentence's grammar."""


class _Prose:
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
        self._read: dict[int, tuple[list[_String], list[Span]]] = {}

    def propositions(self, at: int) -> Iterator[Proposition]:
        text = self.paragraphs[at].text
        for string in self._parts(at)[0]:
            attached, asserted = self._attached(at, string)
            signal, explanation, end = "", "", string.start
            for citation in string.citations:
                same_sentence = "." not in text[end : citation.place.start.offset]
                signal, end = citation.signal or (signal if same_sentence else ""), citation.place.end.offset
                if explanation := _explanation(citation, explanation):
                    yield Proposition(citation, explanation, Claim.STATES)
                elif len(keys(attached)) >= _FEWEST_WORDS:
                    claim = _claim(signal) if asserted and not _NO_ASSERTION.search(attached) else Claim.MENTIONS
                    yield Proposition(citation, attached, claim)

    def _parts(self, at: int) -> tuple[list[_String], list[Span]]:
        """A paragraph's strings of citations, and its sentences. No stop in a citation or quotation ends one."""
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

    def _strings(self, at: int, text: str) -> Iterator[_String]:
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
            string = _String(start, end, [citation])
        if string:
            yield string

    def _attached(self, at: int, string: _String) -> tuple[str, bool]:
        """The words that a string is cited for, and whether they assert something of it."""
        paragraph = self.paragraphs[at]
        if string.textual:
            sentence = _holding(self._parts(at)[1], string.start)
            prose = self._prose(at, sentence)
            opens = _INTRODUCES.fullmatch(paragraph.text, sentence.start, string.start)
            return prose, bool(opens or _FRAME.match(prose))
        points = [Point(at, string.start)]
        above = neighbour(self.paragraphs, at, -1)
        if above is not None and not self.paragraphs[above].heading:
            points.append(Point(above, len(self.paragraphs[above].text)))
        elif paragraph.mark and paragraph.story is not Story.TEXT_BOX:
            points.append(paragraph.mark)
        return next(filter(None, map(self._before, points)), ("", False))

    def _before(self, point: Point) -> tuple[str, bool] | None:
        """The clause or sentence that ends at a point, back to any citation that has claimed the words before it."""
        at, end = point
        strings, spans = self._parts(at)
        for sentence in reversed([span for span in spans if span.start < end]):
            stop = min(end, sentence.end)
            claimed = [s.end for s in strings if not s.textual and sentence.start <= s.start and s.end <= stop]
            if claimed and _LETTER.search(clause := self._prose(at, Span(claimed[-1], stop))):
                return clause, bool(_WHOLE_CLAUSE.match(self.paragraphs[at].text, claimed[-1]))
            if _LETTER.search(prose := self._prose(at, Span(sentence.start, stop))):
                return prose, True
        return None

    def _prose(self, at: int, span: Span) -> str:
        """The words of a span, with each citation dropped or, where the grammar needs it, cut to its name."""
        text, kept, start = self.paragraphs[at].text, [], span.start
        for string in self._parts(at)[0]:
            if span.start <= string.start and string.end <= span.end:
                named = string.citations[0].authority or string.citations[0].stated
                kept += [text[start : string.start], named.name if string.textual else ""]
                start = string.end
        prose = re.sub(r"\(\s*\)", "", "".join([*kept, text[start : span.end]]))
        return re.sub(r",\s*(?=[,.;])", "", " ".join(prose.split())).lstrip(" ,;.)").rstrip(" ,;(")


def _holding(spans: list[Span], offset: int) -> Span:
    return next(span for span in spans if offset < span.end)
