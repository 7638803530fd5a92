"""Works out what each short form, Id. and supra refers to. One that cannot be resolved is kept, and says so."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from engine.model.identity import LONGEST_CASE, Kind
from engine.model.pack import Authority, Citation, Form, Paragraph, Pin, Place, Point, Story
from engine.model.source import PAGE
from engine.text.case_names import is_caption, same_case
from parsers.authorities import labels
from parsers.brief.citations import names
from parsers.brief.citations.scan import INHERITED, Scanned

_USUAL_CASE = 30
_NUMERAL = re.compile(r" (?:I{1,3}|IV|VI{0,3})$")
_SLIP_OF_THE_PEN = 100
"""A pin this many pages before a case's first may still be meant for it, with two digits changed over."""
_ALIAS = re.compile(r"(?:hereinafter,? )?[“\"]?([A-Z][\w.'’&-]*(?: [\w.'’&-]+){0,3}?)[”\"]?")


@dataclass(frozen=True, slots=True)
class PlacedScan:
    """A citation in one paragraph. Paragraphs with the same text share a scan, so only its place tells it apart."""

    paragraph: int
    scanned: Scanned

    @property
    def place(self) -> Place:
        return Place(Point(self.paragraph, self.scanned.start), Point(self.paragraph, self.scanned.end))


def reading_order(paragraphs: Sequence[Paragraph], point: Point) -> tuple[int, ...]:
    """A sort key that puts a note's text where its mark stands."""
    mark = paragraphs[point.paragraph].mark
    return (*reading_order(paragraphs, mark)[:-1], 0, *point, 1) if mark else (*point, 1)


def resolve(paragraphs: Sequence[Paragraph], found: Sequence[PlacedScan]) -> list[tuple[PlacedScan, Citation]]:
    """The citations in reading order, each with what it refers to."""
    ordered = sorted(found, key=lambda each: reading_order(paragraphs, each.place.start))
    ids = {each.place: f"c{number}" for number, each in enumerate(ordered, 1)}
    written = [_citation(paragraphs[each.paragraph], each, ids) for each in ordered]
    history = _History(written)
    resolved = []
    for each, citation in zip(ordered, written, strict=True):
        paragraph = paragraphs[each.paragraph]
        done = history.resolve(citation, paragraph)
        if not (each.scanned.tentative and done.stated.kind is Kind.CASE and done.antecedent is None):
            history.remember(done, paragraph)
            resolved.append((each, done))
    return resolved


def _citation(paragraph: Paragraph, found: PlacedScan, ids: dict[Place, str]) -> Citation:
    scanned, text = found.scanned, paragraph.text
    stated, form = scanned.stated, scanned.form
    # A database's number, or a court's own, has no "at" form: `Kirk Kara, 2020 WL 5991503, at *5` is short.
    numbered = stated.kind is Kind.CASE and stated.cites and len(stated.cites[0].volume) == 4
    if numbered and scanned.pins and not (is_caption(stated.name) or stated.year or stated.docket):
        form = Form.SHORT
    return Citation(
        id=ids[found.place],
        text=text[scanned.start : scanned.end],
        place=found.place,
        form=form,
        stated=stated,
        authority=stated if form is Form.FULL else None,
        pins=tuple(scanned.pins),
        signal=scanned.signal,
        parentheticals=tuple(text[start:end] for start, end in scanned.parentheticals),
        within=ids.get(PlacedScan(found.paragraph, scanned.within).place) if scanned.within else None,
    )


class _History:
    def __init__(self, citations: Sequence[Citation]) -> None:
        # A short form may come before its full citation, so all of those are known from the start.
        self.full: dict[str, Citation] = {}
        self.aliases: dict[str, Citation] = {}
        whole = {cite for c in citations if c.form is Form.FULL and not _clipped(c.stated) for cite in c.stated.cites}
        for citation in citations:
            if citation.form is Form.FULL and not (_clipped(citation.stated) and citation.stated.cites[0] in whole):
                self.full.setdefault(str(citation.stated), citation)
                for alias in filter(None, map(_ALIAS.fullmatch, citation.parentheticals)):
                    self.aliases.setdefault(alias[1], citation)
        self.by_section: dict[str, list[Citation]] = defaultdict(list)
        self.by_initial: dict[tuple[Kind, str], list[Citation]] = defaultdict(list)
        self.by_volume: dict[str, list[Citation]] = defaultdict(list)
        for citation in self.full.values():
            for cite in citation.stated.cites:
                self.by_volume[cite.pagination].append(citation)
            if citation.stated.kind is Kind.STATUTE:
                self.by_section[citation.stated.labels[0].split()[-1]].append(citation)
            for initial in _initials(citation.stated.name):
                self.by_initial[citation.stated.kind, initial].append(citation)
        self.last_cited: dict[str, int] = {}
        self.count = 0
        self.last: Citation | None = None
        self.last_in_body: Citation | None = None
        self.last_nested: Citation | None = None

    def remember(self, citation: Citation, paragraph: Paragraph) -> None:
        if paragraph.index:
            return
        self.count += 1
        self.last_cited[str(citation.authority)] = self.count
        if citation.within:
            self.last_nested = citation
        else:
            self.last = citation
            if paragraph.story is Story.BODY:
                self.last_in_body = citation

    def resolve(self, citation: Citation, paragraph: Paragraph) -> Citation:
        if citation.form is Form.FULL:
            # `Brown, 347 U.S. 483, 495` is a short form, if the brief has the whole citation elsewhere.
            fuller = self._case(citation) if str(citation.stated) not in self.full else None
            if fuller is None:
                return _with_pins(citation, citation.stated, None)
            citation = replace(citation, form=Form.SHORT)
        if citation.form is Form.ID:
            return self._id(citation, paragraph)
        stated = citation.stated
        antecedent = self._statute(stated) if stated.kind is Kind.STATUTE else self._case(citation)
        authority = antecedent.stated if antecedent else stated
        return _with_pins(replace(citation, antecedent=antecedent.id if antecedent else None), authority, None)

    def _id(self, citation: Citation, paragraph: Paragraph) -> Citation:
        previous = (self.last_in_body or self.last) if paragraph.story is Story.BODY else self.last
        if citation.within and self.last_nested and self.last_nested.within == citation.within:
            previous = self.last_nested
        if previous is None:
            return citation
        citation = replace(citation, antecedent=previous.id)
        if previous.authority is None:
            return citation
        authority = previous.authority
        if not citation.pins and "_" not in citation.text.partition("(")[0]:
            # A bare Id. is the same page, and so the same judge's opinion.
            judge = tuple(text for text in previous.parentheticals if "J.," in text or "opinion of" in text)
            return replace(
                citation, authority=authority, pins=previous.pins, parentheticals=citation.parentheticals + judge
            )
        if authority.kind is Kind.STATUTE and citation.pins and citation.pins[0].text.startswith("§"):
            authority = _other_section(authority, citation.pins[0].ranges[0][0])
        return _with_pins(citation, authority, previous)

    def _statute(self, stated: Authority) -> Citation | None:
        return self._latest(self.by_section[stated.labels[0].split()[-1]])

    def _named(self, citation: Citation) -> Citation | None:
        """For a short form with nothing but a name."""
        stated = citation.stated
        if stated.name in self.aliases:
            return self.aliases[stated.name]
        listed = {c.id: c for letter in _initials(stated.name) for c in self.by_initial[stated.kind, letter]}
        name = _NUMERAL.sub("", stated.name)
        reached, possible = [], []
        for full in (c for c in listed.values() if names.agree(name, c.stated.name)):
            pages = _distance(citation, full, full.stated.cites[0].pagination) if full.stated.cites else None
            # "New York" has a word of "New State Ice Co.", so a name that only half agrees needs its pin to fit.
            if not (same_case(name, full.stated.name) or not names.tells_apart(name)):
                if pages is not None and 0 <= pages <= _USUAL_CASE:
                    possible.append(full)
            elif pages is not None and 0 <= pages <= LONGEST_CASE:
                reached.append(full)
            elif pages is None or -_SLIP_OF_THE_PEN < pages < 0:
                possible.append(full)
        return self._latest(reached or possible)

    def _case(self, citation: Citation) -> Citation | None:
        stated = citation.stated
        if not stated.cites:
            return self._named(citation)
        pagination = stated.cites[0].pagination
        candidates = self.by_volume[pagination]
        if stated.cites[0].page:
            same = [c for c in candidates if stated.cites[0] in c.stated.cites]
            alias = self.aliases.get(stated.name)
            return self._latest([c for c in same if c is alias or names.shares_a_party(stated.name, c.stated.name)])
        if (alias := self.aliases.get(stated.name)) and alias in candidates:
            return alias
        if stated.name and (named := [c for c in candidates if names.agree(stated.name, c.stated.name)]):
            candidates = named
        elif stated.name and names.tells_apart(stated.name):
            candidates = [
                c for c in candidates if not c.stated.name or _near(citation, c, pagination, pages=_USUAL_CASE)
            ]
        else:
            candidates = [
                c for c in candidates if _distance(citation, c, pagination) is None or _near(citation, c, pagination)
            ] or (candidates if len(candidates) == 1 else [])
        reached = [c for c in candidates if _near(citation, c, pagination)]
        if reached:
            return min(reached, key=lambda c: _distance(citation, c, pagination) or 0)
        return self._latest(candidates)

    def _latest(self, candidates: list[Citation]) -> Citation | None:
        return max(candidates, key=lambda c: self.last_cited.get(str(c.stated), 0), default=None)


def _clipped(stated: Authority) -> bool:
    """It has a first page, but neither a whole name nor a year."""
    return bool(stated.cites and stated.cites[0].page) and not (stated.year or is_caption(stated.name))


def _initials(name: str) -> set[str]:
    """Names that agree share one, however they are abbreviated."""
    return {letter.lower() for letter in re.findall(r"(?<![\w'’])\w", name)}


def _distance(citation: Citation, full: Citation, pagination: str) -> int | None:
    """How many pages the pin lies past the case's first page, where both are known."""
    first = next((cite.page for cite in full.stated.cites if cite.pagination == pagination), "")
    paged = [pin for pin in citation.pins if pin.ranges and not pin.text.startswith("*")]
    pinned = next((pin.ranges[0][0] for pin in paged if pin.paginations in ((pagination,), INHERITED)), "")
    if pagination.partition(" ")[0].isdigit() and int(pagination.partition(" ")[0]) > 1900:
        return None  # a year, and a number that is no page
    return int(pinned) - int(first) if first.isdigit() and pinned.isdigit() else None


def _near(citation: Citation, full: Citation, pagination: str, pages: int = LONGEST_CASE) -> bool:
    distance = _distance(citation, full, pagination)
    return distance is not None and 0 <= distance <= pages


def _other_section(authority: Authority, section: str) -> Authority:
    """`42 U.S.C. § 1983. Id. § 1988(b).` cites another section of the same code."""
    code = authority.name.rpartition(" ")[0].removesuffix("§").strip()
    number = labels.whole_section(section)
    return Authority(Kind.STATUTE, f"{code} § {number}".strip(), labels=(labels.code_key(code, number),))


def _with_pins(citation: Citation, authority: Authority, previous: Citation | None) -> Citation:
    """Says what the pages are pages of, where the citation itself does not."""

    def placed(pin: Pin) -> Pin:
        if pin.paginations != INHERITED:
            return pin
        earlier = [
            p.paginations for p in (previous.pins if previous else ()) if p.text[0] not in "¶§" and ":" not in p.text
        ]
        starred = [cite for cite in authority.cites if cite.reporter == "WL" or "LEXIS" in cite.reporter]
        if pin.text.startswith("*") and starred:
            paginations: tuple[str, ...] = (starred[0].pagination,)
        elif earlier and not (earlier[0] == (PAGE,) and authority.cites and authority.cites[0].page):
            paginations = earlier[0]
        elif authority.cites:
            paginations = (authority.cites[0].pagination,)
        elif authority.kind is Kind.RECORD:
            paginations = labels.paginations(authority.labels)
        else:
            paginations = (PAGE,) if authority.docket else INHERITED
        return replace(pin, paginations=paginations)

    return replace(citation, authority=authority, pins=tuple(map(placed, citation.pins)))
