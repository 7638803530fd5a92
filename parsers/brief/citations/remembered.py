"""Scans each paragraph once for all the drafts of a brief, whatever becomes of the words within its quotations."""

import re
from bisect import bisect_right
from itertools import accumulate

from msgspec.structs import replace

from engine.model.memory import Memory
from engine.model.values import Span
from parsers.authorities.labels import Labels
from parsers.brief.citations.scan import Scanned, scan

_BLANK = "q" * 32
"""A blanked quotation is cut to this. It is still too long to be a label, which is all that its length tells."""
_LONG_BLANK = re.compile(f"{_BLANK}(q+)")


def scan_once(text: str, labels: Labels, memory: Memory) -> list[Scanned]:
    """Returns the citations in a paragraph whose quotations have been blanked, as `scan` does."""
    short = _LONG_BLANK.sub(_BLANK, text)
    found = _recalled(short, labels, memory)
    if any(_BLANK in each.stated.name for each in found):  # a title in quotation marks is needed at its full length
        return _recalled(text, labels, memory)
    cuts = [Span(*blank.span(1)) for blank in _LONG_BLANK.finditer(text)]
    lost = [0, *accumulate(end - start for start, end in cuts)]
    edges = [cut.start - before for cut, before in zip(cuts, lost, strict=False)]

    def restored(offset: int) -> int:
        return offset + lost[bisect_right(edges, offset)]

    def placed(each: Scanned) -> Scanned:
        return replace(
            each,
            start=restored(each.start),
            end=restored(each.end),
            lead=restored(each.lead),
            parentheticals=[Span(*map(restored, span)) for span in each.parentheticals],
            title=each.title and Span(*map(restored, each.title)),
            within=each.within and placed(each.within),
        )

    return list(map(placed, found)) if cuts else found


def _recalled(text: str, labels: Labels, memory: Memory) -> list[Scanned]:
    question = labels.digest + text.encode(errors="surrogatepass")
    return memory.recall(question, list[Scanned], lambda: scan(text, labels))
