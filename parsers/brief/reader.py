"""From a brief's paragraphs to its quotations and citations, each quotation tied to its citation."""

import re
from collections.abc import Sequence
from functools import lru_cache

from engine.model.pack import Brief, Pack, Paragraph, Place, Point, Quotation, Tie
from engine.model.values import Span
from parsers import limits
from parsers.authorities.labels import Labels
from parsers.brief import quotations
from parsers.brief.attribution import Attributor
from parsers.brief.citations.resolve import PlacedScan, reading_order, resolve
from parsers.brief.citations.scan import Scanned, plain, scan
from parsers.errors import UnreadableError

_DEFINING = re.compile(
    r"(?:\((?:[\w ,]{0,40}\b(?:the|an?|each|collectively|together|hereinafter|hereafter|herein|or),? )?"
    r"|[”\"],? (?:or|and) (?:the )?)$"
)
_DISTANCING = re.compile(
    r"\b(?:so-called|referred to (?:\w+ )?as|known as|hereinafter|dubbed|styled|entitled|titled),? (?:the |an? )?$"
)
_TERM_WORDS = 7
_BLOCK_WORDS = 40
"""A set-off passage this long is a quotation even if nothing announces or cites it."""


def parse(brief: Brief, labels: Labels) -> Pack:
    """A pack that has everything but its sources."""
    paragraphs = brief.paragraphs
    marked = quotations.marked(paragraphs)
    blanked = _blanked(paragraphs, marked.places)
    scanned = [_scan(text, labels) for text in blanked]
    blocks = [
        block
        for place in quotations.blocks(paragraphs)
        if not _in_marks(paragraphs, place, marked.places) and (block := _block(paragraphs, scanned, place))
    ]

    def outside_blocks(point: Point) -> bool:
        return not any(block.start <= point < block.end for block in blocks)

    found = [PlacedScan(at, c) for at, each in enumerate(scanned) for c in each if outside_blocks(Point(at, c.start))]
    citations = resolve(paragraphs, found)
    attributor = Attributor(paragraphs, blanked, citations)
    places = [*blocks, *(place for place in marked.places if outside_blocks(place.start))]
    places.sort(key=lambda place: reading_order(paragraphs, place.start))
    return Pack(
        brief=brief,
        quotations=tuple(
            _quotation(f"q{number}", paragraphs, attributor, place, block=place in blocks)
            for number, place in enumerate(places, 1)
        ),
        citations=tuple(citation for _, citation in citations),
        unclosed=tuple(mark for mark in marked.unclosed if outside_blocks(mark.place.start)),
    )


@lru_cache(maxsize=1 << 13)
def _scan(text: str, labels: Labels) -> list[Scanned]:
    """Kept, since checking an edited brief changes few paragraphs."""
    return scan(text, labels)


def _blanked(paragraphs: Sequence[Paragraph], places: Sequence[Place]) -> list[str]:
    """Each paragraph with its quotations reduced to a first letter and closing punctuation.

    A citation inside a quotation is the source's and not the brief's, and a stop inside one ends no sentence.
    """
    texts = [plain(paragraph.text) for paragraph in paragraphs]
    for (first, start), (last, end) in places:
        for at in range(first, last + 1):
            text = texts[at]
            left, right = start if at == first else 0, end if at == last else len(text)
            inside = text[left:right]
            kept = len(inside) - len(inside.rstrip(".,;:?!’'” "))
            if len(inside) > kept:
                initial = "Q" if inside.lstrip("[‘' ")[:1].isupper() else "q"
                texts[at] = text[:left] + initial + "q" * (len(inside) - kept - 1) + text[right - kept :]
    return texts


def _in_marks(paragraphs: Sequence[Paragraph], block: Place, places: Sequence[Place]) -> bool:
    """Whether a set-off passage has quotation marks of its own around nearly all of it."""
    whole = len(quotations.text_of(paragraphs, block))
    opening = Point(block.start.paragraph, block.start.offset + 1)
    return any(place.start == opening and len(quotations.text_of(paragraphs, place)) > whole / 2 for place in places)


def _block(paragraphs: Sequence[Paragraph], scanned: Sequence[list[Scanned]], place: Place) -> Place | None:
    """The quoted part of a set-off passage, without a citation at its end. None if it is no quotation."""
    last = place.end.paragraph
    below = quotations.neighbour(paragraphs, last, 1)
    cited = below is not None and any(c.lead <= 1 and not c.textual for c in scanned[below][:1])
    if not cited:
        text, end = paragraphs[last].text, place.end.offset
        for citation in reversed([c for c in scanned[last] if c.within is None]):
            if citation.textual or re.search(r"\w", text[citation.end : end]):
                break
            end, cited = len(text[: citation.lead].rstrip(" (\u00a0\t\n")), True
            if not text[:end].endswith(";"):
                break
        above = quotations.neighbour(paragraphs, last, -1)
        if end == 0 and (above is None or above < place.start.paragraph):
            return None
        finish = Point(last, end) if end or above is None else Point(above, len(paragraphs[above].text.rstrip()))
        place = Place(place.start, finish)
    above = quotations.neighbour(paragraphs, place.start.paragraph, -1)
    announced = above is not None and paragraphs[above].text.rstrip().endswith(":")
    words = len(quotations.text_of(paragraphs, place).split())
    return place if words and (cited or announced or words >= _BLOCK_WORDS) else None


def _quotation(
    name: str, paragraphs: Sequence[Paragraph], attributor: Attributor, place: Place, *, block: bool
) -> Quotation:
    text = quotations.text_of(paragraphs, place)
    if len(text.split()) > limits.QUOTATION_WORDS:
        raise UnreadableError(
            f"the quotation that begins “{text[:40]}” is over the limit of {limits.QUOTATION_WORDS:,} words; "
            "check its quotation marks or its indentation."
        )
    (first, start), (last, end) = place
    if block:
        tied, after = attributor.block(place), ""
        above = quotations.neighbour(paragraphs, first, -1)
        lead = "" if above is None else paragraphs[above].text.rstrip()
        before = lead[attributor.sentence(Point(above, len(lead) - 1)).start :] if above is not None else ""
    else:
        tied = attributor.inline(place)
        holder = attributor.holder(place.start)
        opening = holder.scanned.start if holder else attributor.sentence(place.start).start
        before = paragraphs[first].text[min(opening, start - 1) : start - 1]
        after = paragraphs[last].text[end + 1 : attributor.sentence(Point(last, end - 1)).end].rstrip()
    term = not block and _is_term(text, before, after, cited=tied.citation is not None and tied.tie is Tie.DIRECT)
    emphasis = _emphasis(paragraphs, place)
    return Quotation(
        name, text, place, emphasis, before, after, block, term, tied.citation, tied.tie, tied.alternatives
    )


def _is_term(text: str, before: str, after: str, *, cited: bool) -> bool:
    words = text.split()
    if not words or len(words) > _TERM_WORDS:
        return False
    if _DISTANCING.search(before[-60:]):
        return not cited
    named = all(not word.islower() or len(word) <= 3 for word in words) and not words[0].islower()
    enclosed = _DEFINING.search(before[-60:]) and re.match(r"\)|,? (?:or|and) ", after) and "(" in before[-80:]
    return bool(enclosed and (named or not cited))


def _emphasis(paragraphs: Sequence[Paragraph], place: Place) -> tuple[Span, ...]:
    spans: list[Span] = []
    shift = -place.start.offset
    for at in range(place.start.paragraph, place.end.paragraph + 1):
        text = paragraphs[at].text
        left = place.start.offset if at == place.start.paragraph else 0
        right = place.end.offset if at == place.end.paragraph else len(text)
        clipped = [(max(start, left), min(end, right)) for start, end in paragraphs[at].emphasis]
        spans += [Span(start + shift, end + shift) for start, end in clipped if text[start:end].strip()]
        shift += len(text) + 1
    return tuple(spans)
