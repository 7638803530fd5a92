"""Measures how alike two briefs' texts are, and whether they are about the same people.

Two clients' briefs made from one template are as alike as two drafts. Only their particulars tell them apart.
"""

import heapq
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple

from engine.model.pack import Pack, Story
from engine.model.values import Value
from engine.text.words import single_spaced

_RUN = 4
"""Words in a row. Unrelated briefs share many shorter runs."""
_SAMPLED_RUNS = 256
"""A sample this large gives the shared part of two texts to within about three in a hundred."""
_OPENING_WORDS = 150
"""The caption and first sentences, which name the parties and the case, fit in so many words."""
_RECURRENT = 3
"""A name that is used so often is one that the brief is about."""
_OTHER_PARTIES = 2
"""One replaced name may be a corrected spelling. So many are another client's."""
_TOKEN = r"(?=\w)(?:[^\W\d_]{2,}|\d+(?:[:-]\w+)+)"
_DATE = r"\d{4}-\d\d-\d\d|\d\d?-\d\d?-\d{4}|\d\d?:\d\d"
_ORDINARY = (
    "january february march april may june july august september october november december monday tuesday wednesday "
    "thursday friday draft final revised amended corrected proposed brief memorandum motion opposition reply response "
    "support introduction argument statement summary conclusion preliminary table contents co corp inc llc ltd "
    "an the this that these those it its in on at as if of to by for but and or nor not we he she they there here "
    "however moreover further thus first second third finally because although when while under see also again"
)
"""These are capitalised in captions and at the head of sentences, and change between drafts without naming anyone."""


class Likeness(Value, frozen=True):
    """A likeness holds checksums of a brief's words, from which the words cannot be read back."""

    runs: frozenset[int]
    names: frozenset[int]
    """These are all the capitalised words and case numbers outside its quotations and citations."""
    particulars: frozenset[int]
    """These are the names that stand in its opening or recur."""
    recurrent: frozenset[int] = frozenset()

    def shared(self, other: "Likeness") -> float:
        """Returns the part of the two texts, taken together, that is in both."""
        sample = heapq.nsmallest(_SAMPLED_RUNS, self.runs | other.runs)
        return len(self.runs.intersection(other.runs, sample)) / len(sample) if sample else 0

    def replaced(self, other: "Likeness") -> int:
        """Returns how many particulars have given way to others, as they do when a template is filled in again."""
        return min(len(self.particulars - other.names), len(other.particulars - self.names))

    def about_others(self, other: "Likeness") -> bool:
        """Says whether the two name different people, beyond a word or so that may be a correction."""
        principal_replaced = bool(self.recurrent - other.names and other.recurrent - self.names)
        return principal_replaced or self.replaced(other) >= _OTHER_PARTIES


class _Tokens(NamedTuple):
    """These are a paragraph's words and case numbers."""

    total: int
    small: frozenset[str]
    """These begin with a small letter."""
    others: tuple[tuple[int, str], ...]
    """Each of these is given in small letters, after its position among them all."""


def likeness(pack: Pack) -> Likeness:
    """Returns the likeness of a pack's brief."""
    paragraphs = _own_words(pack)
    ordinary = set(_ORDINARY.split()).union(*(each.small for each in paragraphs))
    named, passed = [], 0
    for each in paragraphs:
        named += [(passed + at, token) for at, token in each.others if token not in ordinary]
        passed += each.total
    times = Counter(name for _, name in named)
    particulars = (name for at, name in named if at < _OPENING_WORDS or times[name] >= _RECURRENT)
    recurrent = (name for name, count in times.items() if count >= _RECURRENT)
    runs = heapq.merge(*(_runs(paragraph.text) for paragraph in pack.brief.paragraphs))
    sample = frozenset(islice((run for run, _ in groupby(runs)), _SAMPLED_RUNS))
    return Likeness(sample, _checksums(times), _checksums(particulars), _checksums(recurrent))


@lru_cache(maxsize=1 << 12)
def _runs(text: str) -> list[int]:
    """Returns the checksums of a paragraph's runs of words that could be in the sample, lowest first."""
    words = single_spaced(text.lower()).encode(errors="replace").split()
    runs = zip(*(words[at:] for at in range(min(_RUN, len(words)))), strict=False)
    return sorted(set(map(zlib.crc32, map(b" ".join, runs))))[:_SAMPLED_RUNS]


@lru_cache(maxsize=1 << 12)
def _tokens(text: str, left_out: tuple[tuple[int, int], ...]) -> _Tokens:
    """Returns a paragraph's words and case numbers, outside some spans of it."""
    for first, last in left_out:
        text = text[:first] + " " * (last - first) + text[last:]
    tokens = [token for token in re.findall(_TOKEN, text) if token.isalpha() or not re.fullmatch(_DATE, token)]
    small = frozenset([token for token in set(tokens) if token[0].islower()])
    others = tuple([(at, token.lower()) for at, token in enumerate(tokens) if token not in small])
    return _Tokens(len(tokens), small, others)


def _own_words(pack: Pack) -> list[_Tokens]:
    """Returns each paragraph's words outside quotations, citations and tables, which name other people's cases."""
    paragraphs = pack.brief.paragraphs
    spans: list[list[tuple[int, int]]] = [[] for _ in paragraphs]
    places = [*(each.place for each in pack.quotations if not each.term), *(each.place for each in pack.citations)]
    for start, end in places:
        at, first = start
        while at < end.paragraph:
            spans[at].append((first, len(paragraphs[at].text)))
            at, first = at + 1, 0
        spans[at].append((first, end.offset))
    boxes_first = sorted(zip(paragraphs, spans, strict=True), key=lambda pair: pair[0].story is not Story.TEXT_BOX)
    return [_tokens(each.text, tuple(left_out)) for each, left_out in boxes_first if not each.index]


def _checksums(texts: Iterable[str]) -> frozenset[int]:
    return frozenset(zlib.crc32(text.encode(errors="replace")) for text in texts)
