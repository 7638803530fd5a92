"""Finds the words that stand between quotation marks, however the marks were typed, and the marks that lack a mate."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from engine.model.pack import Paragraph, Place, Point, Unclosed
from engine.model.values import Span
from engine.text.sentences import sentence_starts
from parsers.authorities.patterns import Deferred
from parsers.brief.quotations import Marking, Quoted, neighbour
from parsers.brief.speech import SAYS

_LEFT, _RIGHT, _STRAIGHT = ("“", "„", "‟", "‘‘", "``"), ("”", "’’"), ('"', "\u02ee", "\u2033", "''")
_DOUBLE = re.compile(
    r"(?=[“”„‟\"\u02ee\u2033‘`’'])"  # only saves work
    r"(?:[“”„‟\"\u02ee\u2033]|‘‘|``|’’(?!’)|(?<![\w.,;?!]')(?<!\s'(?='))''(?!'\W)|(?<=\s)'')"
)
_SINGLE_OPENING = re.compile(r"['‘](?<![^\s(\[—–].)(?!(?:tis|twas|em|til|n|cause)\b)(?=[^\W\d]|[\[$§.…])")
_SINGLE_CLOSING = re.compile(r"(?<=[^\s(\[—–])['’](?!\w)")
_POSSESSIVE = re.compile(r"(?:s|s\.)['’] \w")
_ENDS_WITH_CITATION = re.compile(r"(?:\bat \*?\d[\d–-]*|\d{4}\)|\b[Ii]d|\b[Ii]bid|¶ ?\d+)[.)]*\s*$")
_EVIDENT_START = Deferred(rf"(?::\s+|{SAYS},\s+|[)\d] \()(?=[A-Z]|\[[A-Z]\])")
_LIKELY_START = Deferred(rf"{SAYS},?\s+(?:that\s+)?")
_ENDS_IN_WORDS = re.compile(r"[a-z]{2}[\w .,;:?!…’')\]]{0,12}$")
_BREAKS_OFF = re.compile(r"[A-Za-z,]$")
_MOST_BROKEN = 50
"""Only so many broken quotations are looked into, which keeps the time linear in any brief."""
_MOST_PARAGRAPHS = 30
_UNCLOSED_SHOWN = 60
_FURTHEST_OPENING = 800
"""Characters before a closing mark within which its lost mate is looked for."""
_PHRASE = 40
"""Characters within which a mark after an s closes a quotation. Further on it is more likely a possessive."""


class Marked(Struct, frozen=True):
    """Holds a brief's quotations in order, and the marks that nothing answers."""

    quoted: tuple[Quoted, ...]
    unclosed: tuple[Unclosed, ...]


class _Pair(NamedTuple):
    """Holds the spans of an opening and a closing mark."""

    opening: Span
    closing: Span
    shown: Marking = Marking.DOUBLE


class _Pairing(Struct):
    """Holds a paragraph's outermost pairs of marks, the marks left open, and those that close nothing."""

    pairs: list[_Pair] = []
    opened: list[Span] = []
    stray: list[Span] = []


def marked(paragraphs: Sequence[Paragraph]) -> Marked:
    """Returns what stands between each pair of outer marks, in one paragraph or running over several."""
    quoted: list[Quoted] = []
    unclosed: list[Unclosed] = []
    resume = Point(0, 0)
    for at, paragraph in enumerate(paragraphs):
        if at < resume.paragraph or paragraph.index:
            continue
        text, start = paragraph.text, resume.offset if at == resume.paragraph else 0
        pairing, end = _doubles(text, start), len(text)
        if pairing.opened and (closed := _runs_on(paragraphs, at)):
            opening, (last, closing) = pairing.opened[0], closed
            place = Place(Point(at, opening.end), Point(last, closing.start))
            quoted.append(Quoted(place, Marking.DOUBLE, opening.end - opening.start, closing.end - closing.start))
            resume, end = Point(last, closing.end), opening.start
        else:
            unclosed += (_unclosed(text, at, mark) for mark in pairing.opened)
        within, unopened = _placed(text, at, start, end)
        quoted += within
        unclosed += unopened
    return Marked(tuple(sorted(quoted, key=lambda each: each.place)), _but_those_parted_by_a_page(paragraphs, unclosed))


@lru_cache(maxsize=1 << 13)
def _placed(text: str, at: int, start: int, end: int) -> tuple[tuple[Quoted, ...], tuple[Unclosed, ...]]:
    """Returns the quotations that open between two offsets of a paragraph, and the closing marks that lack a mate."""
    pairs, lost = _pairs(text, start, end)
    quoted = tuple(
        Quoted(Place(Point(at, left.end), Point(at, right.start)), shown, left[1] - left[0], right[1] - right[0])
        for left, right, shown in (*pairs, *lost)
        if right.start > left.end
    )
    return quoted, tuple(_unopened(text, at, pair) for pair in lost)


def _but_those_parted_by_a_page(paragraphs: Sequence[Paragraph], marks: Sequence[Unclosed]) -> tuple[Unclosed, ...]:
    """Drops the two marks of a PDF's quotation that breaks off in mid-sentence and is taken up elsewhere.

    A table or a note has then come between its lines, and the writer has left nothing out.
    """

    def pages(mark: Unclosed) -> list[str]:
        return [label for _, label in paragraphs[mark.place.start.paragraph].pages]

    def takes_up(opening: Unclosed, closing: Unclosed) -> bool:
        before, after = pages(opening)[-1], pages(closing)[0]
        return before == after or (before.isdecimal() and after == str(int(before) + 1))

    printed = [mark for mark in marks if pages(mark)]
    broken = [m for m in printed if not m.closing and _BREAKS_OFF.search(paragraphs[m.place.end.paragraph].text[-3:])]
    closings = [mark for mark in printed if mark.closing]
    # A mark with nothing after it opens words that have been blacked out.
    dropped = {mark for mark in printed if not mark.closing and len(mark.text) == 1}
    for opening in broken[:_MOST_BROKEN]:
        if closing := next((m for m in closings if m not in dropped and takes_up(opening, m)), None):
            dropped |= {opening, closing}
    return tuple(mark for mark in marks if mark not in dropped)


def _opens(text: str, mark: Span, *, inside: bool) -> bool:
    """Tells whether a mark opens. Its shape is trusted unless its neighbours plainly contradict it."""
    shape, before, after = text[mark.start : mark.end], text[mark.start - 1 : mark.start], text[mark.end : mark.end + 1]
    before, after = before or " ", after or " "
    spaced_before, spaced_after = before.isspace() or before in "([{", after.isspace()
    if shape in _RIGHT:
        return spaced_before and after.isalpha() and not inside
    if shape in _LEFT:
        # A closing mark that is typed after a space faces the wrong way, as Westlaw's does after an inner one.
        adrift = before.isspace() and text[mark.end + 1 : mark.end + 2] not in ("‘", "'", ".", "…", "[", "*")
        return not (inside and spaced_after and (before.isalnum() or before in ".,?!" or adrift))
    if before in "'‘":
        return text[mark.start - 2 : mark.start - 1] in ('"', " ", "") and (after.isalnum() or after == "[")
    if spaced_before and not spaced_after and after not in ",;)":
        return not (inside and after == "." and text[mark.end + 1 : mark.end + 3] != " .")
    return not inside and (
        spaced_before or before in "—–-:/" or (after.isalpha() and (before == "," or before.isalpha()))
    )


@lru_cache(maxsize=1 << 13)
def _doubles(text: str, start: int) -> _Pairing:
    """Pairs the double marks of a paragraph from an offset on. The answer is kept, and must not be changed."""
    found = _Pairing()
    marks = [Span(*mark.span()) for mark in _DOUBLE.finditer(text, start)]
    for at, mark in enumerate(marks):
        inside = bool(found.opened)
        if mark.end - mark.start > 1 and inside and _is_nested(text, found.opened[-1], marks[at + 1 : at + 3]):
            continue
        if _opens(text, mark, inside=inside):
            found.opened.append(mark)
        elif inside:
            opening = found.opened.pop()
            while found.pairs and found.pairs[-1].opening > opening:
                found.pairs.pop()
            found.pairs.append(_Pair(opening, mark))
        elif not text[mark.start - 1 : mark.start].isdigit():  # a number and a mark are inches
            found.stray.append(mark)
    return found


@lru_cache(maxsize=1 << 13)
def _pairs(text: str, start: int, end: int) -> tuple[tuple[_Pair, ...], tuple[_Pair, ...]]:
    """Returns the pairs of marks that open between two offsets, and the closing marks whose mates are lost."""
    pairing = _doubles(text, start)
    pairs = _with_singles(text, Span(start, end), [pair for pair in pairing.pairs if pair.opening.start < end])
    return tuple(pairs), tuple(_without_openings(text, start, pairs, pairing.stray))


def _is_nested(text: str, opening: Span, following: Sequence[Span]) -> bool:
    """Tells whether two single marks together are inner ones, in a quotation that a true double mark will close."""
    true = next((mark for mark in following if mark.end - mark.start == 1), None)
    return opening.end - opening.start == 1 and true is not None and not _opens(text, true, inside=True)


def _with_singles(text: str, within: Span, doubles: list[_Pair]) -> list[_Pair]:
    """Adds the quotations in single marks that stand outside double ones. One that holds a double replaces it."""
    edges = [edge for pair in doubles for edge in (pair.opening.start, pair.closing.end)]

    def outside(pattern: re.Pattern[str]) -> list[int]:
        found = (mark.start() for mark in pattern.finditer(text, *within))
        return [at for at in found if bisect_right(edges, at) % 2 == 0 and text[at + 1 : at + 2] != text[at]]

    openings = outside(_SINGLE_OPENING)
    if not openings:
        return doubles
    closings, singles = outside(_SINGLE_CLOSING), []
    for opening, limit in zip(openings, [*openings[1:], within.end], strict=True):
        possible = closings[bisect_right(closings, opening + 1) : bisect_right(closings, limit)]
        sure = (at for at in possible if not _POSSESSIVE.search(text, at - 2, at + 3))
        closing = next(sure, possible[0] if possible and possible[0] - opening < _PHRASE else None)
        if closing is not None:
            singles.append(_Pair(Span(opening, opening + 1), Span(closing, closing + 1), Marking.SINGLE))
    held = [edge for pair in singles for edge in (pair.opening.start, pair.closing.end)]
    return sorted([*singles, *(pair for pair in doubles if bisect_right(held, pair.opening.start) % 2 == 0)])


def _without_openings(text: str, start: int, pairs: list[_Pair], stray: list[Span]) -> Iterator[_Pair]:
    """Yields the words that each stray closing mark most likely closes."""
    ends = sorted([start, *(pair.closing.end for pair in pairs), *(mark.end for mark in stray)]) if stray else []
    edges = [edge for pair in pairs for edge in (pair.opening.start, pair.closing.end)] if stray else []
    for mark in stray:
        floor = max(ends[bisect_right(ends, mark.start) - 1], mark.start - _FURTHEST_OPENING)
        if bisect_right(edges, mark.start) % 2 or not _ENDS_IN_WORDS.search(
            text, max(floor, mark.start - 30), mark.start
        ):
            continue
        sentence = floor + max(sentence_starts(text[floor : mark.start]), default=0)
        evident = [found.end() for found in _EVIDENT_START.finditer(text, max(floor, sentence - 2), mark.start)]
        likely = _LIKELY_START.search(text, sentence, mark.start)
        begins = evident[0] if evident else likely.end() if likely else sentence
        words = re.compile(r"[\w\[]").search(text, begins, mark.start)
        begins = words.start() if words else sentence
        yield _Pair(Span(begins, begins), mark, Marking.CLOSING_ONLY if evident else Marking.GUESSED)


def _runs_on(paragraphs: Sequence[Paragraph], at: int) -> tuple[int, Span] | None:
    """Returns the paragraph and mark that close a quotation which the paragraphs after this one carry on."""
    if _ENDS_WITH_CITATION.search(paragraphs[at].text[-40:]):
        return None
    for _ in range(_MOST_PARAGRAPHS):
        following = neighbour(paragraphs, at, 1)
        if following is None:
            return None
        at, text = following, paragraphs[following].text
        indent = len(text) - len(text.lstrip())
        reopened = next((len(mark) for mark in (*_LEFT, *_STRAIGHT) if text.startswith(mark, indent)), 0)
        found = _doubles(text, indent + reopened)
        if found.stray and (reopened or not found.pairs or found.stray[0] < found.pairs[0].opening):
            return at, found.stray[0]
        if not reopened and re.search(r"\w", text) and not paragraphs[at].block:
            return None
    return None


def _unclosed(text: str, at: int, mark: Span) -> Unclosed:
    """Returns an opening mark that nothing closes, with the first words after it."""
    shown = re.compile(rf".{{1,{_UNCLOSED_SHOWN}}}(?!\S)|.", re.S).match(text, mark.start)
    end = shown.end() if shown else mark.end
    return Unclosed(text[mark.start : end], Place(Point(at, mark.start), Point(at, end)))


def _unopened(text: str, at: int, pair: _Pair) -> Unclosed:
    """Returns a closing mark that nothing opens, with the last words before it."""
    start, end = pair.opening.end, pair.closing.end
    if end - start > _UNCLOSED_SHOWN:
        start = text.find(" ", end - _UNCLOSED_SHOWN, end) + 1 or end - _UNCLOSED_SHOWN
    return Unclosed(text[start:end], Place(Point(at, start), Point(at, end)), closing=True)
