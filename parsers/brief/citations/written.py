"""Puts a brief's citations in reading order, each as it is written and apart from where it stands."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.model.identity import Kind
from engine.model.pack import Citation, Form, Paragraph, Place, Point, Story
from engine.text.case_names import is_caption
from parsers.authorities import works
from parsers.brief.citations.parentheticals import alias_in, names_a_judge
from parsers.brief.citations.scan import Scanned, plain

_NOWHERE = Place(Point(0, 0), Point(0, 0))


class PlacedScan(Struct, frozen=True):
    """This is a citation in one paragraph. Paragraphs with the same text share a scan, so its place tells it apart."""

    paragraph: int
    scanned: Scanned

    @property
    def place(self) -> Place:
        return Place(Point(self.paragraph, self.scanned.start), Point(self.paragraph, self.scanned.end))


class Written(Struct, frozen=True):
    """Holds a citation and its setting. It has no offsets, so an edit of the words around it leaves it the same."""

    citation: Citation
    """It is abridged until `in_full` restores it, since quoted words often stand in a parenthetical.

    It has no place, and only the parentheticals that bear on other citations. Unless it is to the record, its text
    stops at the first parenthesis.
    """
    paragraph: str
    """The id of the first citation in its paragraph."""
    note: str
    in_body: bool
    in_index: bool
    textual: bool
    tentative: bool
    division: str


def reading_order(paragraphs: Sequence[Paragraph], point: tuple[int, int]) -> tuple[int, ...]:
    """Returns a sort key that puts a note's text where its mark stands."""
    mark = paragraphs[point[0]].mark
    return (*reading_order(paragraphs, mark)[:-1], 0, *point, 1) if mark else (*point, 1)


def in_order(paragraphs: Sequence[Paragraph], found: Sequence[PlacedScan]) -> list[tuple[PlacedScan, Written]]:
    """Returns the citations, numbered in reading order."""
    kept = (each for each in found if not _is_furniture(paragraphs, each))
    ordered = sorted(kept, key=lambda each: reading_order(paragraphs, (each.paragraph, each.scanned.start)))
    ids = {(each.paragraph, each.scanned.start, each.scanned.end): f"c{n}" for n, each in enumerate(ordered, 1)}
    firsts: dict[int, str] = {}

    def written(each: PlacedScan) -> Written:
        paragraph, scanned = paragraphs[each.paragraph], each.scanned
        citation = _citation(paragraph, each, ids)
        return Written(
            citation,
            firsts.setdefault(each.paragraph, citation.id),
            paragraph.note,
            paragraph.story is Story.BODY,
            paragraph.index,
            scanned.textual,
            scanned.tentative,
            scanned.division,
        )

    return [(each, written(each)) for each in ordered]


def in_full(text: str, found: PlacedScan, written: Written, resolved: Citation) -> Citation:
    """Returns a resolved citation with its place, and with all of its words from its paragraph's text."""
    scanned = found.scanned
    own = [text[start:end] for start, end in scanned.parentheticals]
    inherited = resolved.parentheticals[len(written.citation.parentheticals) :]
    return replace(
        resolved, text=text[scanned.start : scanned.end], place=found.place, parentheticals=(*own, *inherited)
    )


def _is_furniture(paragraphs: Sequence[Paragraph], found: PlacedScan) -> bool:
    """Returns whether a reference of no known kind is only a heading, an address or a line of a table."""
    paragraph, scanned = paragraphs[found.paragraph], found.scanned
    if scanned.stated.kind is not Kind.OTHER or scanned.form is not Form.SHORT:
        return False
    follows_a_block = (
        found.paragraph > 0 and paragraphs[found.paragraph - 1].block and paragraph.text.rstrip()[-1] in ".)"
    )
    heading = paragraph.heading and not paragraph.text.startswith("(")
    return heading or paragraph.index or (scanned.tentative and not (paragraph.note or follows_a_block))


def _citation(paragraph: Paragraph, found: PlacedScan, ids: dict[tuple[int, int, int], str]) -> Citation:
    scanned, text = found.scanned, paragraph.text
    stated, form = scanned.stated, scanned.form
    # A database's number, or a court's own, has no "at" form: `Kirk Kara, 2020 WL 5991503, at *5` is short.
    numbered = stated.kind is Kind.CASE and stated.cites and len(stated.cites[0].volume) == 4
    if numbered and scanned.pins and not (is_caption(stated.name) or stated.year or stated.docket):
        form = Form.SHORT
    if scanned.title and stated.work:  # the scanner saw whatever is in quotation marks blanked
        title = " ".join(text[scanned.title.start : scanned.title.end].split()).strip(" ,")
        work = replace(stated.work, title=re.sub(r'^[“"]([^“”"]*?)[,.]?[”"]$', r"\1", title))
        stated = replace(stated, name=works.name_of(work), work=work)
    elif "qq" in stated.name and (at := plain(text).find(stated.name[:2], scanned.start, scanned.end)) >= 0:
        stated = replace(stated, name=plain(text)[at : at + len(stated.name)])
    whole, parentheticals = text[scanned.start : scanned.end], [text[a:b] for a, b in scanned.parentheticals]
    return Citation(
        id=ids[found.paragraph, scanned.start, scanned.end],
        text=whole if stated.filing else whole.partition("(")[0],
        place=_NOWHERE,
        form=form,
        stated=stated,
        authority=stated if form is Form.FULL else None,
        pins=tuple(scanned.pins),
        signal=scanned.signal,
        parentheticals=tuple([each for each in parentheticals if alias_in(each) or names_a_judge(each)]),
        within=ids.get((found.paragraph, scanned.within.start, scanned.within.end)) if scanned.within else None,
        partial=scanned.partial,
        supra_note=scanned.supra_note,
    )
