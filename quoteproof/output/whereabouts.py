"""Says where in a brief or a source something stands, as a reader would look for it."""

from collections.abc import Sequence
from functools import lru_cache

from engine import wording
from engine.model.pack import Paragraph, Story
from engine.model.source import Source
from engine.model.values import Span, Value
from engine.text.words import excerpt

_HEADING_WORDS = 12
_LONGEST_PLAIN_HEADING = 30
"""A line in capitals with more words than this is a paragraph, such as a quoted disclaimer."""


class PlacedParagraph(Value, frozen=True, cache_hash=True):
    """This is a paragraph with the heading that it, or its note's mark, stands under, and its number there."""

    paragraph: Paragraph
    heading: str
    number: int

    @property
    def story(self) -> str:
        """Returns a name such as `footnote 2`, or nothing for the body."""
        story = self.paragraph.story
        return "" if story is Story.BODY else f"{story.replace('_', ' ')} {self.paragraph.note}".strip()

    def whereabouts(self, offset: int) -> str:
        """Returns a place such as `Under “Argument”, paragraph 3` or `Footnote 2, under “Argument”`."""
        under = f"under “{self.heading}”" if self.heading else ""
        page = next((f"page {label}" for start, label in reversed(self.paragraph.pages) if start <= offset), "")
        if story := self.story:
            parts = [page, story, under]
        elif self.heading and not self.number:
            parts = [page, f"the heading “{self.heading}”"]
        else:
            parts = [page, under, f"paragraph {self.number}" if self.number else "the tables"]
        said = ", ".join(filter(None, parts))
        return said[0].upper() + said[1:]


def placed(paragraphs: Sequence[Paragraph]) -> list[PlacedParagraph]:
    """Returns each of a brief's paragraphs with its heading and number."""
    under: dict[int, tuple[str, int]] = {}
    heading, number = "", 0
    for at, paragraph in enumerate(paragraphs):
        if paragraph.story is Story.BODY and paragraph.text.strip() and not paragraph.index:
            if _is_heading(paragraph):
                heading, number = excerpt(" ".join(paragraph.text.split()), _HEADING_WORDS), 0
            else:
                number += 1
            under[at] = heading, number
    return [
        _placed(each, *under.get(each.mark.paragraph if each.mark else at, ("", 0)))
        for at, each in enumerate(paragraphs)
    ]


def in_source(source: Source, spans: Sequence[Span], pagination: str) -> str:
    """Returns the pages that these spans of a source's text stand on, such as `page 57`, or nothing if it has none."""
    under = (s for s in source.stretches if any(s.span.start < end and start < s.span.end for start, end in spans))
    labels = (stretch.labels.get(pagination, "") for stretch in under)
    return wording.pages(list(dict.fromkeys(filter(None, labels))), pagination)


@lru_cache(maxsize=1 << 12)
def _placed(paragraph: Paragraph, heading: str, number: int) -> PlacedParagraph:
    """Returns the same object for an unchanged paragraph, which spares comparing its text for each of its results."""
    return PlacedParagraph(paragraph, heading, number)


def _is_heading(paragraph: Paragraph) -> bool:
    """Says whether a paragraph is a heading by its style or, since many briefs use no styles, by its capitals."""
    return paragraph.heading or (paragraph.text.isupper() and len(paragraph.text.split()) <= _LONGEST_PLAIN_HEADING)
