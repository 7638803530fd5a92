"""Looks for damage in a source's text: faults that it shows throughout, and numbers that cannot be trusted."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from string import ascii_letters

from msgspec.structs import replace

from engine.model.source import Fault, MarkKind, Source, Suspect
from engine.model.values import Span
from parsers import dictionary

_LINE_END = re.compile(r"\n([a-z]{2,})")
_LAST_WORD = re.compile(r"[A-Za-z]{2,}$")
_PROOF = 3
"""Different words that must show a fault before it is taken to be the file's."""
_FUSED = "end in a figure that may be a note's mark, run into the number before it"
_MARK_AFTER_A_WORD = re.compile(r"[.,;:](?<=[a-z]{2}.)[”’\")]*(\d{1,3})(?=\s)")
_MARK_AFTER_A_NUMBER = re.compile(
    r"\d(?<![\d.,:]\d)(?:[\d,.]{0,20}[.,]|(?:(?<=1)[89]|(?<=2)0)\d\d)([1-9]\d{0,2})(?=\s+[A-Za-z“(])"
)
"""With no stop between them, only a year can be told from a longer number."""
_MISNAMED = "have a sign in the file's text where the page probably shows fi, fl or ff"
_SIGNS_IN_A_WORD = {sign: re.compile(re.escape(sign) + "[a-z]{2,}") for sign in '!"#$%&\ufffd'}
"""Each sign has its own pattern, since most texts have few of them, and `in` says so quickly."""
_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl")
_MARK_REACH = 6000
"""Characters, about two pages, within which the mark before or after a lost one stands."""


def examined(source: Source, *, scanned: bool) -> Source:
    """Returns a source with its unknown words, its faults, and the words and numbers that cannot be trusted."""
    unknown = dictionary.unknown_words(source.text)
    shown = {
        Fault.SCANNED: scanned,
        Fault.LOST_LIGATURES: _lost_ligatures(source.text, unknown),
        Fault.LOST_HYPHENS: _lost_hyphens(source.text, frozenset(unknown)),
    }
    source = replace(source, unknown_words=unknown, faults=tuple(fault for fault in shown if shown[fault]))
    return with_suspects(source, [*_fused_marks(source), *_misnamed_ligatures(source.text)])


def with_suspects(source: Source, more: Iterable[Suspect]) -> Source:
    """Returns a source with more suspects. Of two that overlap, the earlier keeps the characters that they share."""
    if not (added := list(more)):
        return source
    kept: list[Suspect] = []
    for suspect in sorted((*source.suspects, *added), key=lambda suspect: suspect.span):
        start = max(suspect.span.start, kept[-1].span.end if kept else 0)
        if start < suspect.span.end:
            kept.append(Suspect(Span(start, suspect.span.end), suspect.reason))
    return replace(source, suspects=tuple(kept))


def _fused_marks(source: Source) -> Iterator[Suspect]:
    """Yields `150.14` where mark 14 is missing from the run of marks, so that it may be "150." and that mark."""
    text = source.text
    end = next((stretch.span.start for stretch in source.stretches if stretch.note is not None), len(text))
    notes = {int(stretch.note) for stretch in source.stretches if stretch.note and stretch.note.isdecimal()}
    written = ((m.span.start, text[slice(*m.span)]) for m in source.marks if m.kind is MarkKind.NOTE_MARK)
    marks = [(at, int(figures[0])) for at, mark in written if (figures := re.search(r"\d{1,3}", mark))]
    if marks and len(marks) >= len(notes):
        return  # the file sets its marks apart, and none is missing
    places: dict[int, list[int]] = defaultdict(list)
    for at, number in (*marks, *((m.start(1), int(m[1])) for m in _MARK_AFTER_A_WORD.finditer(text, 0, end))):
        places[number].append(at)
    for found in _MARK_AFTER_A_NUMBER.finditer(text, 0, end) if notes or places else ():
        at, number = found.start(1), int(found[1])
        if any(abs(at - other) < _MARK_REACH for other in places[number]):
            continue
        follows = any(0 < at - other < _MARK_REACH for other in places[number - 1])
        precedes = any(0 < other - at < _MARK_REACH for other in places[number + 1])
        alone = not (places[number - 1] or places[number] or places[number + 1])
        if (follows and precedes) or (number in notes and (follows or precedes or alone)):
            yield Suspect(Span(*found.span()), _FUSED)


def _misnamed_ligatures(text: str) -> Iterator[Suspect]:
    """Yields `quali!ed` and `!rst`, in a text that has one sign for a ligature in the middle of several words."""
    places: dict[str, list[Span]] = defaultdict(list)
    within: dict[str, set[str]] = defaultdict(set)
    for found in (each for sign in _SIGNS_IN_A_WORD if sign in text for each in _SIGNS_IN_A_WORD[sign].finditer(text)):
        before = text[max(0, found.start() - 20) : found.start()]
        head, sign, tail = before[len(before.rstrip(ascii_letters)) :], found[0][0], found[0][1:]
        if any(dictionary.known(head.lower() + each + tail) for each in _LIGATURES):
            places[sign].append(Span(found.start() - len(head), found.end()))
            within[sign] |= {head + tail} if head else set()
    return (Suspect(span, _MISNAMED) for sign in places if len(within[sign]) >= _PROOF - 1 for span in places[sign])


def _lost_ligatures(text: str, unknown: tuple[str, ...]) -> bool:
    """Returns whether there is `frst` and `offce`, in a text that hardly has an "fi"."""
    restored = (word for word in unknown if "f" in word and len(word) > 3)
    damaged = sum(
        any(dictionary.known(word[: at + 1] + "i" + word[at + 1 :]) for at, letter in enumerate(word) if letter == "f")
        for word in restored
    )
    return damaged >= _PROOF - 1 and text.count("fi") < damaged * 2


def _lost_hyphens(text: str, unknown: frozenset[str]) -> bool:
    """Returns whether words are broken at line ends, with nothing to show it."""
    if text.count("-\n") * 4000 > len(text):
        return False
    broken = set()
    for start in _LINE_END.finditer(text):
        end = _LAST_WORD.search(text, max(0, start.start() - 20), start.start())
        if end and unknown & {end[0].lower(), start[1]} and dictionary.known(end[0].lower() + start[1]):
            broken.add(end[0] + start[1])
    return len(broken) >= _PROOF
