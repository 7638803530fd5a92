"""Binds the brief, the index and the tabs into one PDF."""

import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import pypdf
from pypdf.annotations import Highlight, Link
from pypdf.generic import ArrayObject, Fit, FloatObject, NameObject, NumberObject

from engine.comments import comments
from engine.model.pack import Pack
from engine.model.results import Results
from parsers.brief.printed.annotations import on_page
from parsers.errors import QuoteproofError, UnreadableError
from parsers.formats.pdf import is_pdf
from quoteproof import files
from quoteproof.matter import binding, briefs
from quoteproof.output.binder import contents
from quoteproof.output.binder.contents import Tab
from quoteproof.output.binder.index_pages import IndexEntry, set_index
from quoteproof.output.binder.sheets import PDF_FAULTS, Area, TabPage, page_holding, pages_of
from quoteproof.output.check import Check
from quoteproof.output.marks import Emphasis
from quoteproof.progress import Progress, Reporter, silent
from quoteproof.reading.own_files import BINDER
from quoteproof.reading.pdf_brief import printed_brief
from quoteproof.reading.shelf import source_bytes

_COLOURS = {Emphasis.QUOTED: "fff176", contents.PINNED: "cfe6ff"}
_NOT_COPIED = ("/Annots", "/AA", "/B", "/PieceInfo", "/Metadata")
"""A file may carry a lawyer's own notes, or scripts, and the binder may go to a judge."""


@dataclass(frozen=True, slots=True)
class Binder:
    data: bytes
    pages: int
    sources: int
    links: dict[str, int]
    """For each citation that has one, the binder's page that it leads to, from 1."""
    missing: tuple[str, ...]


def make(check: Check, *, whole: bool = False, verdicts: bool = False, progress: Reporter = silent) -> Binder:
    """Returns the binder of a check. Only `verdicts` lets in our findings and reviewers' notes.

    Raises `QuoteproofError` if the brief or a source is no longer the file that was checked.
    """
    tabs = contents.tabs(check.pack, check.results)
    pages: list[TabPage] = []
    entries, targets = [], {}
    for done, tab in enumerate(tabs):
        progress(Progress("Gathering cited pages", done, len(tabs)))
        own = pages_of(tab, _as_checked(check, tab), whole=whole)
        entry = IndexEntry(tab.title, len(pages))
        if unshown := "; ".join(dict.fromkeys(tab.unshown)):
            entry.remarks.append(f"Also cited at {unshown}, which this copy does not show.")
        for citation, (offset, label) in sorted(tab.destinations.items(), key=lambda item: item[1].offset):
            targets[citation] = entry.page + page_holding(own, offset)
            if label:
                entry.places.setdefault(label, targets[citation])
        if verdicts:
            entry.remarks += _verdicts(check.results, tab)
        entries.append(entry)
        pages += own
    missing = _missing(check.pack, tabs)
    writer = pypdf.PdfWriter()
    try:
        brief = _add_brief(writer, check)
        first = _add_index(writer, check.results.brief, entries, missing, pages)
        if brief:
            _link_citations(writer, brief, check.pack, {name: first + page for name, page in targets.items()})
        writer.metadata = {"/Producer": BINDER, "/Title": f"Authorities cited in {check.results.brief}"}
        writer.page_mode = "/UseOutlines"
        buffer = io.BytesIO()
        writer.write(buffer)
    except PDF_FAULTS as error:
        raise QuoteproofError("One of the PDFs is too damaged to bind; print it to a new PDF and use that.") from error
    links = {name: first + page + 1 for name, page in targets.items()}
    return Binder(buffer.getvalue(), len(writer.pages), len(tabs), links, missing)


def _as_checked(check: Check, tab: Tab) -> bytes:
    with briefs.naming(check.matter.sources / tab.source.path):
        data = source_bytes(check.matter.sources, tab.source.path)
        if hashlib.sha256(data).hexdigest() != tab.source.sha256:
            raise UnreadableError("it has changed since this check; check the brief again.")
    return data


def _verdicts(results: Results, tab: Tab) -> list[str]:
    own = {*tab.destinations, *(q.id for q in results.quotations if q.source == tab.source.path)}
    return [comment.text.replace("\n", " ") for comment in comments(results) if comment.subject in own]


def _missing(pack: Pack, tabs: Sequence[Tab]) -> tuple[str, ...]:
    bound = {tab.source.id for tab in tabs}
    absent = (group[0] for group in binding.by_authority(pack) if not any(c.source in bound for c in group))
    return tuple(sorted({str(citation.authority) or citation.text for citation in absent}, key=str.casefold))


def _add_brief(writer: pypdf.PdfWriter, check: Check) -> bytes | None:
    """Adds a brief that is a PDF, and returns its bytes."""
    with briefs.naming(check.matter.brief):
        data = files.read(check.matter.brief)
        if not is_pdf(data):
            return None
        if hashlib.sha256(data).hexdigest() != check.results.brief_sha256:
            raise UnreadableError("it has changed since this check; check it again.")
    for page in pypdf.PdfReader(io.BytesIO(data)).pages:
        writer.add_page(page, _NOT_COPIED)
    writer.add_outline_item(title=check.results.brief, page_number=0)
    return data


def _add_index(
    writer: pypdf.PdfWriter, brief: str, entries: Sequence[IndexEntry], missing: Sequence[str], pages: Sequence[TabPage]
) -> int:
    """Adds the index and then the tabs that it lists, and returns the index of their first page."""
    start = len(writer.pages)
    index = set_index(brief, entries, missing, start)
    for page in index.pages:
        writer.add_page(page)
    first = len(writer.pages)
    for each in pages:
        added = writer.add_page(each.page, _NOT_COPIED)
        for kind, run in groupby(each.highlights, lambda pair: pair[0]):
            writer.add_annotation(added, _highlight(added, [area for _, area in run], _COLOURS[kind]))
    writer.add_outline_item(title="Index", page_number=start)
    for on, area, target in index.links:
        _link(writer, start + on, area, first + target)
    for number, entry in enumerate(entries, 1):
        parent = writer.add_outline_item(
            title=f"{number}. {entry.title}", page_number=first + entry.page, is_open=False
        )
        for label, page_number in entry.places.items():
            writer.add_outline_item(title=label, page_number=first + page_number, parent=parent)
    return first


def _link_citations(writer: pypdf.PdfWriter, data: bytes, pack: Pack, targets: dict[str, int]) -> None:
    printed = printed_brief(data)
    # A viewer follows the link that was added last, so one inside another's parenthetical comes after it.
    for citation in sorted(pack.citations, key=lambda citation: citation.within is not None):
        for sheet, line in printed.lines(citation.place) if citation.id in targets else ():
            _link(writer, sheet - 1, Area(line.left, line.top, line.right, line.bottom), targets[citation.id], True)


def _corners(page: pypdf.PageObject, areas: Sequence[Area]) -> list[tuple[float, float]]:
    return [on_page(page, x, y) for area in areas for y in (area.top, area.bottom) for x in (area.left, area.right)]


def _around(corners: Sequence[tuple[float, float]]) -> tuple[float, float, float, float]:
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _highlight(page: pypdf.PageObject, areas: Sequence[Area], colour: str) -> Highlight:
    corners = _corners(page, areas)
    points = ArrayObject(FloatObject(value) for corner in corners for value in corner)
    return Highlight(rect=_around(corners), quad_points=points, highlight_color=colour, printing=True)


def _link(writer: pypdf.PdfWriter, on: int, area: Area, target: int, underlined: bool = False) -> None:
    rect = _around(_corners(writer.pages[on], [area]))
    link = writer.add_annotation(on, Link(rect=rect, target_page_index=target, fit=Fit.fit()))
    # pypdf writes the page's number, which only a link to another file may use.
    link[NameObject("/Dest")] = ArrayObject([writer.pages[target].indirect_reference, NameObject("/Fit")])
    if underlined:
        style = {NameObject("/S"): NameObject("/U"), NameObject("/W"): NumberObject(1)}
        link[NameObject("/BS")] = pypdf.generic.DictionaryObject(style)
        link[NameObject("/C")] = ArrayObject(map(FloatObject, (0.2, 0.4, 0.9)))
