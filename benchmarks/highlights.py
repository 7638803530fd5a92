"""Counts the located quotations that get a highlight on every sheet that they stand on.

    python benchmarks/highlights.py BRIEF.docx...

Each brief's sources are in or under its folder. Nothing is written there. A highlight is called whole when the
letters that stand inside its boxes are at least 95% alike to those of the passage.
"""

import sys
from collections import Counter
from pathlib import Path

from rapidfuzz import fuzz

import quoteproof
from engine.text.words import skeleton
from quoteproof.output import marks, pages

WHOLE = 95


def covered(page: pages.PicturedPage) -> str:
    return "".join(
        glyph.char
        for box in page.boxes
        for glyph in page.picture.glyphs
        if box.left <= (glyph.left + glyph.right) / 2 <= box.left + box.width
        and box.top <= (glyph.top + glyph.bottom) / 2 <= box.top + box.height
    )


def outcome(spot: pages.Spot, shown: pages.ShownPages) -> str:
    if not shown.pages or not all(page.boxes for page in shown.pages):
        return "missing"
    if not all(page.picture.glyphs for page in shown.pages):
        return "estimated from OCR"
    start, end = spot.marks[0].span
    stretches = [each.span for each in spot.index.stretches(spot.marks[0].span) if each.sheet in spot.sheets]
    wanted = "".join(marks.letters(spot.index.text, max(a, start), min(b, end))[0] for a, b in stretches)
    found = "".join(map(covered, shown.pages))
    return "whole" if fuzz.ratio(skeleton(wanted), skeleton(found)) >= WHOLE else "partial"


def main(briefs: list[Path]) -> None:
    total: Counter[str] = Counter()
    for brief in briefs:
        checked, page_pictures = quoteproof.check(brief, write=False), pages.PagePictures()
        for quotation in sorted(checked.results.quotations, key=lambda each: (each.source or "", each.sheets)):
            spot = pages.spot(checked.pack, checked.results, quotation.id)
            if spot and spot.marks and spot.sheets:
                found = outcome(spot, page_pictures.show(checked.matter.sources, spot))
                total[found] += 1
                if found in ("missing", "partial"):
                    print(f"{found}: {quotation.source}, sheets {quotation.sheets}: {quotation.text[:60]}")
    print(f"{total.total()} located quotations: " + ", ".join(f"{n} {name}" for name, n in total.most_common()))


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or sys.exit(__doc__))
