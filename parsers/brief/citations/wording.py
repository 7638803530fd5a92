"""Answers the few questions that resolving citations puts to the words around them, and notes the answers."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar, TypeVarTuple

from engine.model.pack import Paragraph
from parsers.authorities.patterns import Deferred
from parsers.brief.citations.named import NamedCases
from parsers.brief.citations.written import PlacedScan, Written

_LONGEST_WORD = 20
_LONGEST_LEAD = 600
"""Characters before a lone paragraph's number within which the text may name its paper."""
_PARAGRAPHS_DECLARED = Deferred(r"[“\"]\(?¶[¶ _#]*\)?\.?[”\"][^.]{0,120}\bComplaint\b", "¶")
"""A brief may announce that its `“¶ __”` citations are to the complaint."""

_Answer = TypeVar("_Answer")
_About = TypeVarTuple("_About")
Answers = dict[tuple[Callable[..., object], tuple[object, ...]], object]
"""Each answer that was given, by its question and what that was asked about."""


def _noted(question: Callable[["Wording", *_About], _Answer]) -> Callable[["Wording", *_About], _Answer]:
    """Makes a question leave its answer in `Wording.answers`."""

    def ask(wording: "Wording", /, *about: *_About) -> _Answer:
        answer = wording.answers[question, about] = question(wording, *about)
        return answer

    return ask


class Wording:
    """This is the resolver's only view of a draft's text. Citations are named by their ids."""

    def __init__(self, paragraphs: Sequence[Paragraph], citations: Sequence[tuple[PlacedScan, Written]]) -> None:
        self._paragraphs = paragraphs
        self._placed = {written.citation.id: found for found, written in citations}
        self._named = NamedCases(paragraphs, citations)
        self.answers: Answers = {}

    def gives(self, answers: Answers) -> bool:
        """Tells whether this draft answers as another did, which had the same citations."""
        return all(question(self, *about) == answer for (question, about), answer in answers.items())

    @_noted
    def case_before(self, citation: str) -> str:
        """Returns the case that the sentences last name before a citation, or nothing."""
        return self._named.before(self._placed[citation].place.start)

    @_noted
    def case_called(self, short: str) -> str:
        """Returns the whole name of the only case in the sentences that has this short name, or nothing."""
        return self._named.called(short)

    @_noted
    def word_before(self, citation: str) -> str:
        """Returns the word just before a citation."""
        return self._before(citation, _LONGEST_WORD).rstrip().rpartition(" ")[2].lstrip("([")

    @_noted
    def names_before(self, citation: str, paper: str) -> bool:
        """Tells whether a paper is named a little before a citation."""
        return paper in self._before(citation, _LONGEST_LEAD)

    @_noted
    def names_between(self, first: str, second: str, paper: str) -> bool:
        """Tells whether a paper is named between two citations, in the paragraph of the second."""
        return paper in self._between(first, second)

    @_noted
    def uses_between(self, first: str, second: str, word: str) -> bool:
        """Tells whether a word stands between two citations, capitalized or not, in the paragraph of the second."""
        return word in self._between(first, second).lower()

    @_noted
    def has_paragraph_sign(self, citation: str) -> bool:
        """Tells whether a citation has a paragraph sign anywhere, even in a parenthetical."""
        found = self._placed[citation]
        return "¶" in self._paragraphs[found.paragraph].text[found.scanned.start : found.scanned.end]

    @_noted
    def adjoin(self, first: str, second: str) -> bool:
        """Tells whether no more than a comma parts two citations of one paragraph."""
        return self._placed[second].scanned.lead - self._placed[first].scanned.end <= len(", ")

    @_noted
    def gives_paragraphs_to_the_complaint(self) -> bool:
        """Tells whether the brief announces that its lone paragraph numbers are the complaint's."""
        return self._declared

    @cached_property
    def _declared(self) -> bool:
        return any(_PARAGRAPHS_DECLARED.search(paragraph.text) for paragraph in self._paragraphs)

    def _before(self, citation: str, reach: int) -> str:
        found = self._placed[citation]
        return self._paragraphs[found.paragraph].text[max(0, found.scanned.start - reach) : found.scanned.start]

    def _between(self, first: str, second: str) -> str:
        last, found = self._placed[first], self._placed[second]
        since = last.scanned.end if last.paragraph == found.paragraph else 0
        return self._paragraphs[found.paragraph].text[since : found.scanned.start]
