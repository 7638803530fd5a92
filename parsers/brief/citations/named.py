"""Finds the cases that a brief names in its sentences, for the citations that do not repeat the name."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from operator import itemgetter

from engine.model.identity import Kind
from engine.model.pack import Paragraph, Point
from engine.text.case_names import VERSUS, same_case
from parsers.brief.citations import names
from parsers.brief.citations.scan import Scanned, plain
from parsers.brief.citations.written import PlacedScan, Written


class NamedCases:
    """This holds each case's name that stands outside any citation. A paragraph is read only when it is asked about."""

    def __init__(self, paragraphs: Sequence[Paragraph], citations: Sequence[tuple[PlacedScan, Written]]) -> None:
        self._paragraphs = paragraphs
        self._cited: dict[int, list[Scanned]] = defaultdict(list)
        for found, written in citations:
            if not written.citation.within:
                self._cited[found.paragraph].append(found.scanned)
        self._read: dict[int, list[tuple[int, str]]] = {}

    def before(self, point: Point) -> str:
        """Returns the case last named before a point, in its paragraph or before its note's mark, or nothing."""
        mark = self._paragraphs[point.paragraph].mark
        for at, offset in (point, mark) if mark else (point,):
            named = self._in(at)
            if index := bisect_right(named, offset, key=lambda pair: pair[0]):
                return named[index - 1][1]
        return ""

    def called(self, short: str) -> str:
        """Returns the whole name of the only case in the brief that has this short name, or nothing."""
        listed = self._by_first_word.get(short.split()[0], {})
        fitting = [name for name in listed if same_case(short, name)]
        return fitting[0] if len(fitting) == 1 else ""

    @cached_property
    def _by_first_word(self) -> dict[str, dict[str, None]]:
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for name in (name for at in range(len(self._paragraphs)) for _, name in self._in(at) if name):
            for party in VERSUS.split(name):
                found[party.removeprefix("In re ").partition(" ")[0]][name] = None
        return found

    def _in(self, at: int) -> list[tuple[int, str]]:
        """Returns each name with where it ends. A case's citation is listed as no name, since it uses up the last."""
        if at not in self._read:
            outer = self._cited[at]
            spans = tuple([(each.start, each.end) for each in outer])
            used = [(each.end, "") for each in outer if each.stated.kind is Kind.CASE]
            self._read[at] = sorted([*_uncited(self._paragraphs[at].text, spans), *used])
        return self._read[at]


@lru_cache(maxsize=1 << 13)
def _uncited(paragraph: str, cited: tuple[tuple[int, int], ...]) -> tuple[tuple[int, str], ...]:
    """Returns the names outside these spans, each with its end, and keeps them: an edit changes few paragraphs."""

    def free(start: int, end: int) -> bool:
        index = bisect_right(cited, end - 1, key=itemgetter(0))
        return index == 0 or cited[index - 1][1] <= start

    text = plain(paragraph)
    # Most names are a citation's own, which their "v." shows before they are read.
    spans = names.captions(text, lambda at: free(at, at + 1))
    return tuple((end, text[start:end]) for start, end in spans if free(start, end))
