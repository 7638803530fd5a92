"""Aligns one piece of a quotation with a window of source words.

The alignment is the cheapest path through the two. Every step is a plain match, a named normalisation or an
unexplained difference; costs only choose among paths, and no cost is ever low enough to confirm.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from heapq import heappop, heappush
from itertools import accumulate

from msgspec import Struct

from engine.model.source import Fault
from engine.model.values import Span
from engine.quotes.damage import repairs
from engine.quotes.index import SourceIndex
from engine.quotes.lexicon import stem
from engine.quotes.omitted import citation_ends, is_note_mark
from engine.quotes.quotation import Atom, AtomKind, Piece
from engine.text.sentences import sentence_starts
from engine.text.words import MASK, Word


class How(StrEnum):
    """Says how a step's words in the brief answer to its words in the source."""

    SAME = "same"
    ALTERED = "bracketed-letters"
    BRACKET = "bracketed-words"
    EDITORIAL = "editorial-remark"
    LINE_BREAK = "line-end-hyphen"
    HYPHENATION = "hyphenation"
    SPACING = "spacing"
    POSSESSIVE = "closing-possessive"
    NOTE_MARK = "note-mark"
    CITATION = "omitted-citation"
    REPAIR = "repaired-word"
    DIFFERENT = "different"


class Step(Struct, frozen=True, gc=False):
    """Sets some atoms of the quotation beside the source's words that they answer to."""

    how: How
    atoms: tuple[Atom, ...]
    words: tuple[Word, ...]


class Alignment(Struct, frozen=True):
    """Lays one piece of a quotation against a span of the source."""

    piece: Piece
    steps: tuple[Step, ...]
    span: Span
    cost: float
    exact: bool
    """Every difference is explained."""


_DIFFERENCE = 1.0
_NEARLY = 0.9
"""No difference costs as little as this share of `_DIFFERENCE`, nor any skip as this share of `_EXPLAINED`."""
_EXPLAINED = 0.01
_ANOTHER_WORD = 0.04
"""Added when a bracket makes another word of the source's, so that `d[id]` prefers "do" to a nearer "due"."""
_PER_WORD = 0.004
"""Added for each word passed over, so that of two readings the tighter wins."""
_BRACKET_WORDS = 20
"""The most source words that one bracket may stand for."""
_DROPPED_WORDS = 150
_END_WORDS = 4
"""Words at the end of a piece that are taken to be added, sooner than set against the source's next sentence."""
_NOUN_OF_ACTION = re.compile(r"(?:ion|ment|ance|ence|al|ure|ing|sis|ery|use)$")
"""When a bracket turns such a noun into its verb, the "of" goes too: `provi[de]` for "provision of"."""
_CANNOT = (["may", "not"], ["could", "not"], ["can", "not"])
_HYPHEN = re.compile(rf"[-‐‑][\s{MASK}]*")
_MISREAD_HYPHEN = re.compile(rf" ?[-¬~=–—·.*]{{0,2}}[ \t]*\n[\s{MASK}|]*")
_TWO_MEANINGS = re.compile(
    r"re(?:sign|cover|creat|leas|form|sort|serv|press|count|treat|solv|mark|present|collect|claim|dress|fus|pos|prov"
    r"|search|sent|stor|strain|tir|lay|bat|call)(?:e|e?[sd]|ing|ion|ation|y)?|unionized"
)
"""Words that a hyphen turns into others: to re-sign is not to resign."""

_Move = tuple[float, How, int, int]
"""Cost, kind, atoms taken and source words taken."""
_State = tuple[int, int]
_START = (-1, -1)


def align(
    index: SourceIndex, piece: Piece, window: Span, *, budget: float = 0, near: int | None = None
) -> Alignment | None:
    """Returns the best alignment in a window with at most `budget` differences. A tie goes to the nearest to `near`."""
    words = index.words(*window)
    return _word_for_word(piece, words, near) or _Search(index, piece, words, budget).run(near)


def _word_for_word(piece: Piece, words: list[Word], near: int | None) -> Alignment | None:
    """Returns the alignment of a piece that has only plain words and begins just at `near`. It only saves work."""
    first = bisect_left(words, (near or 0) - 1, key=lambda word: word.start)
    facing = words[first : first + len(piece.atoms)]
    if near is None or len(facing) < len(piece.atoms) or facing[0].start > near + 1:
        return None
    pairs = list(zip(piece.atoms, facing, strict=True))
    if any(atom.kind is not AtomKind.WORD or atom.key != word.key for atom, word in pairs):
        return None
    steps = tuple(Step(How.SAME, (atom,), (word,)) for atom, word in pairs)
    return Alignment(piece, steps, Span(facing[0].start, facing[-1].end), 0, exact=True)


class _Search:
    def __init__(self, index: SourceIndex, piece: Piece, words: list[Word], budget: float) -> None:
        self.index, self.piece, self.atoms, self.words, self.budget = index, piece, piece.atoms, words, budget
        self.text = index.text
        literal = [at for at, atom in enumerate(self.atoms) if atom.literal]
        self.first, self.last = literal[0], literal[-1] + 1
        self.skips: dict[int, list[_Move]] = {}
        self.places: dict[str, list[int]] = defaultdict(list)
        for at, word in enumerate(words):
            self.places[word.key].append(at)

    def run(self, near: int | None) -> Alignment | None:
        """Returns the cheapest path. It tries first those that are cheapest with the differences that must follow."""
        owed = self._owed()
        if owed[self.first] > self.budget:
            return None
        heap: list[tuple[float, int, int, float, float, _State, How]] = []
        for cost, i, j in self._starts():
            rank = cost + (0 if near is None else abs(self.words[j].start - near) * 1e-4)
            heappush(heap, (rank + owed[i], -i, j, rank, cost, _START, How.SAME))
        came: dict[_State, tuple[_State, How]] = {}
        offered: dict[_State, float] = {}
        # Skips and differences are listed only once the cheapest of them could come next, which most never can.
        put_off: list[tuple[float, int, int, float, float, bool]] = []
        while heap or put_off:
            if put_off and (not heap or put_off[0][0] <= heap[0][0]):
                _, i, j, rank, spent, differing = heappop(put_off)
                moves: Iterable[_Move] = self._differences(i, j) if differing else self._skips(j)
            else:
                _, i, j, rank, spent, parent, how = heappop(heap)
                i = -i
                if (i, j) in came:
                    continue
                came[i, j] = parent, how
                if i == self.last:
                    return self._alignment(came, (i, j), rank)
                moves = self._moves(i, j)
                if parent is not _START and j < len(self.words):
                    heappush(put_off, (rank + _NEARLY * _EXPLAINED + owed[i], i, j, rank, spent, False))
                if parent is not _START and self.budget - spent - owed[i + 1] >= _DIFFERENCE and self.atoms[i].literal:
                    least = _NEARLY * _DIFFERENCE + owed[min(i + 2, self.last)]  # a swap takes two atoms
                    heappush(put_off, (rank + least, i, j, rank, spent, True))
            for cost, how, atoms, words in moves:
                state, reached = (i + atoms, j + words), rank + cost
                if reached <= offered.get(state, math.inf) and state not in came:
                    offered[state] = reached
                    total = spent + (_DIFFERENCE if how is How.DIFFERENT else 0)
                    heappush(heap, (reached + owed[i + atoms], -i - atoms, j + words, reached, total, (i, j), how))
        return None

    def _owed(self) -> list[float]:
        """Returns, from each atom on, the cost of the words that the window lacks in any form."""
        letters = "".join([word.key for word in self.words])
        ligatures = Fault.LOST_LIGATURES in self.index.source.faults
        damaged = [self.words[at] for key in self.index.unknown.intersection(self.places) for at in self.places[key]]

        def lacking(atom: Atom) -> bool:
            if atom.key in letters or atom.kind is not AtomKind.WORD or (ligatures and "f" in atom.key):
                return False
            return not any(repairs(self.index, word, atom.key) for word in damaged)

        costs = [_DIFFERENCE if lacking(atom) else 0 for atom in self.atoms]
        return list(accumulate(reversed(costs), initial=0))[::-1]

    def _starts(self) -> Iterator[tuple[float, int, int]]:
        """Yields the words at which a path may start. The quotation's words before that one all differ."""
        opening = self.atoms[self.first]
        initial, unknown = opening.key[0], self.index.unknown
        for key, places in self.places.items():
            begins = key[0] == initial and (key[1:2] in opening.key[:3] or len(opening.key) == 1)
            if opening.pattern or begins or key in unknown:
                yield from ((0, self.first, j) for j in places)
        for i in range(self.first + 1, min(self.last, self.first + 1 + int(self.budget))):
            for j in self.places.get(self.atoms[i].key, ()):
                yield (i - self.first) * _DIFFERENCE, i, j

    def _moves(self, i: int, j: int) -> Iterable[_Move]:
        """Returns the ways in which an atom may answer to the source's words, with no difference."""
        atom = self.atoms[i]
        if not atom.literal:
            return self._remark(atom, j) if atom.kind is AtomKind.EDITORIAL else self._bracket(atom, j)
        if j == len(self.words):
            return ()
        if self.words[j].key == atom.key:
            return [(0, How.ALTERED if atom.pattern else How.SAME, 1, 1)]
        return self._equivalents(i, j)

    def _skips(self, j: int) -> list[_Move]:
        """Returns what may be passed over in silence at a word of the source, whatever the brief has there."""
        if j not in self.skips:
            self.skips[j] = [(_EXPLAINED, How.NOTE_MARK, 0, 1)] if is_note_mark(self.text, self.words, j) else []
            if self.words[j].start - self.words[j - 1].end > 1:
                for end in citation_ends(self.text, self.words, j):
                    self.skips[j].append((_EXPLAINED + _PER_WORD * (end - j) / 8, How.CITATION, 0, end - j))
        return self.skips[j]

    def _remark(self, atom: Atom, j: int) -> Iterator[_Move]:
        yield 0, How.EDITORIAL, 1, 0
        if (remark := atom.key.split()) and [word.key for word in self.words[j : j + len(remark)]] == remark:
            yield 0, How.EDITORIAL, 1, len(remark)

    def _bracket(self, atom: Atom, j: int) -> Iterator[_Move]:
        inside, reach = atom.key.split(), min(_BRACKET_WORDS, len(self.words) - j)
        for at in self.places.get(inside[0], ()) if inside else ():
            if j <= at <= j + reach and [word.key for word in self.words[at : at + len(inside)]] == inside:
                if at == j:
                    yield 0, How.BRACKET, 1, len(inside)
                if self.text[self.words[at].start - 1 : self.words[at].start] == "[":
                    reach = min(reach, at - j - 1)  # the bracket is the source's own, and excuses nothing more
        for count in range(reach + 1):
            yield _EXPLAINED + _PER_WORD * count, How.BRACKET, 1, count

    def _equivalents(self, i: int, j: int) -> Iterator[_Move]:
        atom, word = self.atoms[i], self.words[j]
        if atom.pattern:
            if atom.pattern.fullmatch(word.key):
                unlike = 0 if stem(word.key) == stem(atom.key) else _ANOTHER_WORD
                yield _EXPLAINED + unlike + _PER_WORD * abs(len(word.key) - len(atom.key)), How.ALTERED, 1, 1
            negated = word.key == "cannot" or self.text[word.end - 3 : word.end] in ("n't", "n’t")
            if negated and i + 1 < self.last and self.atoms[i + 1].key == "not" and atom.pattern.fullmatch(word.key):
                yield _EXPLAINED, How.ALTERED, 2, 1  # `c[ould] not` for "cannot"
            pair = self.words[j : j + 2]
            if atom.key == "cannot" and [each.key for each in pair] in _CANNOT and self.piece.text[atom.start] == "[":
                yield _EXPLAINED, How.ALTERED, 1, 2  # `[can]not` for "may not"
            noun = len(pair) == 2 and pair[1].key == "of" and _NOUN_OF_ACTION.search(word.key)
            if noun and atom.pattern.fullmatch(word.key) and self.piece.text[atom.end - 1] == "]":
                yield 2 * _ANOTHER_WORD, How.ALTERED, 1, 2
            if len(pair) == 2 and self._source_seam(j + 1) and atom.pattern.fullmatch(word.key + pair[1].key):
                yield 2 * _ANOTHER_WORD, How.ALTERED, 1, 2
        if repairs(self.index, word, atom.key):
            yield 2 * _EXPLAINED, How.REPAIR, 1, 1
        if i + 1 == self.last and word.key == atom.key + "s" and self.text[word.end - 2] in "'’":
            yield _EXPLAINED, How.POSSESSIVE, 1, 1
        if word.key[0] == atom.key[0] and (move := self._regrouped(i, j)):
            yield move

    def _regrouped(self, i: int, j: int) -> _Move | None:
        """Returns a move over the same letters divided differently, as in `pre-empt` or at a page break."""
        a, w = i + 1, j + 1
        brief, source = self.atoms[i].key, self.words[j].key
        seams: list[How | None] = []
        while brief != source:
            if source.startswith(brief) and a < self.last and self.atoms[a].literal:
                seams.append(self._brief_seam(a, self.words[w - 1]))
                brief, a = brief + self.atoms[a].key, a + 1
            elif brief.startswith(source) and w < len(self.words):
                seams.append(self._source_seam(w))
                source, w = source + self.words[w].key, w + 1
            else:
                return None
        how = seams[0]
        if how is How.HYPHENATION and _TWO_MEANINGS.fullmatch(brief):
            return None
        return (_EXPLAINED, how, a - i, w - j) if how and all(seams) else None

    def _source_seam(self, j: int) -> How | None:
        """Returns why two source words may be read as one."""
        left, right = self.words[j - 1], self.words[j]
        gap = self.text[left.end : right.start]
        if not (left.key[-1].isalpha() and right.key[0].isalpha()):
            return None
        if _HYPHEN.fullmatch(gap) or (len(left.key) == 1 and gap.rstrip() == "."):
            return How.LINE_BREAK if "\n" in gap else How.HYPHENATION
        if self.index.scanned and _MISREAD_HYPHEN.fullmatch(gap) and self._divided(left, right):
            return How.LINE_BREAK
        if gap.strip(f" \n{MASK}'’[]"):
            return None
        fragment = left.key in self.index.unknown or right.key in self.index.unknown
        if MASK in gap or ("\n" in gap and (fragment or Fault.LOST_HYPHENS in self.index.source.faults)):
            return How.LINE_BREAK
        letter = any(len(word.key) == 1 and word.key not in "ai" for word in (left, right))
        return How.REPAIR if fragment or letter else None

    def _divided(self, left: Word, right: Word) -> bool:
        """Tells whether a scan's two words are halves of one: a page turns between them, or either is no word."""
        turned = self.index.stretch(left.start).sheet != self.index.stretch(right.start).sheet
        return turned or left.key in self.index.unknown or right.key in self.index.unknown

    def _brief_seam(self, i: int, word: Word) -> How | None:
        """Returns why two words of the brief may be read as the source's one."""
        left, right = self.atoms[i - 1], self.atoms[i]
        gap = self.piece.text[left.end : right.start]
        if not (left.key[-1].isalpha() and right.key[0].isalpha()):
            return None
        if re.fullmatch(r"[-‐‑–]\s?", gap) or (len(left.key) == 1 and gap.strip() == "."):
            return How.LINE_BREAK if "\n" in self.text[word.start : word.end] else How.HYPHENATION
        run_together = word.key in self.index.unknown or re.search("['’]", self.text[word.start : word.end])
        return How.SPACING if run_together and not gap.strip(" '’‘") else None

    def _differences(self, i: int, j: int) -> Iterator[_Move]:
        """Yields a word changed, added or swapped with its neighbour, or some words dropped."""
        atoms, words = self.atoms, self.words
        if j < len(words) and words[j].key != atoms[i].key and not self._another_sentence(i, j):
            yield _DIFFERENCE, How.DIFFERENT, 1, 1
            if i + 1 < self.last and [word.key for word in words[j : j + 2]] == [atoms[i + 1].key, atoms[i].key]:
                yield 1.1 * _DIFFERENCE, How.DIFFERENT, 2, 2
        yield 1.02 * _DIFFERENCE, How.DIFFERENT, 1, 0
        # One common word is poor evidence that the quotation resumes far ahead.
        reach = _DROPPED_WORDS if i + 2 < self.last else 12
        last = min(j + reach, len(words) - 1)
        places = self.places.get(atoms[i].key, [])
        for resume in (j + 1, *places[bisect_right(places, j + 1) : bisect_right(places, last)]) if j < last else ():
            yield 0.98 * _DIFFERENCE + _PER_WORD * (resume - j), How.DIFFERENT, 0, resume - j

    def _another_sentence(self, i: int, j: int) -> bool:
        """Tells whether the source begins a new sentence at a word near the piece's end, where the brief goes on."""
        if self.last - i > _END_WORDS or not self.text[self.words[j].start].isupper():
            return False
        ours = self.piece.text[self.atoms[i - 1].end : self.atoms[i].start]
        return "." not in ours and bool(sentence_starts(self.text[self.words[j - 1].start : self.words[j].end]))

    def _alignment(self, came: dict[_State, tuple[_State, How]], state: _State, cost: float) -> Alignment:
        steps: list[Step] = []
        end = state[1]
        while (parent := came[state][0]) != _START:
            words = tuple(self.words[parent[1] : state[1]])
            steps.append(Step(came[state][1], self.atoms[parent[0] : state[0]], words))
            state = parent
        i, j = state
        if i > self.first:
            start = max(0, j - (i - self.first))
            # The brief's first word may be another form of the one before: "asks" for "ask a".
            start -= start > 0 and stem(self.words[start - 1].key) == stem(self.atoms[self.first].key)
            facing = self.words[start:j]
            if facing and "." not in self.piece.text[self.atoms[self.first].start : self.atoms[i].start]:
                opening = facing[0].start
                opening += max(sentence_starts(self.text[opening : self.words[j].end]), default=0)
                facing = [word for word in facing if word.start >= opening]
            steps.append(Step(How.DIFFERENT, self.atoms[self.first : i], tuple(facing)))
            j -= len(facing)
        steps.reverse()
        steps[:0] = _edge(self.atoms[: self.first], self.words[:j], leading=True)
        steps += _edge(self.atoms[self.last :], self.words[end:], leading=False)
        taken = [word for step in steps for word in step.words]
        exact = all(step.how is not How.DIFFERENT for step in steps)
        return Alignment(self.piece, tuple(steps), Span(taken[0].start, taken[-1].end), cost, exact)


def _edge(atoms: Sequence[Atom], beside: Sequence[Word], *, leading: bool) -> list[Step]:
    """Returns the brackets at one end of a piece, which claim source words only where they repeat them."""
    if not atoms:
        return []
    inside = " ".join(atom.key for atom in atoms).split()
    facing = tuple(beside[len(beside) - len(inside) :] if leading else beside[: len(inside)])
    repeated = [word.key for word in facing] == inside
    remarks = not inside or all(atom.kind is AtomKind.EDITORIAL for atom in atoms)
    return [Step(How.EDITORIAL if remarks else How.BRACKET, tuple(atoms), facing if repeated else ())]
