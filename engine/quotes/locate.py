"""Finds the places in a source where a quotation stands, or nearly stands."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, islice
from typing import NamedTuple, cast

from msgspec import Struct

from engine.model.values import Span
from engine.quotes.align import Alignment, How, Step, align
from engine.quotes.index import SourceIndex
from engine.quotes.lexicon import telling
from engine.quotes.quotation import Atom, AtomKind, Piece, pieces
from engine.text.words import skeleton, skeletons

_NEAR = 1200
"""Characters that an ellipsis commonly spans, and the margin left for dropped citations and sentences."""
_FAR = 30_000
_SHORT_REACH = 400
"""A piece of one or two words occurs everywhere, so it counts only this close to its neighbour."""
_DISTINCTIVE = 4
"""Words that a piece needs, unless two are uncommon, before it is looked for far from its neighbour."""
_CANDIDATES = 4
_SLACK = 80
_SAME_START = 3
_WORTH_ALIGNING = 0.35
_RIVAL = 0.3
"""A passage that has this much less of the quotation than the best has is not aligned."""
_COMMON = 40
"""A run of words that occurs more often than this says nothing about where to look."""


class Match(Struct, frozen=True, dict=True):
    """Lays a whole quotation against one place in a source."""

    index: SourceIndex
    alignments: tuple[Alignment, ...]

    @cached_property
    def exact(self) -> bool:
        return all(alignment.exact for alignment in self.alignments)

    @cached_property
    def spans(self) -> tuple[Span, ...]:
        return tuple(a.span for a in self.alignments if a.span.start < a.span.end)

    @cached_property
    def span(self) -> Span:
        return Span(self.spans[0].start, self.spans[-1].end)

    @property
    def steps(self) -> Iterator[Step]:
        return (step for alignment in self.alignments for step in alignment.steps)

    @property
    def size(self) -> int:
        return sum(alignment.piece.size for alignment in self.alignments)

    @cached_property
    def likeness(self) -> float:
        """Returns a share from 0 to 1. It decides whether a passage is worth showing, and never confirms one."""
        wrong = sum(max(1, len(s.atoms) - (len(s.atoms) == 2)) for s in self.steps if s.how is How.DIFFERENT)
        return max(0, 1 - wrong / self.size)


def shared(steps: Iterable[Step]) -> tuple[list[str], list[str]]:
    """Returns the quotation's uncommon words that agree with the source, and those that do not."""
    literal = [(step.how is How.DIFFERENT, atom.key) for step in steps for atom in step.atoms if atom.literal]
    return telling(key for differs, key in literal if not differs), telling(key for differs, key in literal if differs)


def exact_matches(index: SourceIndex, text: str) -> list[Match]:
    """Returns, quickly, the places where the longest run of literal words stands letter for letter."""
    return [match for match in _search(index, text, thorough=False) if match.exact]


def likely_sources(indexes: Iterable[SourceIndex], text: str) -> Iterator[SourceIndex]:
    """Yields the sources in which `exact_matches` may find something, which among many are few."""
    if pieces(text):
        letters = _longest(text)[1].letters
        yield from (index for index in indexes if index.source.text and index.has(letters))


def all_matches(index: SourceIndex, text: str) -> list[Match]:
    """Returns the exact places, those that need a repair or an omitted citation, and near misses."""
    return _search(index, text, thorough=False) + _search(index, text, thorough=True)


def _search(index: SourceIndex, text: str, *, thorough: bool) -> list[Match]:
    parts = pieces(text)
    if not parts or not index.source.text:
        return []
    if (text, thorough) not in index.searches:
        at, needle = _longest(text)
        if thorough:
            known = [match.alignments[at].span for match in _search(index, text, thorough=False)]
            anchors = _near_misses(index, parts[at], known)
        elif not index.has(needle.letters):
            return []
        else:
            anchors = _exact(index, parts[at], needle)
        index.searches[text, thorough] = [_around(index, parts, at, anchor) for anchor in anchors]
    return cast("list[Match]", index.searches[text, thorough])


class _Needle(NamedTuple):
    """Holds the longest run of a piece's letters that must be the source's, and its offset in the quotation."""

    letters: bytes
    start: int


@lru_cache(maxsize=1 << 14)
def _longest(text: str) -> tuple[int, _Needle]:
    """Returns which of a quotation's pieces is sought first, and by what letters. Every source may be asked."""
    parts = pieces(text)
    at = max(range(len(parts)), key=lambda at: (parts[at].size, _plain_letters(parts[at])))
    return at, _needle(parts[at])


def _plain_letters(piece: Piece) -> int:
    return sum(len(atom.key) for atom in piece.atoms if atom.kind is AtomKind.WORD)


def _window(index: SourceIndex, inside: int, start: int, end: int) -> Span:
    flow = index.flow(inside)
    return Span(max(flow.start, start), min(flow.end, end))


def _needle(piece: Piece) -> _Needle:
    runs = [list(run) for plain, run in groupby(piece.atoms, lambda atom: atom.kind is AtomKind.WORD) if plain]
    run = max(runs, key=lambda run: run[-1].end - run[0].start, default=[])
    needle = skeleton(piece.text[run[0].start : run[-1].end]) if run else b""
    for atom in piece.atoms:
        if atom.kind is AtomKind.ALTERED and len(letters := _unbracketed(piece, atom)) > len(needle):
            run, needle = [atom], letters
    return _Needle(needle, run[0].start)


def _exact(index: SourceIndex, piece: Piece, needle: _Needle) -> list[Alignment]:
    brackets = 160 * sum(atom.kind is AtomKind.BRACKET for atom in piece.atoms)
    before, after = needle.start - piece.atoms[0].start, piece.atoms[-1].end - needle.start
    found: dict[Span, Alignment] = {}
    for hit in index.find(needle.letters):
        at = index.offset(hit)
        window = _window(index, at, at - 2 * before - brackets - 30, at + after + after // 4 + brackets + 40)
        if alignment := align(index, piece, window, near=at - before):
            found[alignment.span] = alignment
    return list(found.values())


def _unbracketed(piece: Piece, atom: Atom) -> bytes:
    """Returns the longest run of an altered word's letters that must be the source's."""
    return max((skeleton(part) for part in re.split(r"\[[^\]]*\]?", piece.text[atom.start : atom.end])), key=len)


def _near_misses(index: SourceIndex, piece: Piece, known: Sequence[Span] = ()) -> list[Alignment]:
    """Returns the places that are most like a piece, other than those where it is known to stand."""
    length = piece.atoms[-1].end - piece.atoms[0].start
    budget = min(40, max(1, piece.size // 2))
    margin = min(_NEAR, 150 + 12 * length) + length // 4
    places = [
        (_window(index, at, start - margin, start + length + margin), start) for at, start in _candidates(index, piece)
    ]
    words = skeletons(atom.key for atom in piece.atoms if atom.literal)
    shares = [_share(words, index.text[slice(*window)]) for window, _ in places]
    found: dict[Span, Alignment] = {}
    for (window, start), share in zip(places, shares, strict=True):
        promising = share >= max(_WORTH_ALIGNING, max(shares) - _RIVAL)
        if not promising or any(abs(span.start - start) <= _SAME_START for span in known):
            continue
        tight = Span(max(window.start, start - _SLACK), min(window.end, start + length + length // 8 + _SLACK))
        alignment = align(index, piece, tight, budget=min(budget, 2), near=start)
        # Only a passage that fails at an end can need the wide window, as when it skips a long citation.
        if alignment is None:
            alignment = align(index, piece, window, budget=budget, near=start)
        elif any(step.how is How.DIFFERENT for step in (*alignment.steps[:2], *alignment.steps[-2:])):
            differences = sum(max(1, len(step.atoms)) for step in alignment.steps if step.how is How.DIFFERENT)
            alignment = align(index, piece, window, budget=differences - 1, near=start) or alignment
        if alignment:
            found[alignment.span] = alignment
    return list(found.values())


def _share(words: Sequence[bytes], passage: str) -> float:
    """Returns how much of a piece a passage has, in short runs of words. It only saves work."""
    letters = skeleton(passage)
    if len(words) <= _DISTINCTIVE:
        return sum(word in letters for word in words) / len(words)
    width = 2 if len(words) < 3 * _DISTINCTIVE else 3
    joined = map(b"".join, zip(*(words[step:] for step in range(width)), strict=False))
    runs = [at for at, run in enumerate(joined) if run in letters]
    return len({at + step for at in runs for step in range(width)}) / len(words)


def _candidates(index: SourceIndex, piece: Piece) -> list[tuple[int, int]]:
    """Returns where short runs of the piece's words agree that it stands: an offset in the passage, and its start."""
    atoms = [atom for atom in piece.atoms if atom.literal]
    width = 1 if len(atoms) <= 4 else 2 if len(atoms) <= 16 else 3
    votes: list[tuple[int, int, float]] = []
    letters = 0
    words = skeletons(atom.key for atom in atoms)
    for at in range(len(atoms) - width + 1):
        needle = b"".join(words[at : at + width])
        if len(hits := list(islice(index.find(needle), _COMMON + 1))) <= _COMMON:
            votes += [(hit - letters, hit, len(needle) / len(hits) ** 0.5) for hit in hits]
        letters += len(atoms[at].key)
    clusters: list[list[tuple[int, int, float]]] = []
    for vote in sorted(votes):
        if not clusters or vote[0] - clusters[-1][-1][0] > 30:
            clusters.append([])
        clusters[-1].append(vote)
    scored = sorted(((sum(vote[2] for vote in cluster), cluster[0]) for cluster in clusters), reverse=True)
    best = [vote for score, vote in scored[: _CANDIDATES * (1 + (width == 1))] if score >= scored[0][0] / 3]
    return [(index.offset(hit), index.offset(max(0, start))) for start, hit, _ in best]


def _around(index: SourceIndex, parts: tuple[Piece, ...], at: int, anchor: Alignment) -> Match:
    """Lays the other pieces on either side of the longest, each as near to its neighbour as it can stand."""
    laid = [anchor]
    for piece in parts[at + 1 :]:
        laid.append(_beside(index, piece, anchor.span.start, laid[-1].span.end, forward=True))
    for piece in reversed(parts[:at]):
        laid.insert(0, _beside(index, piece, anchor.span.start, laid[0].span.start, forward=False))
    return Match(index, tuple(laid))


def _beside(index: SourceIndex, piece: Piece, anchor: int, edge: int, *, forward: bool) -> Alignment:
    length = piece.atoms[-1].end - piece.atoms[0].start
    reach = 2 * length + (_NEAR if piece.size > 2 else _SHORT_REACH)
    window = _window(index, anchor, *((edge, edge + reach) if forward else (edge - reach, edge)))
    if exact := align(index, piece, window, near=edge):
        return exact
    nearby = align(index, piece, window, budget=min(40, piece.size // 2), near=edge)
    options = [nearby] if nearby and _likely(nearby) else []
    if piece.size >= _DISTINCTIVE or len(telling(atom.key for atom in piece.atoms if atom.literal)) > 1:
        far = _window(index, anchor, *((edge, edge + _FAR) if forward else (edge - _FAR, edge)))
        opinion = index.stretch(anchor).opinion
        distant = _exact(index, piece, _needle(piece))
        distant += _near_misses(index, piece) if piece.size >= _DISTINCTIVE else []
        options += [
            option
            for option in distant
            if far.start <= option.span.start and option.span.end <= far.end and _likely(option)
            if index.stretch(option.span.start).opinion == opinion
        ]

    def badness(option: Alignment) -> tuple[float, int]:
        distance = abs(option.span.start - edge)
        differences = sum(step.how is How.DIFFERENT for step in option.steps)
        if distance <= reach:
            return differences, distance
        if differences:  # the place nearby, however changed, is the one that the writer had open
            return differences + piece.size, distance
        # A few words found far away are weaker evidence than a near miss close by.
        return 1.5 if piece.size < 2 * _DISTINCTIVE else 0, distance

    absent = Alignment(piece, (Step(How.DIFFERENT, piece.atoms, ()),), Span(edge, edge), piece.size, exact=False)
    return min(options, key=badness, default=absent)


def _likely(alignment: Alignment) -> bool:
    """Tells whether a piece shares more with a passage than common words."""
    agreed, differing = shared(alignment.steps)
    return bool(agreed) or not differing
