"""Builds a source from its rows: one text, with the labels, part and note of every stretch of it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.model.identity import Kind
from engine.model.source import Furniture, Mark, MarkKind, Reading, Source
from parsers.document import Page, Row
from parsers.sources import extent, faults, history, notes, paginations, parts, profiles, stretches
from parsers.sources.identity import Heading, identify
from parsers.sources.joined import JoinedRows
from parsers.sources.profiles import Profile


def compose(
    rows: Sequence[Row],
    pages: Sequence[Page],
    *,
    ocr: bool = False,
    known: Heading | None = None,
    scanned: bool = False,
) -> Source:
    """Returns the source, with its id, path and digest left blank.

    `pages` are those whose heads speak for it. What is `known` of it is taken in place of what it says of itself.
    `ocr` says that our OCR read it, and `scanned` that someone else's did.
    """
    shown = list(dict.fromkeys(row.page for row in rows))
    profile = profiles.recognise(rows, shown)
    rows = _without_watermarks(rows, profile)
    heading = known or identify([row for row in rows if row.note is None], pages)
    identity = heading.identity
    if identity.kind is not Kind.RECORD:
        notes.mark(rows, profile)
    paginations.number_the_opening(identity, shown)
    text = JoinedRows(rows)
    reporter = paginations.bound_reporter(heading, shown, profile)
    printed = reporter.pagination if reporter else None
    marked, excerpt = parts.Parts(), extent.lacks_its_beginning(text.body, identity, printed)
    if identity.kind is Kind.CASE or any(row.container for row in rows):
        marked = parts.mark(text.body, profile, excerpt=excerpt)
    parts.mark_notices(text.body, profile)
    found = paginations.find(text, heading, reporter, marked, profile)
    followed = bool(pages) and shown[-1] not in pages and len(shown) > 1
    note_marks = (Mark(span, MarkKind.NOTE_MARK) for span, _ in text.marked)
    note_labels = (Mark(span, MarkKind.LABEL) for span in text.note_labels())
    source = Source(
        id="",
        path="",
        sha256="",
        identity=replace(identity, cites=tuple(found.cites)),
        reading=Reading.OCR if ocr else Reading.TEXT_LAYER,
        text=text.text,
        stretches=stretches.cut(text, found),
        marks=_disjoint([*note_marks, *found.marks, *note_labels]),
        furniture=tuple(Furniture(page.sheet, each) for page in shown for each in (*page.furniture, *page.aside)),
        italics=None if scanned or any(page.scanned for page in shown) else text.italics() or None,
        doubts=text.doubts(),
        opinions=marked.opinions,
        suspects=text.suspects(),
        whole=extent.whole(text.body, identity, marked, profile, excerpt=excerpt, followed=followed),
        profile=profile.name,
    )
    pictured = 2 * sum(page.scanned for page in shown) > len(shown)
    return history.noted(faults.examined(source, scanned=scanned or ocr or pictured))


def _without_watermarks(rows: Sequence[Row], profile: Profile) -> Sequence[Row]:
    """Returns the rows that are text, and sets a publisher's watermark aside on its page."""
    watermark = profiles.compiled(profile.watermark)
    kept = []
    for row in rows:
        if watermark.fullmatch(row.text):
            row.page.aside.append(row.text)
        else:
            kept.append(row)
    return kept or rows


def _disjoint(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """Returns the marks in order, without any that begins inside another."""
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: (mark.span.start, -mark.span.end)):
        if not kept or mark.span.start >= kept[-1].span.end:
            kept.append(mark)
    return tuple(kept)
