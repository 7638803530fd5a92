"""Finds every way in which a source's text can be cited: by printed page, star page, section or paragraph."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.model.identity import LONGEST_CASE, Identity, Kind, ReporterCite
from engine.model.source import PAGE, Mark, MarkKind, starred
from engine.model.values import Span
from engine.text import page_runs
from parsers.document import Page, PageBreak
from parsers.sources import paragraphs, stars
from parsers.sources.identity import Heading
from parsers.sources.joined import JoinedRows
from parsers.sources.parts import Parts
from parsers.sources.profiles import Profile, compiled
from parsers.sources.turns import Turn, between

_HEADNOTE_KEY = re.compile(r"\[(?:(?<=^\[)|(?<=\] \[))\d{1,2}(?:[,–-] ?\d{1,2})*\](?= [A-Z\[“‘\"*])", re.M)
_SLIP = re.compile(r"U\. ?S\. _|Slip Op")
_UNNUMBERED = 3
"""Pages at an article's beginning whose numbers may be unprinted, or lost in a scan."""


class Paginations(Struct):
    """Holds a source's labels, and the characters in its text that give them."""

    cites: list[ReporterCite]
    """The source's citations, with any that its pages and marks add."""
    printed: tuple[str, ...] = ()
    """The paginations that the pages' own numbers belong to."""
    turns: list[Turn] = []
    marks: list[Mark] = []
    in_notes: list[tuple[PageBreak, list[str]]] = []
    """Each page mark in a note, with the paginations that it may be of."""


def number_the_opening(identity: Identity, pages: Sequence[Page]) -> None:
    """Numbers an article's first pages, where they show none and just fill the gap from its own citation's page."""
    at = next((at for at, page in enumerate(pages) if page.number), 0)
    firsts = [int(cite.page) for cite in identity.cites if cite.page.isdecimal()]
    lacking = (pages[at].number or 0) - firsts[0] if at and firsts and identity.kind is Kind.SECONDARY else 0
    if 0 < lacking <= min(at, _UNNUMBERED):
        for number, page in enumerate(pages[at - lacking : at], firsts[0]):
            page.number, page.label = number, str(number)


def bound_reporter(heading: Heading, pages: Sequence[Page], profile: Profile) -> ReporterCite | None:
    """Returns the reporter or journal whose pages these are. A slip opinion names its volume too, but counts from 1."""
    numbered = [page for page in pages if page.number]
    if not numbered or _is_printout(heading, numbered, profile):
        return None
    if any(_SLIP.search(text) for page in numbered for text in page.heads):
        return None
    identity, first = heading.identity, numbered[0].number or 0
    headed = numbered[0].number_in_head or any("Cite as" in text for page in numbered for text in page.heads)
    case = identity.kind is Kind.CASE
    for cite in heading.running if headed or not case else ():
        if not cite.page:
            own = (each for each in identity.cites if each.pagination == cite.pagination and each.page)
            # A case that begins with its caption begins on its first page.
            return next(own, replace(cite, page=str(first) if identity.dockets else ""))
        if _runs_from(cite, first, LONGEST_CASE):
            return cite
    reach = 1 if case else LONGEST_CASE
    return next((cite for cite in identity.cites if (first > 1 or not case) and _runs_from(cite, first, reach)), None)


def _runs_from(cite: ReporterCite, first: int, reach: int) -> bool:
    """Returns whether pages that begin at `first` can be a citation's. A cover may take the number before its first."""
    return not cite.dated and cite.page.isdecimal() and -1 <= first - int(cite.page) < reach


def _is_printout(heading: Heading, numbered: Sequence[Page], profile: Profile) -> bool:
    """Returns whether the pages' numbers only count the sheets on which a service's text was printed."""
    counted = bool(numbered) and (numbered[0].number or 0) <= max(2, numbered[0].sheet)
    return profile.printout and counted and (heading.reprinted or heading.identity.kind is not Kind.RECORD)


def find(
    text: JoinedRows, heading: Heading, reporter: ReporterCite | None, parts: Parts, profile: Profile
) -> Paginations:
    """Returns a source's paginations. `reporter` is the one whose pages it is printed on."""
    identity = heading.identity
    case = identity.kind is Kind.CASE
    numbered = [page for page in dict.fromkeys(row.page for row in text.rows) if page.number]
    printout = _is_printout(heading, numbered, profile)
    found = Paginations(list(identity.cites))
    tied = _add_stars(found, text, heading, reporter, parts, profile, paged=bool(numbered) and not printout)
    if reporter:
        # A journal's heads and its cover may each abbreviate its name in their own way.
        spellings = dict.fromkeys(c.pagination for c in (reporter, *identity.cites) if c.volume == reporter.volume)
        found.printed = (reporter.pagination,) if case else (*spellings, PAGE)
    elif not (printout and (found.turns or identity.kind is not Kind.OTHER)) and not (case and tied):
        found.printed = (PAGE,)
    known = {cite.pagination: cite for cite in (*tied, *identity.cites, *filter(None, [reporter]))}
    found.cites = [
        known[name] for name in dict.fromkeys(cite.pagination for cite in (*identity.cites, *known.values()))
    ]
    labels: list[Span] = []
    if case:
        keys = (*_HEADNOTE_KEY.finditer(text.text), *compiled(profile.keys).finditer(text.text))
        labels += (Span(*key.span()) for key in keys)
    else:
        from parsers.sources import sections  # slow to import, and most folders hold only cases

        found.turns += sections.find(text.body, text.starts, heading.section, profile, identity.kind)
    if identity.kind is not Kind.STATUTE:
        numbers, turns = paragraphs.find(text.text, text.end, opinion=case, edited=parts.edited or bool(profile.name))
        labels += numbers
        found.turns += turns
        if case and found.printed == (PAGE,) and not turns and numbered and numbered[0].number == 1:
            found.printed += tuple(cite.pagination for cite in identity.cites if _numbers_a_slip(cite))
    found.marks += (Mark(span, MarkKind.LABEL) for span in labels)
    found.turns.sort(key=lambda turn: turn.offset)
    return found


def _numbers_a_slip(cite: ReporterCite) -> bool:
    """Returns whether a citation is the court's own number for a slip opinion, and so is pinned to the slip's pages."""
    return cite.reporter.endswith("No.") or (cite.dated and page_runs.first_page(cite) is None)


def _add_stars(
    found: Paginations,
    text: JoinedRows,
    heading: Heading,
    reporter: ReporterCite | None,
    parts: Parts,
    profile: Profile,
    *,
    paged: bool,
) -> list[ReporterCite]:
    """Adds the turns and marks of each series of star pages, and returns the reporters that they follow."""
    identity, declared = heading.identity, text.breaks()
    shaped = stars.marks(text.text, declared)
    in_body = [mark for mark in shaped if mark.span.start < text.end]
    numbers_are_text = paged or identity.kind not in (Kind.CASE, Kind.SECONDARY)
    series = stars.find(text.text[: text.end], in_body, profile, declared=bool(declared), paged=numbers_are_text)
    cites = [cite for cite in identity.cites if cite != reporter]
    extent = text.rows[0].page.extent
    own = _covering(series, extent)
    named = {cite.page: cite for cite in cites}.get(str(extent[0])) if extent and own is not None else None
    others = [each for at, each in enumerate(series) if not (named and at == own)]
    fitted = stars.reporters_of(others, [cite for cite in cites if cite != named], heading.declared)
    tied = {id(others[at]): cite for at, cite in fitted.items()}
    tied |= {id(series[own]): named} if named and own is not None else {}
    bounds = stars.Bounds(text.starts[parts.first], text.end, _seams(text))
    names: dict[str, list[str]] = {}
    masked = [mark for mark in shaped if declared or stars.is_unmistakable(mark, text.text)]
    for at, each in enumerate(series):
        cite = tied.get(id(each))
        if cite or declared or each.stars[1:]:
            name = cite.pagination if cite else PAGE if heading.reprinted and not at else starred(at + 1)
            first, last = extent if extent and at == own else (page_runs.first_page(cite) if cite else None, None)
            found.turns += stars.turns(each, name, first, last, bounds)
            names.setdefault(each.sign, []).append(name)
            pages = {star.page for star in each.stars}
            masked += (*each.stars, *(stray for stray in each.strays if stray.page in pages))
        elif identity.kind is Kind.CASE and not paged:
            masked += each.stars
    # Some files give their first page as their last too, so an extent is believed only where the text could fit in it.
    if extent and not series and text.end < stars.LONG_PAGE * (extent[1] - extent[0] + 1):
        cite = next((cite for cite in cites if cite.page == str(extent[0]) and cite not in tied.values()), None)
        found.turns.append(Turn(0, cite.pagination if cite else starred(1), between(*extent)))
    found.in_notes = [(mark, names.get(mark.sign, [])) for mark in sorted(masked) if mark.span.start >= text.end]
    found.marks += (Mark(mark.span, MarkKind.STAR_PAGE) for mark in masked)
    return list(tied.values())


def _covering(series: Sequence[stars.Series], extent: tuple[int, int] | None) -> int | None:
    """Returns the index of the one series that lies within the pages that a file says it covers."""
    inside = [
        at
        for at, each in enumerate(series)
        if extent and all(extent[0] <= star.page <= extent[1] for star in each.stars)
    ]
    return inside[0] if len(inside) == 1 else None


def _seams(text: JoinedRows) -> list[int]:
    """Returns the offsets of the opinions that need not follow the text before them in print."""
    rows = text.body
    later = (at for at in range(1, len(rows)) if rows[at].container is not rows[at - 1].container)
    return [text.starts[at] for at in later if (container := rows[at].container) and container.apart]
