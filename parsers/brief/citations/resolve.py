"""Works out what each short form, Id. and supra refers to. One that cannot be resolved is kept, and says so."""

import re
from collections import deque
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.model.cited import Filing
from engine.model.identity import Kind
from engine.model.pack import Authority, Citation, Form, Paragraph, Pin
from engine.model.source import LINE, PAGE, PARAGRAPH, SECTION
from engine.text.case_names import is_caption, same_case
from parsers.authorities import labels, provisions, record, reporters
from parsers.brief.citations.ids import Earlier, in_division, is_a_paper_in_paragraphs, meant
from parsers.brief.citations.parentheticals import names_a_judge
from parsers.brief.citations.reading import INHERITED
from parsers.brief.citations.register import Entry, Register, latest
from parsers.brief.citations.rereading import reread
from parsers.brief.citations.wording import Answers, Wording
from parsers.brief.citations.written import PlacedScan, Written, in_full, in_order

_REACH_OF_ID = 6
"""An Id. whose pin cannot be the last citation's is tried against this many before it."""
_NEIGHBOURING_SECTIONS = 30
"""A lone section this close in number to the one just cited is taken to be in the same code."""


class Resolution(Struct, frozen=True):
    """Holds what a draft's citations refer to, with all that this rests on."""

    written: list[Written]
    answers: Answers
    resolved: list[Citation | None]
    """One for each that is written, abridged as that is. None stands for one that proved to be no citation."""


def resolve(
    paragraphs: Sequence[Paragraph], found: Sequence[PlacedScan], last: Resolution | None = None
) -> tuple[list[tuple[PlacedScan, Citation]], Resolution]:
    """Returns the citations in reading order, each with what it refers to, and the `last` for the next draft."""
    ordered = in_order(paragraphs, found)
    written, wording = [each for _, each in ordered], Wording(paragraphs, ordered)
    if not (last and last.written == written and wording.gives(last.answers)):
        last = Resolution(written, wording.answers, _resolved(written, wording))
    citations = [
        (placed, in_full(paragraphs[placed.paragraph].text, placed, each, resolved))
        for (placed, each), resolved in zip(ordered, last.resolved, strict=True)
        if resolved
    ]
    return citations, last


def _resolved(written: Sequence[Written], wording: Wording) -> list[Citation | None]:
    citations = list(zip(written, reread([each.citation for each in written]), strict=True))
    resolver = _Resolver(citations, wording)
    resolved: list[Citation | None] = []
    kept: set[str | None] = {None}
    for each, citation in citations:
        done = resolver.resolve(each, citation if citation.within in kept else replace(citation, within=None))
        resolved.append(done)
        if done:
            kept.add(done.id)
    return resolved


class _Resolver:
    """A resolver goes through the citations in reading order, and remembers those that an Id. could mean."""

    def __init__(self, written: Sequence[tuple[Written, Citation]], wording: Wording) -> None:
        self.wording = wording
        in_text_first = sorted(written, key=lambda pair: pair[0].in_index)
        self.register = Register([(citation, each.note) for each, citation in in_text_first])
        self.count = 0
        self.earlier: deque[Earlier] = deque(maxlen=_REACH_OF_ID)
        self.earlier_in_body: deque[Earlier] = deque(maxlen=_REACH_OF_ID)
        self.last_nested: Earlier | None = None
        self.last_paper: Earlier | None = None
        for _, citation in written:
            entry = self.register.of.get(citation.id)
            if entry and entry.authority.kind is Kind.CASE and not citation.within:
                name = self._with_its_name(citation, entry.authority).name
                if name != entry.authority.name:
                    self.register.name(entry, name)

    def resolve(self, found: Written, citation: Citation) -> Citation | None:
        """Returns the citation with its authority, or None if it was tentative and refers to nothing."""
        if citation.form is Form.ID and citation.text.startswith("¶"):
            done, entry = self._lone_paragraph(citation, found)
        elif citation.form is Form.ID:
            done, entry = self._id(citation, found)
        elif entry := self._nicknamed(citation):
            pins = tuple(
                replace(pin, paginations=INHERITED) if PAGE in pin.paginations else pin for pin in citation.pins
            )
            stated = Authority(entry.authority.kind, citation.stated.name)
            done = self._short(replace(citation, form=Form.SHORT, stated=stated, pins=pins), entry)
        elif citation.form is Form.FULL:
            entry = self.register.of[citation.id]
            done = self._full(citation, entry)
        else:
            entry = self._antecedent(citation, found)
            if entry is None and found.tentative and citation.stated.kind is Kind.CASE:
                return None
            done = self._short(citation, entry)
            if entry and not found.textual and self.register.is_misnamed(citation, entry):
                # The volume and page are one case's and the name is not, so no file can be taken for it.
                done = replace(done, authority=replace(entry.authority, name=citation.stated.name))
        if not found.in_index:
            self._remember(Earlier(done, found, entry))
        return done

    def _nicknamed(self, citation: Citation) -> Entry | None:
        """Returns the authority for which the brief coined a name that reads like the record's, as `2015 Order`."""
        if citation.stated.kind is not Kind.RECORD:
            return None
        word, name = self.wording.word_before(citation.id), citation.stated.name
        entry = self.register.alias(f"{word} {name}") or (self.register.alias(name) if " " in name else None)
        return entry if entry and entry.authority.kind is not Kind.RECORD else None

    def _remember(self, earlier: Earlier) -> None:
        self.count += 1
        if earlier.entry:
            earlier.entry.last_cited = self.count
        if earlier.citation.within:
            self.last_nested = earlier
            return
        self.earlier.append(earlier)
        if is_a_paper_in_paragraphs(earlier.citation):
            self.last_paper = earlier
        if earlier.written.in_body:
            self.earlier_in_body.append(earlier)

    def _with_its_name(self, citation: Citation, authority: Authority) -> Authority:
        """Gives a case the whole name by which the sentence, or the rest of the brief, calls it."""
        if is_caption(authority.name):
            return authority
        name = self.wording.case_called(authority.name) if authority.name else self.wording.case_before(citation.id)
        return replace(authority, name=name) if name and not self.register.has_case(name) else authority

    def _full(self, citation: Citation, entry: Entry) -> Citation:
        stated, merged = citation.stated, entry.authority
        if stated.provision:
            fuller = [
                each.authority for each in self.register.provisions(stated.provision) if _is_placed(each.authority)
            ]
            merged = fuller[0] if len(fuller) == 1 and not _is_placed(merged) else merged
        renamed = stated.kind is Kind.CASE and stated.name != merged.name
        if renamed and is_caption(stated.name) and not same_case(stated.name, merged.name):
            merged = replace(merged, name=stated.name)  # a difference in the name is for the lawyer to see
        if stated.year:
            merged = replace(merged, year=stated.year, court=stated.court or merged.court)
        # `Brown, 347 U.S. 483, 495` is a short form, if the brief has the whole citation elsewhere.
        clipped = stated.kind is Kind.CASE and stated.cites and not (stated.year or is_caption(stated.name))
        if clipped and (entry.citation.stated.year or is_caption(entry.citation.stated.name)):
            citation = replace(citation, form=Form.SHORT, antecedent=entry.citation.id)
        return _with_pins(citation, merged, None)

    def _antecedent(self, citation: Citation, found: Written) -> Entry | None:
        stated = citation.stated
        if stated.provision:
            listed = self.register.provisions(stated.provision)
            if citation.pins and "(" in citation.pins[0].text:  # a constitution's sections have clauses instead
                listed = [each for each in listed if not _is_constitutional(each.authority)]
            return latest(listed) or self._neighbour(citation, found)
        if stated.cites:
            return self.register.by_volume(citation)
        if not stated.name:
            return None
        return self.register.by_name(citation, _without_page(citation))

    def _neighbour(self, citation: Citation, found: Written) -> Entry | None:
        """Returns a lone section as another of the code, treatise or contract that has just been cited by section."""
        provision = citation.stated.provision
        if provision is None or provision.code or provision.title:
            return None
        for earlier in reversed(self.earlier):
            authority, pins = earlier.citation.authority, earlier.citation.pins
            if authority and earlier is self.earlier[-1] and _is_a_short_law(authority, provision.section):
                return Entry(provisions.at_section(authority, provision.section), earlier.citation)
            if authority is None or not pins or pins[0].paginations != (SECTION,):
                continue
            if authority.provision is None:
                adjacent = earlier is self.earlier[-1] and earlier.written.paragraph == found.paragraph
                return Entry(authority, earlier.citation) if adjacent and not found.textual else None
            if authority.provision.code not in ("", "rule", "const") and _close(
                provision.section, authority.provision.section
            ):
                return Entry(provisions.at_section(authority, provision.section), earlier.citation)
        return None

    def _short(self, citation: Citation, entry: Entry | None) -> Citation:
        stated = citation.stated
        if entry is not None:
            antecedent = entry.citation.id if entry.citation.id != citation.id else None
            if stated.kind is Kind.OTHER and entry.authority.kind is Kind.CASE:  # `Harlow at 213`
                citation = replace(citation, stated=Authority(Kind.CASE, _without_page(citation)), partial=False)
            authority = entry.authority
            if entry.citation.form is not Form.FULL and authority.kind is Kind.CASE:
                antecedent, authority = None, self._with_its_name(citation, authority)
            return _with_pins(replace(citation, antecedent=antecedent), authority, None)
        if stated.kind is Kind.OTHER:
            # A reference of no known kind stands in its own words. A cross-reference has none.
            return _with_pins(replace(citation, form=Form.FULL), stated, None) if stated.name else citation
        if stated.kind is not Kind.CASE:
            return _with_pins(citation, stated, None)
        # No full citation has this volume, so none is its antecedent, though its name may show which is meant.
        named = self.register.despite_its_volume(citation) if stated.cites else None
        return _with_pins(citation, named.authority if named else self._with_its_name(citation, stated), None)

    def _previous(self, citation: Citation, found: Written) -> Earlier | None:
        if citation.within and self.last_nested and self.last_nested.citation.within == citation.within:
            return self.last_nested
        earlier = list(reversed((self.earlier_in_body or self.earlier) if found.in_body else self.earlier))
        if not earlier:
            return None
        last, nested = earlier[0], self.last_nested
        nested = nested if nested and nested.citation.within == last.citation.id else None
        return meant(citation, earlier, nested, self.last_paper, self.wording)

    def _lone_paragraph(self, citation: Citation, found: Written) -> tuple[Citation, Entry | None]:
        """Reads `¶ 86` as the complaint's if the brief says so, or else as a paper's that was just cited or named."""
        if self.wording.gives_paragraphs_to_the_complaint():
            complaint = record.authority_of("Complaint", Filing(("complaint",)))
            return replace(citation, form=Form.FULL, stated=complaint, authority=complaint), None
        last = self.earlier[-1].citation if self.earlier else None
        if last and any(pin.paginations == (PARAGRAPH,) for pin in last.pins):
            return self._id(citation, found)
        paper = self.last_paper and self.last_paper.citation.authority
        if paper and self.wording.names_before(citation.id, paper.name.rstrip(".")):
            return replace(citation, form=Form.FULL, stated=paper, authority=paper), None
        return citation, None

    def _id(self, citation: Citation, found: Written) -> tuple[Citation, Entry | None]:
        earlier = self._previous(citation, found)
        if citation.stated.kind is Kind.CASE and not (earlier and _has_slip_pages(earlier.citation)):
            # A lone "Slip op. at 7" with no unreported case before it is the decision under review.
            below = record.authority_of("Slip op.", Filing(("opinion",)))
            return replace(citation, form=Form.FULL, stated=below, authority=below), None
        if earlier is None:
            return citation, None
        previous, authority = earlier.citation, earlier.citation.authority
        citation = replace(citation, antecedent=previous.id)
        if authority is None:
            return citation, None
        if found.division:
            return _with_pins(citation, in_division(authority, found.division, citation.pins), previous), None
        if not citation.pins and "_" not in citation.text.partition("(")[0]:
            # A bare Id. is the same page, and so the same judge's opinion.
            judge = tuple(filter(names_a_judge, previous.parentheticals))
            parentheticals = citation.parentheticals + judge
            return replace(
                citation, authority=authority, pins=previous.pins, parentheticals=parentheticals
            ), earlier.entry
        if authority.provision and citation.pins and citation.pins[0].paginations == (SECTION,):
            other = provisions.at_section(authority, citation.pins[0].ranges[0][0])
            if other.provision != authority.provision:
                return _with_pins(citation, other, previous), None
        return _with_pins(citation, authority, previous), earlier.entry


def _has_slip_pages(citation: Citation) -> bool:
    """Returns whether a citation is to a decision that has no reporter's pages, or is cited by those of its slip."""
    case = citation.authority
    if case is None or case.kind is not Kind.CASE:
        return False
    printed = any(cite.page and not cite.dated for cite in case.cites)
    return not printed or any(pin.paginations == (PAGE,) for pin in citation.pins)


def _is_a_short_law(authority: Authority, section: str) -> bool:
    """Returns whether it is a whole ordinance or executive order, and the section has a number as low as theirs."""
    law = authority.provision
    whole = law is not None and not law.section and bool({"ordinance", "order"} & set(law.code.split()))
    return whole and section.isdigit() and int(section) <= _NEIGHBOURING_SECTIONS


def _is_constitutional(authority: Authority) -> bool:
    return authority.provision is not None and authority.provision.code == "const"


def _without_page(citation: Citation) -> str:
    """Returns the name in a short form. One of no known kind keeps its number in its name: `Wright & Miller 386`."""
    page = citation.pins[0].text if citation.pins and citation.stated.kind is Kind.OTHER else ""
    return citation.stated.name.removesuffix(page).rstrip(", ")


def _is_placed(authority: Authority) -> bool:
    return authority.provision is not None and bool(authority.provision.jurisdiction)


def _close(section: str, other: str) -> bool:
    """Returns whether two sections are in one chapter, as `541.200` and `541.201` are."""
    first, second = (re.findall(r"\d+", each) for each in (section, other))
    if not first or len(first) != len(second):
        return False
    if len(first) > 1:
        return bool(first[0] == second[0])
    return len(first[0]) == len(second[0]) and abs(int(first[0]) - int(second[0])) <= _NEIGHBOURING_SECTIONS


def _with_pins(citation: Citation, authority: Authority, previous: Citation | None) -> Citation:
    """Says what the pages are pages of, where the citation itself does not."""

    def placed(pin: Pin) -> Pin:
        if pin.paginations != INHERITED:
            return pin
        pins = previous.pins if previous else ()
        earlier = [each.paginations for each in pins if each.paginations not in ((PARAGRAPH,), (SECTION,), (LINE,))]
        starred = [cite for cite in authority.cites if reporters.is_database(cite)]
        cites = (previous.stated.cites if previous else ()) or authority.cites
        if pin.text.startswith("*") and starred:
            paginations: tuple[str, ...] = (starred[0].pagination,)
        elif earlier and not (earlier[0] == (PAGE,) and authority.cites and authority.cites[0].page):
            paginations = earlier[0]
        elif cites:
            paginations = (cites[0].pagination,)
        elif authority.kind is Kind.RECORD:
            paginations = labels.paginations(authority.labels)
        else:
            paginations = (PAGE,) if authority.docket or authority.kind is Kind.SECONDARY else INHERITED
        return replace(pin, paginations=paginations)

    return replace(citation, authority=authority, pins=tuple(map(placed, citation.pins)))
