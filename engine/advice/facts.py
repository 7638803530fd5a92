"""Holds the figures in a sentence against the record that it cites. Silence here never means that a fact is right."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from engine import wording
from engine.advice.figures import figures
from engine.advice.inferences import Written, may_be_inferred
from engine.advice.measures import Figure, Measure
from engine.advice.offered import LONGEST_FIGURE, STEM_LETTERS, Offered, figures_in, names, offered_by, stems
from engine.advice.spellings import signs, spellings
from engine.model.pack import Citation
from engine.model.results import Finding, Severity
from engine.model.values import Span
from engine.quotes.index import SourceIndex, overlaps
from engine.quotes.lexicon import stem
from engine.quotes.pins import place as labels_at
from engine.text.words import keys

DIFFERS, ELSEWHERE = "fact-differs", "fact-elsewhere"
_CLOSE, _AROUND = 100, 260
"""Characters on either side of a figure in which a word counts in full, and by half. A question fits in the second."""
_SUBJECT = 700
"""Characters on either side of a figure in which a witness may last have named the subject."""
_SAME_THING = 1.5
"""The likeness from which two figures are taken to be about one thing. A rare word close by is worth 1."""
_CLEARLY_CLOSER = 3.0
"""The lead in likeness by which another figure displaces the brief's own, when the cited place has both."""
_ONLY_ONE = 1.0
"""Added to the likeness of the only figure of its kind at the cited place, since the citation itself points at it.

A count has it in any case, since its noun says what it is about.
"""
_FEW, _ONE_OF_FEW = 3, 0.5
"""Added where the place has no more than so many of the kind."""
_AKIN = 0.6
"""Added for each thing that two figures have in common: a date's month, day or year, a unit, or what they count."""
_DISTINCTIVE = 0.75
"""Added for a day or an amount that stands elsewhere, since those seldom recur by chance."""
_QUOTED = 1.0
"""Added for a figure away from the cited place that stands beside the very words that the sentence quotes."""
_COMMON_WORD = 0.4
_COMMON_EVERY = 2000
"""A word that comes once in so many characters, such as a party's name, says little of what a figure is about."""
_OWN_DATE = 700
"""Characters at each end of a document in which its own date stands."""
_MOST_PLACES = 150
"""Places at which a figure's spelling is looked at. One that is commoner proves nothing by standing somewhere."""
_MOST_SIGNS = 2000
"""Places at which a dollar sign or a month is looked at."""
_SHOWN = 90
_GARBLED = re.compile(r"\d[OolISB]\b|\d[OolISB]+\d|[$\d][OolISB]{2}|(?<![A-Za-z])[OolISB]\d")
_LOOK_ALIKE = ({"3", "8"}, {"5", "6"}, {"1", "7"}, {"0", "8"}, {"6", "8"}, {"0", "6"}, {"0", "9"}, {"5", "8"})


@dataclass(frozen=True, slots=True)
class Assertion:
    """Holds a sentence or clause of the brief, and the citations that are offered for it."""

    text: str
    """With any citation in it blanked."""
    citations: tuple[Citation, ...]
    quoted: tuple[Span, ...] = ()
    """The quotations in it, in order. Their figures are checked with their words."""


class _Sighting(NamedTuple):
    """Holds a figure of a source, and how likely it is to be about what the brief's figure is about."""

    likeness: float
    figure: Figure
    offered: Offered


def checkable(assertion: Assertion) -> list[Figure]:
    """Returns the figures that a sentence states in its own words. "One" is more often a pronoun than a count."""
    return [
        figure
        for figure in figures(assertion.text)
        if figure.measure is not Measure.NUMBER
        and not overlaps(assertion.quoted, *figure.span)
        and not (figure.measure is Measure.COUNT and figure.value <= 1)
    ]


def findings(
    assertion: Assertion, indexes: Sequence[SourceIndex], rest: Sequence[SourceIndex] = ()
) -> Iterator[tuple[str, Finding]]:
    """Returns findings, each with its citation.

    `indexes` has the source of each of the assertion's citations, and `rest` the other parts of the same papers.
    """
    # They are kept with the index, so that checking an edited brief repeats only the sentences that changed.
    cited = tuple((each.pins, each.authority, each.source_certain) for each in assertion.citations)
    asked = (assertion.text, assertion.quoted, cited, *indexes[1:], *rest)
    ids = [each.id for each in assertion.citations]
    kept = indexes[0].searches.get(asked)
    if not isinstance(kept, list):
        kept = indexes[0].searches[asked] = [(ids.index(at), found) for at, found in _checked(assertion, indexes, rest)]
    return ((ids[at], found) for at, found in kept)


def _checked(
    assertion: Assertion, indexes: Sequence[SourceIndex], rest: Sequence[SourceIndex]
) -> Iterator[tuple[str, Finding]]:
    if not (stated := checkable(assertion)):
        return
    places = [offered_by(*each, stated) for each in zip(assertion.citations, indexes, strict=True)]
    offered = [each for each in places if each]
    if len(offered) < len(places):  # the figure may come from the place that we cannot read
        return
    parts = [replace(at, index=part) for at in offered for part in rest if part.source.path == at.index.source.path]
    for figure in stated:
        if found := _FactCheck(assertion, figure, offered, [*offered, *parts]).finding():
            yield found


class _FactCheck:
    """Weighs one figure of a sentence against the places that the sentence cites."""

    def __init__(
        self, assertion: Assertion, figure: Figure, offered: Sequence[Offered], searched: Sequence[Offered]
    ) -> None:
        self._text, self._figure, self._offered, self._searched = assertion.text, figure, offered, searched
        start, end = figure.span
        self._written = " ".join(self._text[start:end].split())
        quoted = (keys(self._text[max(0, first) : last]) for first, last in assertion.quoted)
        self._phrases = [" ".join(words) for words in quoted if len(words) > 1]
        self._others = [each for each in figures(self._text) if each.span != figure.span]
        self._words = stems(f"{self._text[:start]} {self._text[end:]}") - {stem(figure.unit)[:STEM_LETTERS]}

    def finding(self) -> tuple[str, Finding] | None:
        """Returns the citation and what is wrong, or None if the figure is borne out or nothing can be said."""
        figure = self._figure
        same = [(each, at) for at in self._offered for each in (*at.figures, *at.beside) if each.states(figure)]
        rival = max(self._rivals(), key=_by_likeness, default=None)
        if same:
            rival = rival if rival and self._displaces(rival, same) else self._changed_over(same)
            return self._differs(rival) if rival and self._legible(rival) else None
        if any(map(self._doubtful, self._offered)) or any(map(self._dates_the_document, self._offered)):
            return None
        other = max(self._elsewhere(), key=_by_likeness, default=None)
        if other and other.likeness >= max(_SAME_THING, rival.likeness if rival else 0):
            return self._only_at(other) if self._legible(other) else None
        if rival and rival.likeness >= _SAME_THING and self._on_the_subject(rival):
            return self._differs(rival) if self._legible(rival) and not self._worked_out(rival) else None
        far = None if other else max(self._rivals_elsewhere(), key=_by_likeness, default=None)
        if far and far.likeness >= _CLEARLY_CLOSER and self._legible(far) and not self._worked_out(far):
            return self._differs(far)
        return None

    def _displaces(self, rival: _Sighting, same: Sequence[tuple[Figure, Offered]]) -> bool:
        """Tells whether the place has the brief's figure only for something else, and the rival for this thing."""
        own = max(self._likeness(*each) for each in same)
        if own < _SAME_THING and rival.likeness >= own + _CLEARLY_CLOSER:
            return True
        # A number that counts nothing, or something else, agrees with the brief's by chance more often than not.
        by_chance = not any(each.comparable(self._figure) for each, _ in same)
        closer = self._likeness(rival.figure, rival.offered) >= own + _SAME_THING
        return by_chance and closer and not self._worked_out(rival)

    def _changed_over(self, same: Sequence[tuple[Figure, Offered]]) -> _Sighting | None:
        """Returns the cited figure that bears the name, such as "rent", which the brief gives to another one there."""
        ours = names(self._text, self._figure.span)
        own = [names(at.index.text, each.span) for each, at in same]
        if not all(own) or any(each & self._words for each in own):
            return None
        rivals = (each for each in self._rivals() if ours & names(each.offered.index.text, each.figure.span))
        return next((each for each in rivals if not self._worked_out(each)), None)

    def _rivals(self) -> Iterator[_Sighting]:
        """Yields the cited figures that contradict this one, apart from those that the sentence states as well."""
        figure = self._figure
        for at in self._offered:
            found = [each for each in at.figures if each.contradicts(figure)]
            found = [each for each in found if not any(each.states(other) for other in self._others)]
            # A bare year on the page is no rival to a whole date while the page has a whole date too.
            found = [each for each in found if _given(each) >= _given(figure)] or found
            few = len({each.parts for each in found})
            alone = _ONLY_ONE if few == 1 or figure.measure is Measure.COUNT else _ONE_OF_FEW if few <= _FEW else 0
            for each in found:
                yield _Sighting(self._likeness(each, at) + alone + _kinship(each, figure), each, at)

    def _elsewhere(self) -> Iterator[_Sighting]:
        """Yields the same figure wherever else the cited sources have it."""
        figure = self._figure
        for at in self._searched:
            text, sign = at.index.text, re.compile(signs(figure))
            hits = re.finditer(spellings(figure), text)
            signed = (
                hit
                for hit in hits
                if sign.search(text, max(0, hit.start() - LONGEST_FIGURE), hit.end() + LONGEST_FIGURE)
            )
            for hit in islice(signed, _MOST_PLACES):
                for each in figures_in(at.index, [Span(max(0, hit.start() - LONGEST_FIGURE // 2), hit.end())]):
                    if (each.measure, each.unit) == (figure.measure, figure.unit) and _exactly(each, figure):
                        yield _Sighting(
                            self._likeness(each, at) + (_DISTINCTIVE if _distinctive(figure) else 0), each, at
                        )

    def _rivals_elsewhere(self) -> Iterator[_Sighting]:
        """Yields the other days or amounts that the cited sources give amid the sentence's own words."""
        figure = self._figure
        for at in self._searched if _distinctive(figure) else ():
            text = at.index.text
            for hit in islice(re.finditer(signs(figure), text), _MOST_SIGNS):
                near = text[max(0, hit.start() - _CLOSE) : hit.end() + _CLOSE].lower()
                if sum(word in near for word in self._words) < _CLEARLY_CLOSER:
                    continue
                for each in figures_in(at.index, [Span(max(0, hit.start() - LONGEST_FIGURE // 2), hit.end())]):
                    slip = figure.measure is Measure.AMOUNT or _one_part_apart(each, figure)
                    if slip and each.contradicts(figure) and not any(map(each.states, self._others)):
                        quoted = any(phrase in " ".join(keys(near)) for phrase in self._phrases)
                        yield _Sighting(self._likeness(each, at) + (_QUOTED if quoted else 0), each, at)

    def _likeness(self, figure: Figure, at: Offered) -> float:
        """Returns the weight of the sentence's words that stand around a figure of the source."""
        close, around = at.words(figure, _CLOSE), sorted(self._words & at.words(figure, _AROUND))
        return sum(_weight(word, at.index) * (1 if word in close else 0.5) for word in around)

    def _on_the_subject(self, rival: _Sighting) -> bool:
        """Tells whether the place shares a word with the sentence, such as what is counted, or most of its date."""
        if rival.figure.measure is Measure.COUNT or _one_part_apart(rival.figure, self._figure):
            return True
        return bool(self._words & rival.offered.words(rival.figure, _SUBJECT))

    def _worked_out(self, rival: _Sighting) -> bool:
        cited = [each for at in self._offered for each in at.figures]
        cited += [] if rival.figure in cited else [rival.figure]
        ours, theirs = Written(self._text, self._figure), Written(rival.offered.index.text, rival.figure)
        return may_be_inferred(ours, theirs, cited, lambda text: bool(self._words & stems(text)))

    def _doubtful(self, at: Offered) -> bool:
        """Tells whether the cited place may show the figure in characters that were misread."""
        index, source = at.index, at.index.source
        for start, end in at.spans:
            doubted = (index.text[slice(*each)] for each in source.doubts if start <= each.start < end)
            if any(re.search(r"[\d$]", word) or figures(word) for word in doubted):
                return True
            if index.scanned and _GARBLED.search(index.text, start, end):
                return True
        return any(each.measure is self._figure.measure and index.suspect(each.span) for each in at.figures)

    def _dates_the_document(self, at: Offered) -> bool:
        """Tells whether the figure is the day on which the cited paper was written, signed or filed."""
        figure, source = self._figure, at.index.source
        if figure.measure is not Measure.DATE or len(source.text) < 4 * _OWN_DATE:
            return False
        ends = figures_in(at.index, [Span(0, _OWN_DATE), Span(len(source.text) - _OWN_DATE, len(source.text))])
        stamps = [each for line in source.furniture[:3] for each in figures(line.text)]
        return any(each.measure is Measure.DATE and each.states(figure) for each in (*ends, *stamps))

    def _legible(self, seen: _Sighting) -> bool:
        """Tells whether a figure of the source is surely what its page shows."""
        index, span = seen.offered.index, seen.figure.span
        if overlaps(index.source.doubts, *span) or index.suspect(span):
            return False
        ours, theirs = (re.findall(r"\d", text) for text in (self._written, index.text[slice(*span)]))
        changed = [{a, b} for a, b in zip(ours, theirs, strict=False) if a != b]
        return not (index.scanned and len(ours) == len(theirs) and len(changed) == 1 and changed[0] in _LOOK_ALIKE)

    def _differs(self, rival: _Sighting) -> tuple[str, Finding]:
        given = rival.offered.index.shown(*rival.figure.span)
        said = f"lists {rival.figure.value:g}" if rival.figure.listed else f"says “{given}”"
        message = (
            f"The brief says “{self._written}”, but {_where(rival)} {said}: “{_shown(rival)}” "
            f"Correct the {self._figure.measure}, or cite what supports it."
        )
        return rival.offered.citation.id, Finding(DIFFERS, Severity.WARNING, message)

    def _only_at(self, other: _Sighting) -> tuple[str, Finding]:
        message = (
            f"We did not find “{self._written}” at the cited place. It stands in {_where(other)}: “{_shown(other)}” "
            "Correct the pin, or add that place to it."
        )
        return other.offered.citation.id, Finding(ELSEWHERE, Severity.WARNING, message)


def _by_likeness(seen: _Sighting) -> float:
    return seen.likeness


def _given(figure: Figure) -> int:
    return sum(part is not None for part in figure.parts)


def _distinctive(figure: Figure) -> bool:
    """Tells whether a figure is an amount or a day, which seldom recur by chance."""
    return figure.measure is Measure.AMOUNT or (figure.measure is Measure.DATE and all(figure.parts[1:]))


def _one_part_apart(found: Figure, figure: Figure) -> bool:
    """Tells whether two dates give the same parts, more than one, and differ in just one of them."""
    differing = sum(a != b for a, b in zip(found.parts, figure.parts, strict=True))
    return found.measure is Measure.DATE and differing == 1 and _given(found) == _given(figure) > 1


def _kinship(found: Figure, figure: Figure) -> float:
    """Returns what two figures that differ are worth for what they share. A slip leaves the other parts alone."""
    if figure.measure is Measure.DATE:
        return _AKIN * sum(a is not None and a == b for a, b in zip(found.parts, figure.parts, strict=True))
    if figure.measure is Measure.TIME:
        return _AKIN if found.value % 60 == figure.value % 60 != 0 else 0
    return _AKIN if figure.measure is Measure.COUNT else _AKIN / 2 if found.unit == figure.unit else 0


def _exactly(found: Figure, figure: Figure) -> bool:
    return found.states(figure) and (figure.measure is Measure.DATE or found.value == figure.value)


def _weight(word: str, index: SourceIndex) -> float:
    """Returns what a shared word is worth, which is less if the source uses it throughout."""
    kept = index.searches.get((_weight, word))
    if not isinstance(kept, float):
        common = index.skeleton.count(word.encode()) > max(4, len(index.text) / _COMMON_EVERY)
        kept = index.searches[_weight, word] = _COMMON_WORD if common else 1.0
    return kept


def _where(seen: _Sighting) -> str:
    citation, index = seen.offered.citation, seen.offered.index
    stretches = index.stretches(seen.figure.span)
    page = wording.pages(*labels_at(citation, index, stretches))
    page = page or (f"sheet {stretches[0].sheet}" if stretches[0].sheet else "")
    return f"{index.source.path} at {page}" if page else index.source.path


def _shown(seen: _Sighting) -> str:
    """Returns the source's words around a figure: its sentence, cut short where that is long."""
    index, (start, end) = seen.offered.index, seen.figure.span
    before, after = index.shown(max(0, start - _SHOWN), start), index.shown(end, end + _SHOWN)
    opening = [*re.finditer(r"(?<=[a-z\d]{2}[.!])[”\"]?\s+(?=[A-Z\d])", before)]
    closing = re.search(r"(?:^|(?<=[a-z\d]{2}))[.!?](?=[”\"]?(?:\s+[A-Z\d]|\s*$))", after)
    if opening:
        before = before[opening[-1].end() :]
    elif start > _SHOWN:
        before = f"… {before.partition(' ')[2]}"
    if closing:
        after = after[: closing.end()]
    elif end + _SHOWN < len(index.text):
        after = f"{after.rpartition(' ')[0]} …"
    return f"{before}{index.shown(start, end)}{after}".replace("\u200b", " ").strip()
