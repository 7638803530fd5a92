"""Turns a brief's citations into references: the little of each that a service is asked about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from urllib.parse import unquote

from engine.model.cited import Provision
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
_FEDERAL = {"usc": Sort.CODE, "cfr": Sort.REGULATION}
_NOMINATIVE = {"Dall.": 0, "Cranch": 4, "Wheat.": 13, "Pet.": 25, "How.": 41, "Black": 65, "Wall.": 67}
"""What to add to an early reporter's volume to get that of the U.S. Reports."""
_LAST_NOMINATIVE = 90
_DESCRIPTION = 400


def references(pack: Pack) -> dict[str, list[Reference]]:
    """Returns each citation's references: one for each section, and none for the record or a cross-reference."""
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
            if authority.cites or (authority.provision and authority.provision.code not in ("", "rule")):
                found[citation.id] = list(_sections(citation, authority))
        elif citation.form is Form.FULL:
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
        date=authority.date,
        pin=int(pin) if pin.isdigit() else 0,
        borrowed_name=bool(history),
    )


def _in_us_reports(cite: ReporterCite) -> ReporterCite:
    if cite.reporter in _NOMINATIVE and cite.volume.isdigit():
        volume = int(cite.volume) + _NOMINATIVE[cite.reporter]
        return ReporterCite(str(volume), "U.S.", cite.page) if volume <= _LAST_NOMINATIVE else cite
    return cite


def _sections(citation: Citation, authority: Authority) -> Iterator[Reference]:
    provision = authority.provision or Provision()
    sort = _FEDERAL.get(provision.code)
    if sort is Sort.REGULATION and provision.title and provision.part:
        yield Reference(sort, authority.name, provision.part, provision.title, year=authority.year)
        return
    # The services hold a section's own text, and could say nothing of a note that follows it.
    if sort is None or not (provision.title and provision.section) or provision.note:
        yield Reference(Sort.UNCOVERED, authority.name, authority.labels[0])
        return
    pins = [pin for pin in citation.pins if pin.paginations == (SECTION,)]
    written = [first for pin in pins for first, _ in pin.ranges] or [provision.section]
    several = any(pin.text.startswith("§§") for pin in pins)
    code = authority.name.rpartition(" ")[0]
    for section in dict.fromkeys(map(labels.whole_section, written)):
        span = re.fullmatch(r"(\d+)-\d{2,}\w*|(\d+\.\d+)-\d*\.\d+|(\w+)-\3.*", section) if several else None
        number = next(filter(None, span.groups())) if span else section
        yield Reference(sort, f"{code} {number}", number, provision.title, year=authority.year)


def _other(pack: Pack, citation: Citation, authority: Authority) -> Reference:
    for sort, pattern in _IDENTIFIERS:
        if found := pattern.match(authority.name):
            lead = _lead(pack, citation)
            if sort is Sort.GAO:
                lead = lead.rstrip(", ")
                lead = lead[names.before(lead, len(lead), caption=False) :]
            number = f"NCT{found[1]}" if sort is Sort.TRIAL else unquote(found[1]).lower()
            return Reference(sort, authority.name, number, described=lead if sort is not Sort.TRIAL else "")
    return Reference(Sort.UNCOVERED, str(authority), str(authority))


def _lead(pack: Pack, citation: Citation) -> str:
    """Returns the words before an identifier, back to the last citation that cannot be part of the same reference."""
    at, offset = citation.place.start
    floor = max(0, offset - _DESCRIPTION)
    for other in pack.citations:
        end = other.place.end
        if end.paragraph == at and floor < end.offset < offset - 3:
            numbered = any(pattern.match(other.stated.name) for _, pattern in _IDENTIFIERS)
            floor = end.offset if numbered or other.stated.kind not in (Kind.OTHER, Kind.SECONDARY) else floor
    return plain(pack.brief.paragraphs[at].text[floor:offset])
