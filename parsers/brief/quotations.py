"""Says where a quotation stands among a brief's paragraphs, and what its words and emphasis are."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import Enum, auto
from operator import itemgetter

from msgspec import Struct

from engine.model.pack import Paragraph, Place, Point
from engine.model.values import Span


class Marking(Enum):
    """Names the ways in which a brief shows that words are quoted."""

    DOUBLE = auto()
    SINGLE = auto()
    BLOCK = auto()
    LIST = auto()
    """It is a set-off list that is cited but not announced, and may be in the writer's own words."""
    CLOSING_ONLY = auto()
    """Its opening mark is lost, but a colon or the like shows where it began."""
    GUESSED = auto()
    """Its opening mark is lost, and it may take in words of the writer's."""


_SET_OFF = (Marking.BLOCK, Marking.LIST)


class Quoted(Struct, frozen=True):
    """Holds the place of quoted words, and how many characters their marks take on either side."""

    place: Place
    shown: Marking
    opening: int = 0
    closing: int = 0

    @property
    def block(self) -> bool:
        """Tells whether it is set off from the text."""
        return self.shown in _SET_OFF

    @property
    def start(self) -> Point:
        """Returns where its opening mark stands."""
        return Point(self.place.start.paragraph, self.place.start.offset - self.opening)

    @property
    def end(self) -> Point:
        """Returns the point after its closing mark."""
        return Point(self.place.end.paragraph, self.place.end.offset + self.closing)


def same_story(first: Paragraph, second: Paragraph) -> bool:
    """Tells whether two paragraphs are both of the body, or of one note or text box."""
    return (first.story, first.mark, first.note) == (second.story, second.mark, second.note)


def neighbour(paragraphs: Sequence[Paragraph], at: int, step: int) -> int | None:
    """Returns the next or previous paragraph that has text and is in the same story."""
    other = at + step
    while 0 <= other < len(paragraphs) and same_story(paragraphs[at], paragraphs[other]):
        if paragraphs[other].text.strip():
            return other
        other += step
    return None


def extents(paragraphs: Sequence[Paragraph], place: Place) -> list[tuple[int, Span]]:
    """Returns each paragraph that a place covers, with the part of it that is covered."""
    (first, start), (last, end) = place
    if first == last:
        return [(first, Span(start, end))]
    return [
        (at, Span(start if at == first else 0, end if at == last else len(paragraphs[at].text)))
        for at in range(first, last + 1)
    ]


def text_of(paragraphs: Sequence[Paragraph], place: Place) -> str:
    """Returns the text of a place, with a line break between paragraphs."""
    return "\n".join([paragraphs[at].text[start:end] for at, (start, end) in extents(paragraphs, place)])


def emphasis_of(paragraphs: Sequence[Paragraph], place: Place) -> tuple[Span, ...]:
    """Returns the emphasized spans of a place, as offsets into its text."""
    spans: list[Span] = []
    shift = -place.start.offset
    for at, (left, right) in extents(paragraphs, place):
        text, emphasis = paragraphs[at].text, paragraphs[at].emphasis
        near = emphasis[
            bisect_right(emphasis, left, key=itemgetter(1)) : bisect_left(emphasis, right, key=itemgetter(0))
        ]
        clipped = [(max(start, left), min(end, right)) for start, end in near]
        spans += [Span(start + shift, end + shift) for start, end in clipped if text[start:end].strip()]
        shift += len(text) + 1
    return tuple(spans)
