"""Reads again the citations whose meaning only the rest of the brief can show."""

from collections import defaultdict

from msgspec.structs import replace

from engine.model.identity import LONGEST_CASE, Kind
from engine.model.pack import Authority, Citation, Form, Pin
from engine.model.source import SECTION
from engine.text.case_names import agree, is_caption
from parsers.authorities import provisions
from parsers.brief.citations.scan import plain

_MOST_IN_A_VOLUME = 40
"""Only so many cases of one volume are compared with a citation, which keeps the time linear."""


def reread(citations: list[Citation]) -> list[Citation]:
    """Returns the citations, each as the others show that it was meant."""
    return _as_short_forms(_as_local_rules(citations))


def _as_short_forms(citations: list[Citation]) -> list[Citation]:
    """Reads `Penn, 596 U.S. 203-204` as a short form that lacks its "at", where that page is inside a cited case."""
    dated: dict[str, dict[int, Authority]] = defaultdict(dict)
    for stated in (each.stated for each in citations if each.stated.kind is Kind.CASE and each.stated.year):
        for cite in stated.cites:
            if cite.page.isdigit() and not cite.dated and len(dated[cite.pagination]) < _MOST_IN_A_VOLUME:
                dated[cite.pagination][int(cite.page)] = stated

    def read(citation: Citation) -> Citation:
        stated, pins = citation.stated, citation.pins
        if stated.kind is not Kind.CASE or stated.year or len(stated.cites) != 1 or not stated.cites[0].page.isdigit():
            return citation
        cite, page = stated.cites[0], int(stated.cites[0].page)
        first = max((start for start in dated[cite.pagination] if start <= page), default=page)
        ranged = bool(pins and pins[0].ranges[:1] and pins[0].ranges[0][0] == cite.page != pins[0].ranges[0][1])
        clipped = stated.name and not (pins or is_caption(stated.name))
        if not 0 < page - first <= LONGEST_CASE or not (ranged or clipped):
            return citation
        if stated.name and not agree(stated.name, dated[cite.pagination][first].name):
            return citation
        pins = pins or (Pin(cite.page, (cite.pagination,), ((cite.page, cite.page),)),)
        short = replace(stated, cites=(replace(cite, page=""),))
        return replace(citation, form=Form.SHORT, stated=short, authority=None, pins=pins)

    return list(map(read, citations))


def _as_local_rules(citations: list[Citation]) -> list[Citation]:
    """Reads `ER 404` as a rule in a brief that cites that state's law and never uses the letters for the record."""
    paged = [each for each in citations if each.stated.filing and each.stated.filing.prefix and each.pins]
    states = {each.stated.provision.jurisdiction for each in citations if each.stated.provision}
    rules = {
        each.id: provisions.as_rule(each.stated.name.split()[-1], each.pins[0].text) if _is_bare(each) else None
        for each in paged
    }
    record = {each.stated.labels[0] for each in paged if not ((rule := rules[each.id]) and states & set(rule[1]))}

    def read(citation: Citation) -> Citation:
        rule = rules.get(citation.id)
        if rule is None or citation.stated.labels[0] in record:
            return citation
        number = citation.pins[0].text
        return replace(
            citation, stated=rule[0], authority=rule[0], pins=(Pin(number, (SECTION,), ((number, number),)),)
        )

    return list(map(read, citations))


def _is_bare(citation: Citation) -> bool:
    """Returns whether only a space parts a label from its number, with no volume, "at" or hyphen."""
    words = plain(citation.text).split()
    label = citation.stated.name.split()[-1]
    return label in words[:-1] and words[words.index(label) + 1][0].isdigit() and not words[0][0].isdigit()
