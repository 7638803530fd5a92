"""Follows every link from a PDF brief in its binder, and reads the page that it lands on.

    python -m benchmarks.binder BRIEF.pdf SOURCES

The links and the pages' text are read from the finished PDF. A link is right when the page belongs to the citation's
source and prints the first number of its pin.
"""

import io
import re
import sys

import pypdf

import quoteproof
from engine.model.pack import Citation
from parsers.brief.printed.annotations import on_page
from quoteproof.output.binder import assembly
from quoteproof.reading.pdf_brief import printed_brief


def followed(binder: pypdf.PdfReader, sheet: int, point: tuple[float, float]) -> int | None:
    """Returns the page that a click leads to, from 0."""
    for link in reversed([each.get_object() for each in binder.pages[sheet - 1].annotations or ()]):
        left, bottom, right, top = map(float, link["/Rect"])
        if left <= point[0] <= right and bottom <= point[1] <= top:
            return binder.get_page_number(link["/Dest"][0].get_object())
    return None


def prints_pin(text: str, citation: Citation) -> bool:
    wanted = [pin.ranges[0][0].partition(":")[0] if pin.ranges else pin.notes[0] for pin in citation.pins]
    runs = [range(int(low), int(high) + 1) for low, high in re.findall(r" at (\d+)–(\d+)", text)]
    return any(
        re.search(rf"(?<!\d){re.escape(page)}(?!\d)", text) or any(page.isdigit() and int(page) in run for run in runs)
        for page in wanted
    )


def main(brief: str, sources: str) -> None:
    check = quoteproof.check(brief, sources, write=False)
    made = assembly.make(check)
    binder, printed = pypdf.PdfReader(io.BytesIO(made.data)), printed_brief(check.matter.brief.read_bytes())
    tabs = [(binder.get_destination_page_number(item), item.title) for item in binder.outline if isinstance(item, dict)]
    titles = {}
    counts = dict.fromkeys(("right", "wrong", "to the quoted words", "no link: page not in the file"), 0)
    for citation in (each for each in check.pack.citations if each.source):
        sheet, line = next(printed.lines(citation.place))
        middle = on_page(binder.pages[sheet - 1], line.left + 2, (line.top + line.bottom) / 2)
        if citation.id not in made.links:
            counts["no link: page not in the file"] += 1
            continue
        page = followed(binder, sheet, middle)
        tab = max((first, title) for first, title in tabs if first <= (page or 0))
        own_tab = titles.setdefault(citation.source, tab) == tab and page == made.links[citation.id] - 1
        if own_tab and (prints_pin(binder.pages[page].extract_text(), citation) if citation.pins else page == tab[0]):
            counts["right"] += 1
        elif own_tab and any(q.citation == citation.id and q.pin == "unchecked" for q in check.results.quotations):
            counts["to the quoted words"] += 1
        else:
            counts["wrong"] += 1
            print(f"wrong: {citation.text[:90]} -> page {page and page + 1}, {tab[1][:50]}")
    print(counts)


if __name__ == "__main__":
    main(*sys.argv[1:])
