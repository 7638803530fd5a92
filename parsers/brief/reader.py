"""Reads a brief's paragraphs into its quotations and citations, each quotation tied to its citation."""

from bisect import bisect_right
from weakref import WeakKeyDictionary

from msgspec import Struct

from engine.model.memory import Memory
from engine.model.pack import Brief, Pack, Quotation, Tie
from parsers.authorities.labels import Labels
from parsers.brief.attribution import Attribution
from parsers.brief.blocks import blocks
from parsers.brief.borrowing import attribute
from parsers.brief.citations.defined import with_defined
from parsers.brief.citations.remembered import scan_once
from parsers.brief.citations.resolve import Resolution, resolve
from parsers.brief.citations.scan import Scanned
from parsers.brief.citations.written import PlacedScan, reading_order
from parsers.brief.contexts import Contexts, InContext
from parsers.brief.marks import marked
from parsers.brief.prose import Prose, blanked
from parsers.brief.quotations import Quoted
from parsers.brief.terms import Phrase, is_term


class _Draft(Struct, frozen=True):
    """Holds what was worked out for one draft. Each step takes from it only what is still true of the next."""

    labels: Labels | None = None
    scans: dict[str, list[Scanned]] = {}
    """The citations that were found with those labels, by the blanked text of their paragraph."""
    resolution: Resolution | None = None
    contexts: Contexts | None = None


_LAST_DRAFTS: WeakKeyDictionary[Memory, _Draft] = WeakKeyDictionary()
"""The draft that was last read with each memory. It is let go with the memory."""


def parse(brief: Brief, labels: Labels, memory: Memory | None = None) -> Pack:
    """Returns a pack that has everything but its sources. Raises `UnreadableError` for an endless quotation."""
    paragraphs = brief.paragraphs
    in_marks = marked(paragraphs)
    texts = blanked(paragraphs, in_marks.quoted)
    labels = with_defined(labels, [paragraph.text for paragraph in paragraphs])
    memory = memory or Memory()
    last = _LAST_DRAFTS.get(memory, _Draft())
    known = last.scans if labels is last.labels else {}
    scanned = [known[text] if text in known else scan_once(text, labels, memory) for text in texts]
    set_off = blocks(paragraphs, scanned, in_marks.quoted)
    edges = [edge for block in set_off for edge in block.place]

    def outside_blocks(point: tuple[int, int]) -> bool:
        return bisect_right(edges, point) % 2 == 0

    found = [PlacedScan(at, c) for at, each in enumerate(scanned) for c in each if outside_blocks((at, c.start))]
    citations, resolution = resolve(paragraphs, found, last.resolution)
    prose = Prose(paragraphs, texts, citations)
    titled = {each.paragraph for each in found if each.scanned.title}
    inline = [
        each
        for each in in_marks.quoted
        if outside_blocks(each.place.start) and not (each.place.start.paragraph in titled and _is_title(prose, each))
    ]
    quoted = sorted([*set_off, *inline], key=lambda each: reading_order(paragraphs, each.place.start))
    contexts = Contexts(prose, quoted, last.contexts)
    attributions = attribute(contexts)
    _LAST_DRAFTS[memory] = _Draft(labels, dict(zip(texts, scanned, strict=True)), resolution, contexts)
    return Pack(
        brief=brief,
        quotations=tuple(
            _quotation(f"q{number}", *each)
            for number, each in enumerate(zip(contexts.quotations, attributions, strict=True), 1)
        ),
        citations=tuple(citation for _, citation in citations),
        unclosed=tuple(mark for mark in in_marks.unclosed if outside_blocks(mark.place.start)),
    )


def _is_title(prose: Prose, quoted: Quoted) -> bool:
    """Tells whether the marks hold the title of a work, as part of its citation."""
    titles = (cited.scanned.title for cited in prose.holders(quoted.place.start))
    return any(title and title.start <= quoted.place.start.offset < title.end for title in titles)


def _quotation(name: str, each: InContext, attribution: Attribution) -> Quotation:
    """Returns a quotation as the pack keeps it."""
    tie, block = attribution.tie if attribution.cited else None, each.quoted.block
    return Quotation(
        name,
        each.words,
        each.quoted.place,
        each.emphasis,
        each.before,
        each.after,
        block=block,
        term=not block and is_term(Phrase(each.words, each.before, each.after, tie)),
        citation=attribution.cited.citation.id if attribution.cited else None,
        tie=tie or Tie.DIRECT,
        alternatives=attribution.alternatives,
        rule=attribution.rule,
    )
