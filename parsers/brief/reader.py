"""Reads a brief's paragraphs into its quotations and citations, each quotation tied to its citation."""

from bisect import bisect_right
from collections.abc import Sequence

from engine.model.memory import Memory
from engine.model.pack import Brief, Pack, Paragraph, Point, Quotation, Tie
from parsers import limits
from parsers.authorities.labels import Labels
from parsers.brief.attribution import Attribution
from parsers.brief.blocks import blocks
from parsers.brief.borrowing import attribute
from parsers.brief.citations.defined import with_defined
from parsers.brief.citations.remembered import scan_once
from parsers.brief.citations.resolve import PlacedScan, reading_order, resolve
from parsers.brief.marks import marked
from parsers.brief.mentions import Mentions
from parsers.brief.prose import Prose, blanked
from parsers.brief.quotations import Quoted, emphasis_of, text_of
from parsers.brief.surroundings import REACH, Surroundings
from parsers.brief.terms import Phrase, is_term
from parsers.errors import UnreadableError


def parse(brief: Brief, labels: Labels, memory: Memory | None = None) -> Pack:
    """Returns a pack that has everything but its sources. Raises `UnreadableError` for an endless quotation."""
    paragraphs = brief.paragraphs
    in_marks = marked(paragraphs)
    texts = blanked(paragraphs, in_marks.quoted)
    labels = with_defined(labels, [paragraph.text for paragraph in paragraphs])
    memory = memory or Memory()
    scanned = [scan_once(text, labels, memory) for text in texts]
    set_off = blocks(paragraphs, scanned, in_marks.quoted)
    edges = [edge for block in set_off for edge in block.place]

    def outside_blocks(point: Point) -> bool:
        return bisect_right(edges, point) % 2 == 0

    found = [PlacedScan(at, c) for at, each in enumerate(scanned) for c in each if outside_blocks(Point(at, c.start))]
    citations = resolve(paragraphs, found)
    prose = Prose(paragraphs, texts, citations)
    titled = {each.paragraph for each in found if each.scanned.title}
    inline = [
        each
        for each in in_marks.quoted
        if outside_blocks(each.place.start) and not (each.place.start.paragraph in titled and _is_title(prose, each))
    ]
    quoted = sorted([*set_off, *inline], key=lambda each: reading_order(paragraphs, each.place.start))
    mentions = Mentions(prose)
    surroundings = [Surroundings(prose, mentions, each, _words(paragraphs, each)) for each in quoted]
    return Pack(
        brief=brief,
        quotations=tuple(
            _quotation(f"q{number}", *each)
            for number, each in enumerate(zip(surroundings, attribute(surroundings), strict=True), 1)
        ),
        citations=tuple(citation for _, citation in citations),
        unclosed=tuple(mark for mark in in_marks.unclosed if outside_blocks(mark.place.start)),
    )


def _is_title(prose: Prose, quoted: Quoted) -> bool:
    """Tells whether the marks hold the title of a work, as part of its citation."""
    titles = (cited.scanned.title for cited in prose.holders(quoted.place.start))
    return any(title and title.start <= quoted.place.start.offset < title.end for title in titles)


def _words(paragraphs: Sequence[Paragraph], quoted: Quoted) -> str:
    """Returns a quotation's text, and refuses one that is too long to be meant as one."""
    text = text_of(paragraphs, quoted.place)
    if len(text) > limits.QUOTATION_WORDS and len(text.split()) > limits.QUOTATION_WORDS:
        raise UnreadableError(
            f"the quotation that begins “{text[:40]}” is over the limit of {limits.QUOTATION_WORDS:,} words; "
            "check its quotation marks or its indentation."
        )
    return text


def _quotation(name: str, near: Surroundings, attribution: Attribution) -> Quotation:
    """Returns a quotation as the pack keeps it, with the rest of its sentence on either side."""
    paragraphs, place = near.prose.paragraphs, near.quoted.place
    at, (start, end) = near.lead
    if near.holders:
        at, start, end = near.start.paragraph, max(near.holders[0].scanned.start, end - REACH), near.start.offset
    before = paragraphs[at].text[start:end]
    last, closed = near.end
    after = "" if near.block else paragraphs[last].text[closed : min(near.stop, closed + REACH)].rstrip()
    tie = attribution.tie if attribution.cited else None
    return Quotation(
        name,
        near.words,
        place,
        emphasis_of(paragraphs, place),
        before,
        after,
        block=near.block,
        term=not near.block and is_term(Phrase(near.words, before, after, tie)),
        citation=attribution.cited.citation.id if attribution.cited else None,
        tie=tie or Tie.DIRECT,
        alternatives=attribution.alternatives,
        rule=attribution.rule,
    )
