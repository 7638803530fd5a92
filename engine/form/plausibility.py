"""Checks whether a citation's numbers, court and year can be true together."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.form import series
from engine.form.draft import Draft, Flaw, Years, is_database
from engine.form.references import sure_of_antecedent
from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Authority, Citation, Form, Pin
from engine.model.results import PinResult, QuotationResult, Severity
from engine.model.source import UNSURE, Part, Source
from engine.text.courts import Level, court_named

_MARGIN = 2
"""Years by which a decision may fall outside what the tables say of its series or volume."""
_PUBLISHED_LATE = 5
"""Years that a decision may wait to be reported."""
_LONGEST_PAGE = 5000
"""Characters. A last page that holds more than this runs on over pages that the file does not mark."""
_AN_AGENCY = re.compile(r"\b(?:Commission|Comm['’]n|Board|Bd\.|Agency|Admin\.)")
"""The tables list few of the reports in which agencies publish their decisions."""
_COURTS_FOUNDED = {"10": 1929, "11": 1981, "Fed": 1982}
_DISTRICTS_LEFT_F = 1932
_HOLDS = {
    Level.SUPREME: "the Supreme Court's decisions",
    Level.CIRCUIT: "the federal courts of appeals",
    Level.DISTRICT: "the federal trial courts",
}


class _Pinned(NamedTuple):
    cite: ReporterCite
    pages: tuple[int, ...]
    early: bool
    """One of the pages comes before the case's first."""


def pin_range(draft: Draft) -> Iterator[Flaw]:
    """Yields each pin that lies before its case's first page or after its last."""
    last_pages: dict[tuple[str, str], int] = {}
    for citation in draft.citations:
        authority = citation.authority
        if not (citation.pins and authority and (pinned := _pinned(authority, citation.pins))):
            continue
        source = draft.sources.get(citation.source or "") if citation.source_certain else None
        for cite, pages, early in pinned:
            if not (early or source):
                continue
            if any(map(_settles_the_pin, draft.quotations[citation.id])) or not sure_of_antecedent(draft, citation):
                continue
            if cite != authority.cites[0] and citation.text.rstrip(")").endswith(f", {pages[-1]}"):
                continue  # perhaps the volume of a parallel citation that we could not read
            if not draft.closed(citation) and re.match(r" [A-Z]{2}", draft.after(citation)):
                continue  # The number begins a title, as in "2015 FCC Order".
            if early:
                problem = f"Page {min(pages)} comes before this case, which begins at {cite}."
            elif source and _holds_cited_opinion(source, citation):
                if (source.id, cite.pagination) not in last_pages:
                    last_pages[source.id, cite.pagination] = _last_page(source, cite)
                last = last_pages[source.id, cite.pagination]
                # A file's last page often bears no number that can be read.
                if not last or max(pages) <= last + 1:
                    continue
                problem = f"Page {max(pages)} comes after this case: {source.path} ends at page {last}."
            else:
                continue
            # With an Id., it is as likely that the writer meant another authority.
            remedy = "Correct the pin" + (", or name the authority that is meant" if citation.form is Form.ID else "")
            yield Flaw(citation.id, f"{problem} {remedy}.", Severity.WARNING)


def _settles_the_pin(result: QuotationResult) -> bool:
    """Tells whether the verdict on a quotation has already said all that there is to say of its pin."""
    checked = result.pin in (PinResult.CONFIRMED, PinResult.MISMATCH)
    return checked or any(finding.rule == "pin-impossible" for finding in result.findings)


@lru_cache(maxsize=1 << 12)
def _pinned(authority: Authority, pins: tuple[Pin, ...]) -> tuple[_Pinned, ...]:
    """Returns the pages that are pinned in each of a case's reporters that has any."""
    cites = [cite for cite in authority.cites if authority.kind is Kind.CASE and cite.page.isdigit() and not cite.dated]
    found = [(cite, _pages_in(pins, cite)) for cite in cites]
    return tuple(_Pinned(cite, pages, min(pages) < int(cite.page)) for cite, pages in found if pages)


def pinned_pages(citation: Citation, cite: ReporterCite) -> tuple[int, ...]:
    """Returns the pages that a citation pins in one reporter."""
    return _pages_in(citation.pins, cite)


def _pages_in(pins: tuple[Pin, ...], cite: ReporterCite) -> tuple[int, ...]:
    own = [pin for pin in pins if pin.paginations == (cite.pagination,) and not pin.text.startswith("*")]
    # After "n.4", another number may be a note's.
    ranges = (pair for pin in own for pair in (pin.ranges[:1] if pin.notes else pin.ranges))
    return tuple(int(page) for pair in ranges for page in pair if page.isdigit())


def _holds_cited_opinion(source: Source, citation: Citation) -> bool:
    """Tells whether a file has the opinion that is cited, since a print may leave the separate ones out."""
    said = " ".join(citation.parentheticals)
    parts = {part for word, part in (("dissent", Part.DISSENT), ("concur", Part.CONCURRENCE)) if word in said}
    return not source.unread_sheets and (not parts or parts <= {stretch.part for stretch in source.stretches})


def _last_page(source: Source, cite: ReporterCite) -> int:
    """Returns a case's last page, or zero where the file is an excerpt or does not show these pages to its end."""
    body = [stretch.labels.get(cite.pagination, "") for stretch in source.stretches if stretch.note is None]
    pages = {int(page) for label in body for page in label.split(UNSURE) if page.isdigit()}
    whole = pages and body[-1] and min(pages) <= int(cite.page) + 1 and 2 * len(pages) > max(pages) - min(pages)
    on_the_last = (
        each.span for each in source.stretches if each.note is None and each.labels.get(cite.pagination) == body[-1]
    )
    counted = whole and source.whole is not False and sum(end - start for start, end in on_the_last) <= _LONGEST_PAGE
    return max(pages) if counted and max(pages) >= int(cite.page) else 0


def reporter_unknown(draft: Draft) -> Iterator[Flaw]:
    """Yields each reporter that no table lists."""
    for citation in draft.cases:
        for cite in () if _AN_AGENCY.search(citation.stated.court) else citation.stated.cites:
            if not (draft.years(cite.reporter) or cite.dated or draft.vouched(citation)):
                stem = series.family(cite.reporter)
                invented = stem != cite.reporter and draft.years(stem)
                what = f"{stem} has no such series" if invented else "We know of no such reporter"
                message = f"{what} as “{cite.reporter}”. Check the citation against the case."
                yield Flaw(citation.id, message, Severity.WARNING if invented else Severity.NOTE, point=cite.reporter)


def reporter_year(draft: Draft) -> Iterator[Flaw]:
    """Yields each reporter, or volume of one, that held no decisions of the year that is given."""
    for citation in draft.cases:
        if (problem := _first_anachronism(draft.years, citation.stated)) and not draft.vouched(citation):
            message = f"{problem[0]} Check the volume and the year against the case."
            yield Flaw(citation.id, message, problem[1], point=str(citation.stated))


@lru_cache(maxsize=1 << 12)
def _first_anachronism(years: Years, stated: Authority) -> tuple[str, Severity] | None:
    found = (_anachronism(years, cite, int(stated.year)) for cite in stated.cites if stated.year)
    return next(filter(None, found), None)


def _anachronism(years: Years, cite: ReporterCite, year: int) -> tuple[str, Severity] | None:
    """Returns why a cite cannot be of a year, and how sure that is."""
    if cite.dated:
        apart = is_database(cite) and abs(int(cite.volume) - year) > 1
        return (f"{cite} is numbered as a decision of {cite.volume}, not {year}.", Severity.WARNING) if apart else None
    listed = years(cite.reporter)
    if listed is None:
        return None
    first, last = series.span(cite.reporter, listed)
    if not first - _MARGIN <= year <= last + _MARGIN:
        ran = f"began in {first}" if year < first else f"ended in {last}"
        sure = series.level_of(cite) is not Level.UNKNOWN
        return f"{cite.reporter} {ran}, so it has no decision of {year}.", Severity.WARNING if sure else Severity.NOTE
    if dated := series.year_of(cite):
        about, or_later = dated
        problem = f"{cite.pagination} holds decisions of about {about}{' or later' if or_later else ''}, not {year}."
        if year > about + _MARGIN and not or_later:
            return problem, Severity.WARNING
        if year < about - _PUBLISHED_LATE:
            return problem, Severity.NOTE
    return None


def reporter_court(draft: Draft) -> Iterator[Flaw]:
    """Yields each court that its reporter does not publish, or that did not yet exist."""
    for citation in draft.cases:
        stated = citation.stated
        court = court_named(stated.court)
        if court.level is Level.UNKNOWN or draft.vouched(citation):
            continue
        problem = next(filter(None, (_wrong_court(cite, stated.court, stated.year) for cite in stated.cites)), "")
        founded = _COURTS_FOUNDED.get(court.place, 0) if court.level is Level.CIRCUIT else 0
        if not problem and stated.year and int(stated.year) < founded:
            problem = f"The {stated.court} was created in {founded}, after {stated.year}."
        if problem:
            message = f"{problem} Check the court and the reporter against the case."
            yield Flaw(citation.id, message, Severity.WARNING, point=str(stated))


def _wrong_court(cite: ReporterCite, written: str, year: str) -> str:
    """Returns why a reporter cannot hold a court's decision, or nothing when it can."""
    level, court = series.level_of(cite), court_named(written)
    if level is Level.STATE:
        states = series.REGIONS[series.family(cite.reporter)].split()
        fits = court.level is Level.STATE and court.place in states
        return "" if fits else f"{cite.reporter} does not report {written} decisions."
    early = (
        cite.reporter in ("F.", "F.2d") and court.level is Level.DISTRICT and int(year or 0) <= _DISTRICTS_LEFT_F + 1
    )
    # The first U.S. Reports hold Pennsylvania's courts too.
    if level in (court.level, Level.UNKNOWN) or early or cite.pagination in ("1 U.S.", "2 U.S.", "3 U.S.", "4 U.S."):
        return ""
    return f"{cite.reporter} reports {_HOLDS[level]}, not {written} decisions."
