"""Says where in a brief or a source something stands, as a reader would look for it."""

from collections.abc import Sequence

from engine import wording
from engine.model.pack import Paragraph, Point, Story
from engine.model.source import Source
from engine.model.values import Span
from engine.text.words import excerpt

_HEADING_WORDS = 12
_LONGEST_PLAIN_HEADING = 30
"""A line in capitals with more words than this is a paragraph, such as a quoted disclaimer."""


class Whereabouts:
    """This knows each body paragraph's heading, and its number under that heading."""

    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self._paragraphs = paragraphs
        self._under: dict[int, tuple[str, int]] = {}
        heading, number = "", 0
        for at, paragraph in enumerate(paragraphs):
            if paragraph.story is Story.BODY and paragraph.text.strip() and not paragraph.index:
                if _is_heading(paragraph):
                    heading, number = excerpt(" ".join(paragraph.text.split()), _HEADING_WORDS), 0
                else:
                    number += 1
                self._under[at] = heading, number

    def of(self, point: Point) -> str:
        """Returns a place such as `Under “Argument”, paragraph 3` or `Footnote 2, under “Argument”`."""
        paragraph = self._paragraphs[point.paragraph]
        heading, number = self._under.get((paragraph.mark or point).paragraph, ("", 0))
        under = f"under “{heading}”" if heading else ""
        page = next((f"page {label}" for start, label in reversed(paragraph.pages) if start <= point.offset), "")
        if paragraph.story is not Story.BODY:
            parts = [page, f"{paragraph.story.replace('_', ' ')} {paragraph.note}".strip(), under]
        elif heading and not number:
            parts = [page, f"the heading “{heading}”"]
        else:
            parts = [page, under, f"paragraph {number}" if number else "the tables"]
        said = ", ".join(filter(None, parts))
        return said[0].upper() + said[1:]


def in_source(source: Source, spans: Sequence[Span], pagination: str) -> str:
    """Returns the pages that these spans of a source's text stand on, such as `page 57`, or nothing if it has none."""
    under = (s for s in source.stretches if any(s.span.start < end and start < s.span.end for start, end in spans))
    labels = (stretch.labels.get(pagination, "") for stretch in under)
    return wording.pages(list(dict.fromkeys(filter(None, labels))), pagination)


def _is_heading(paragraph: Paragraph) -> bool:
    """Says whether a paragraph is a heading by its style or, since many briefs use no styles, by its capitals."""
    return paragraph.heading or (paragraph.text.isupper() and len(paragraph.text.split()) <= _LONGEST_PLAIN_HEADING)
