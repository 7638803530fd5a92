"""Finds what a brief quotes: words between quotation marks, and block quotations."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.model.pack import Paragraph, Place, Point, Unclosed

_MARK = re.compile('[“”"„]')
_ENDS_WITH_CITATION = re.compile(r"(?:\bat \*?\d[\d–-]*|\d{4}\)|\b[Ii]d|\b[Ii]bid|¶ ?\d+)[.)]*\s*$")
_MOST_PARAGRAPHS = 30
_UNCLOSED_SHOWN = 60


@dataclass(frozen=True, slots=True)
class Marked:
    places: tuple[Place, ...]
    """What stands between each pair of outer marks."""
    unclosed: tuple[Unclosed, ...]


def same_story(first: Paragraph, second: Paragraph) -> bool:
    return (first.story, first.mark, first.note) == (second.story, second.mark, second.note)


def neighbour(paragraphs: Sequence[Paragraph], at: int, step: int) -> int | None:
    """The next or previous paragraph with text in the same story."""
    other = at + step
    while 0 <= other < len(paragraphs) and same_story(paragraphs[at], paragraphs[other]):
        if paragraphs[other].text.strip():
            return other
        other += step
    return None


def text_of(paragraphs: Sequence[Paragraph], place: Place) -> str:
    (first, start), (last, end) = place
    lines = [paragraph.text for paragraph in paragraphs[first : last + 1]]
    lines[-1] = lines[-1][:end]
    lines[0] = lines[0][start:]
    return "\n".join(lines)


def marked(paragraphs: Sequence[Paragraph]) -> Marked:
    places: list[Place] = []
    unclosed: list[Unclosed] = []
    resume = Point(0, 0)
    for at, paragraph in enumerate(paragraphs):
        if at < resume.paragraph or paragraph.index:
            continue
        pairs, open_marks, _ = _pairs(paragraph.text, resume.offset if at == resume.paragraph else 0)
        for opening in open_marks:
            if closing := _runs_on(paragraphs, at, opening):
                pairs = [pair for pair in pairs if pair[0] < opening]
                places.append(Place(Point(at, opening + 1), closing))
                resume = Point(closing.paragraph, closing.offset + 1)
                break
            shown = re.match(rf".{{1,{_UNCLOSED_SHOWN}}}(?!\S)|.", paragraph.text[opening:], re.S)
            text = shown[0] if shown else ""
            unclosed.append(Unclosed(text, Place(Point(at, opening), Point(at, opening + len(text)))))
        places += [Place(Point(at, start + 1), Point(at, end)) for start, end in pairs if end > start + 1]
    return Marked(tuple(sorted(places)), tuple(unclosed))


def blocks(paragraphs: Sequence[Paragraph]) -> list[Place]:
    """Each run of set-off paragraphs."""
    found: list[Place] = []
    for at, paragraph in enumerate(paragraphs):
        if paragraph.block and not paragraph.index and paragraph.text.strip():
            end = Point(at, len(paragraph.text.rstrip()))
            joins = found and found[-1].end.paragraph == neighbour(paragraphs, at, -1)
            start = found.pop().start if joins else Point(at, len(paragraph.text) - len(paragraph.text.lstrip()))
            found.append(Place(start, end))
    return found


def _opens(text: str, at: int, *, inside: bool) -> bool:
    """Whether a mark opens. Its shape is trusted unless its neighbours plainly contradict it."""
    before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
    spaced_before, spaced_after = before.isspace() or before in "([{", after.isspace()
    if text[at] == "”":
        return spaced_before and after.isalpha() and not inside
    if text[at] != '"':
        return not (inside and spaced_after and (before.isalnum() or before in ".,?!"))
    if before in "'‘":
        return text[at - 2 : at - 1] in ('"', " ", "") and after.isalnum()
    if spaced_before and not spaced_after and after not in ",;)":
        return not (inside and after == "." and text[at + 2 : at + 4] != " .")
    return not inside and (spaced_before or before in "—–-:/")


def _pairs(text: str, start: int) -> tuple[list[tuple[int, int]], list[int], list[int]]:
    """The outermost pairs of marks, the marks left open, and those that close nothing."""
    pairs: list[tuple[int, int]] = []
    stack: list[int] = []
    stray: list[int] = []
    for mark in _MARK.finditer(text, start):
        at = mark.start()
        if _opens(text, at, inside=bool(stack)):
            stack.append(at)
        elif stack:
            opening = stack.pop()
            while pairs and pairs[-1][0] > opening:
                pairs.pop()
            pairs.append((opening, at))
        elif not text[at - 1 : at].isdigit():  # inches
            stray.append(at)
    return pairs, stack, stray


def _runs_on(paragraphs: Sequence[Paragraph], at: int, opening: int) -> Point | None:
    """Where a quotation that its paragraph leaves open is closed, if the next ones carry it on."""
    if _ENDS_WITH_CITATION.search(paragraphs[at].text[max(opening, len(paragraphs[at].text) - 40) :]):
        return None
    for _ in range(_MOST_PARAGRAPHS):
        following = neighbour(paragraphs, at, 1)
        if following is None:
            return None
        at, text = following, paragraphs[following].text
        indent = len(text) - len(text.lstrip())
        reopened = text[indent] in '“"'
        pairs, _, stray = _pairs(text, indent + reopened)
        if stray and (reopened or not pairs or stray[0] < pairs[0][0]):
            return Point(at, stray[0])
        if not reopened and re.search(r"\w", text):
            return None
    return None
