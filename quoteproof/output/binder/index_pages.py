"""Sets the binder's index, with the list of what is missing."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field

import pypdf

from quoteproof.output.binder.sheets import Area
from quoteproof.output.binder.typesetting import MARGIN, WIDTH, SetWord, Typesetter


@dataclass(slots=True)
class IndexEntry:
    """A tab as the index and the bookmarks list it. Pages count from the first page of the first tab."""

    title: str
    page: int
    places: dict[str, int] = field(default_factory=dict)
    """The page of each cited place, by its label."""
    remarks: list[str] = field(default_factory=list)


@dataclass(slots=True)
class IndexPages:
    pages: list[pypdf.PageObject]
    links: list[tuple[int, Area, int]]
    """The index's page, the area on it, and the tabs' page that it leads to."""


def set_index(brief: str, entries: Sequence[IndexEntry], missing: Sequence[str], before: int) -> IndexPages:
    """`before` pages stand ahead of the index. Its own length moves the numbers in it, so it is set twice."""
    draft = _set(brief, entries, missing, before)
    return _set(brief, entries, missing, before + len(draft.pages))


def _set(brief: str, entries: Sequence[IndexEntry], missing: Sequence[str], first: int) -> IndexPages:
    setter, links = Typesetter(f"Authorities cited in {brief}"), []

    def link(words: Sequence[SetWord], page: int) -> None:
        for on in dict.fromkeys(word.page for word in words):
            here = [word for word in words if word.page == on]
            links.append((on, Area(here[0].left, here[0].top, WIDTH - MARGIN, here[-1].bottom), page))

    setter.paragraph("Index", font="Times-Bold", size=16)
    setter.paragraph("Quoted words are highlighted in yellow, and other cited passages in blue.", size=9)
    for number, entry in enumerate(entries, 1):
        setter.space(7)
        title = f"{number}.  {entry.title}"
        link(setter.paragraph(title, font="Times-Bold", aside=str(first + entry.page + 1)), entry.page)
        for label, page in entry.places.items():
            link(setter.paragraph(label, size=10, indent=22, aside=str(first + page + 1)), page)
        for remark in entry.remarks:
            setter.paragraph(remark, font="Times-Italic", size=9.5, indent=22)
    if missing:
        setter.space(20)
        setter.paragraph("Cited, and not in this binder", font="Times-Bold", size=14)
        for authority in missing:
            setter.space(3)
            setter.paragraph(authority, size=10)
    return IndexPages(list(pypdf.PdfReader(io.BytesIO(setter.finished())).pages), links)
