"""Turns a brief's citations into references: the little of each that a service is asked about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from urllib.parse import unquote

from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Authority, Citation, Form, Pack
from engine.model.source import SECTION
from parsers.authorities import labels
from parsers.brief.citations import names
from parsers.brief.citations.scan import plain


class Sort(StrEnum):
    CASE = "case"
    CODE = "code"
    REGULATION = "regulation"
    GAO = "gao"
    DOI = "doi"
    PMID = "pmid"
    TRIAL = "trial"
    UNCOVERED = "uncovered"


@dataclass(frozen=True, slots=True)
class Reference:
    sort: Sort
    label: str = field(compare=False)
    """As it is shown."""
    number: str = ""
    """A section, identifier or docket number."""
    title: str = ""
    """Of a code."""
    name: str = ""
    cites: tuple[ReporterCite, ...] = ()
    court: str = ""
    year: str = ""
    date: str = ""
    """The day of decision, in ISO 8601, where the brief gives it."""
    pin: int = 0
    """Only for a case whose first page the brief does not give."""
    borrowed_name: bool = False
    """It is cited as another case's history, and may bear another name."""
    described: str = ""
    """The brief's words about an article or decision. They are compared here, and never sent."""


_IDENTIFIERS = (
    (Sort.PMID, re.compile(r"(?:PMID:? ?|PubMed ID:? ?|https?://pubmed\S*gov/)0*(\d+)")),
    (Sort.DOI, re.compile(r"(?:\S*doi\S*? ?)??(10\.\d{4,9}/\S+)", re.I)),
    (Sort.TRIAL, re.compile(r"NCT ?(\d{8})")),
    (Sort.GAO, re.compile(r"(B-\d{6}(?:\.\d+)?(?:[,;] B-\d{6}(?:\.\d+)?)*)")),
)
_OF_THIS_DOCUMENT = re.compile(r"(?:[Aa]nte|[Pp]ost|[Ss]upra|[Ii]nfra|(?:Reply )?Brief)\b")
_FEDERAL = re.compile(r"code (\d{1,2})(usc|cfr) ")
_DAY = re.compile(r"\b([A-Z][a-z]{2})[a-z]*\.? ?(\d{1,2}), ?(\d{4})[)\]]")
_NOMINATIVE = {"Dall.": 0, "Cranch": 4, "Wheat.": 13, "Pet.": 25, "How.": 41, "Black": 65, "Wall.": 67}
"""What to add to an early reporter's volume to get that of the U.S. Reports."""
_LAST_NOMINATIVE = 90
_DESCRIPTION = 400


def references(pack: Pack) -> dict[str, list[Reference]]:
    """By citation. A citation of several sections has several; the record and cross-references have none."""
    by_id = {citation.id: citation for citation in pack.citations}
    found: dict[str, list[Reference]] = {}
    for citation in pack.citations:
        authority = citation.authority
        earlier = by_id.get(citation.antecedent or "")
        if authority is None or authority.kind is Kind.RECORD:
            continue
        if earlier and earlier.authority == authority and earlier.id in found:
            found[citation.id] = found[earlier.id][:1]
        elif authority.kind is Kind.CASE:
            if authority.cites or authority.docket:
                full = earlier if earlier and earlier.form is Form.FULL else citation
                found[citation.id] = [_case(full, authority, by_id.get(full.within or ""))]
        elif authority.kind is Kind.STATUTE:
            if not authority.labels[0].startswith("code  "):  # a lone section sign names no code
                found[citation.id] = list(_sections(citation, authority))
        elif citation.form is Form.FULL and not _OF_THIS_DOCUMENT.match(authority.name):
            found[citation.id] = [_other(pack, citation, authority)]
    return found


def _case(citation: Citation, authority: Authority, holder: Citation | None) -> Reference:
    history = holder and not authority.name and citation.place.start >= holder.place.end
    name = holder.authority.name if history and holder and holder.authority else authority.name
    cites = tuple(map(_in_us_reports, authority.cites))
    pinned = (
        pin.ranges[0][0] for pin in citation.pins if pin.ranges and cites and pin.paginations == (cites[0].pagination,)
    )
    pin = next(pinned, "") if cites and not cites[0].page else ""
    return Reference(
        Sort.CASE,
        str(authority),
        authority.docket,
        name=name,
        cites=cites,
        court=authority.court,
        year=authority.year,
        date=_day(plain(citation.text), authority.year),
        pin=int(pin) if pin.isdigit() else 0,
        borrowed_name=bool(history),
    )


def _in_us_reports(cite: ReporterCite) -> ReporterCite:
    if cite.reporter in _NOMINATIVE and cite.volume.isdigit():
        volume = int(cite.volume) + _NOMINATIVE[cite.reporter]
        return ReporterCite(str(volume), "U.S.", cite.page) if volume <= _LAST_NOMINATIVE else cite
    return cite


def _day(text: str, year: str) -> str:
    written = _DAY.search(text)
    try:
        return (
            datetime.strptime(" ".join(written.groups()), "%b %d %Y").date().isoformat()
            if written and written[3] == year
            else ""
        )
    except ValueError:
        return ""


def _sections(citation: Citation, authority: Authority) -> Iterator[Reference]:
    federal = _FEDERAL.match(authority.labels[0])
    if not federal:
        yield Reference(Sort.UNCOVERED, authority.name, authority.labels[0])
        return
    pins = [pin for pin in citation.pins if pin.paginations == (SECTION,)]
    written = [first for pin in pins for first, _ in pin.ranges] or [authority.name.rpartition(" ")[2]]
    several = any(pin.text.startswith("§§") for pin in pins)
    code = authority.name.rpartition(" ")[0]
    for section in dict.fromkeys(map(labels.whole_section, written)):
        span = re.fullmatch(r"(\d+)-\d{2,}\w*|(\d+\.\d+)-\d*\.\d+|(\w+)-\3.*", section) if several else None
        number = next(filter(None, span.groups())) if span else section
        sort = Sort.CODE if federal[2] == "usc" else Sort.REGULATION
        yield Reference(sort, f"{code} {number}", number, federal[1], year=authority.year)


def _other(pack: Pack, citation: Citation, authority: Authority) -> Reference:
    if part := re.fullmatch(r"(\d+) C\W*F\W*R\W* (?:[Pp]t\.|[Pp]art) (\d+)", authority.name):
        return Reference(Sort.REGULATION, authority.name, part[2], part[1], year=authority.year)
    for sort, pattern in _IDENTIFIERS:
        if found := pattern.match(authority.name):
            lead = _lead(pack, citation)
            if sort is Sort.GAO:
                lead = lead.rstrip(", ")
                lead = lead[names.before(lead, len(lead), caption=False) :]
            number = f"NCT{found[1]}" if sort is Sort.TRIAL else unquote(found[1]).lower()
            return Reference(sort, authority.name, number, described=lead if sort is not Sort.TRIAL else "")
    return Reference(Sort.UNCOVERED, authority.name, authority.name)


def _lead(pack: Pack, citation: Citation) -> str:
    """The words before an identifier, back to the last citation that cannot be part of the same reference."""
    at, offset = citation.place.start
    floor = max(0, offset - _DESCRIPTION)
    for other in pack.citations:
        end = other.place.end
        if end.paragraph == at and floor < end.offset < offset - 3:
            numbered = any(pattern.match(other.stated.name) for _, pattern in _IDENTIFIERS)
            floor = end.offset if numbered or other.stated.kind is not Kind.OTHER else floor
    return plain(pack.brief.paragraphs[at].text[floor:offset])
