"""Finds the cases that a brief's sentences call by name alone, as in "As Penn explains"."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property, lru_cache

from engine.model.identity import Kind
from engine.model.pack import Authority, Point
from engine.model.values import Span
from engine.text.case_names import VERSUS, tells_apart
from parsers.brief.citations.written import reading_order
from parsers.brief.prose import Cited, Prose, Trail

_NAME = re.compile(r"\b[A-Z][\w-]{2,}")
_AS_A_CASE_BEFORE = re.compile(r"\b(?:[Ii]n|[Uu]nder|[Ss]ee|[Aa]ccord|[Cc]f\.|v\.) $")
_AS_A_CASE_AFTER = re.compile(r" (?:v\. |[Cc]ourt\b|majority|plurality|dissent|opinion|decision|h[eo]lds?\b)")
_PROCEDURAL = re.compile(r"(?i)^(?:in re|ex parte|(?:in the )?matter of|the) ")


@lru_cache(maxsize=1 << 13)
def _first_words(case: str) -> frozenset[str]:
    """Returns the first word of each party's name, where it could pick out the case."""
    firsts = (_NAME.match(party.strip()) for party in VERSUS.split(_PROCEDURAL.sub("", case)))
    return frozenset(first[0] for first in firsts if first and tells_apart(first[0]))


def _outline(mention: tuple[Span, Cited] | None) -> tuple[Span, str] | None:
    return (mention[0], mention[1].citation.id) if mention else None


class Mentions:
    """Knows the brief's cases by the first word of each party's name."""

    def __init__(self, prose: Prose) -> None:
        self._prose = prose

    @cached_property
    def _cases(self) -> dict[str, list[Cited]]:
        """Returns the citations of the cases that each name may mean, in reading order."""
        cases: dict[str, list[Cited]] = defaultdict(list)
        for cited in self._prose.by_id.values():
            authority = cited.citation.authority
            if authority and authority.kind is Kind.CASE:
                for name in _first_words(authority.name):
                    cases[name].append(cited)
        return cases

    def last(self, at: int, within: Span) -> tuple[Span, Cited] | None:
        """Returns the last case named in a span of a paragraph, with its citation that stands nearest before."""
        found, trail = self._last(at, within), self._prose.trail
        trail.mentions[at, within] = _outline(found)
        if found:
            trail.paragraphs.add(found[1].paragraph)
        return found

    def are_as_in(self, trail: Trail) -> bool:
        """Tells whether the spans that were searched in another draft name the same citations in this one."""
        return all(_outline(self._last(*where)) == found for where, found in trail.mentions.items())

    def _last(self, at: int, within: Span) -> tuple[Span, Cited] | None:
        prose = self._prose
        for name in reversed(list(_NAME.finditer(prose.texts[at], *within))):
            if (
                name[0] in self._cases
                and self._as_a_case(at, Span(*name.span()))
                and not prose.holders(Point(at, name.end() - 1))
            ):
                known = self._cases[name[0]]
                order = reading_order(prose.paragraphs, Point(at, name.start()))
                later = bisect_left(known, order, key=lambda c: reading_order(prose.paragraphs, c.citation.place.start))
                return Span(*name.span()), self._standing_for(known[max(0, later - 1)], at)
        return None

    @cached_property
    def _unpinned(self) -> dict[Authority | None, Cited]:
        """Returns, for each authority that has one, a citation with no pin."""
        return {each.citation.authority: each for each in self._prose.by_id.values() if not each.citation.pins}

    def _standing_for(self, nearest: Cited, at: int) -> Cited:
        """Returns the citation that a mention stands for. A pin in another paragraph says nothing of these words."""
        return nearest if nearest.paragraph == at else self._unpinned.get(nearest.citation.authority, nearest)

    def _as_a_case(self, at: int, name: Span) -> bool:
        """Tells whether a name is in italics or is spoken of as a decision, since a party has the same name."""
        text, emphasis = self._prose.texts[at], self._prose.paragraphs[at].emphasis
        index = bisect_left(emphasis, name.end, key=lambda span: span.end)
        italic = index < len(emphasis) and emphasis[index].start <= name.start
        spoken = (
            _AS_A_CASE_BEFORE.search(text, max(0, name.start - 8), name.start)
            and text[name.end : name.end + 1] not in "’'"
        )
        return italic or bool(spoken or _AS_A_CASE_AFTER.match(text, name.end))
