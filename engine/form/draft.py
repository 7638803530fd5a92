"""Holds what the form rules see of a brief, and what they say of it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

from engine.form.manuals import Liberty, Style
from engine.form.style import styles_of
from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Citation, Form, Pack, Paragraph, Place
from engine.model.results import Finding, QuotationResult, Results, Severity
from engine.model.source import Source
from engine.model.values import Value
from engine.text.case_names import is_caption

Years = Callable[[str], tuple[int, int] | None]
"""A reporter's first and last year; None for one that no table lists."""

_LEADER = re.compile(r"(?:(?:\. ?){4,}|…{2,}|\t)\s*(?:passim|[\divx]+(?:[,–-] ?[\divx]+)*)\s*$", re.I)
_SCAN_SLIP = re.compile(
    r"(?=[afilot\d])\b(?:(?:of|if|to|in|for|that|and)the|of(?:a|its|this|an)|tbe|tlie|\d+[lI]\d+|l\d\d+)\b"
)
_SCAN_SLIPS, _SCAN_SLIP_EVERY = 3, 15_000
"""A typist makes such a slip once or twice. A scan makes at least this many, and one in so many characters."""
_ENTRY_LINES = 4
"""Paragraphs over which one entry of a table may be broken, when a PDF's lines were taken for paragraphs."""
_ENTRY_LINE = 220
_SHORTENED = (Form.SHORT, Form.SUPRA)
_NEARBY = 160
"""Characters that are read on either side of a citation."""


class Flaw(Value, frozen=True):
    """A flaw is one point of advice on one citation."""

    citation: str
    message: str
    severity: Severity = Severity.NOTE
    point: str = ""
    """Flaws of one rule that share a point are reported once."""
    rule: str = ""
    others: tuple[str, ...] = ()
    """The later citations with the same point."""

    @property
    def finding(self) -> Finding:
        """Returns the flaw as a finding."""
        return Finding(self.rule, self.severity, self.message)


class Draft:
    """A draft is a brief's citations, with the lookups that several rules share."""

    def __init__(self, pack: Pack, results: Results, years: Years, style: Style | None) -> None:
        self.pack, self.years = pack, years
        self.by_id = {citation.id: citation for citation in pack.citations}
        self.table = _table(pack.brief.paragraphs)
        self.order = {citation.id: at for at, citation in enumerate(pack.citations)}
        self.citations = [each for each in pack.citations if each.place.start.paragraph not in self.table]
        """In reading order, without those in a table of authorities."""
        self.cases = [c for c in self.citations if c.form is Form.FULL and c.stated.kind is Kind.CASE]
        self.cites = [(full, cite) for full in self.cases for cite in full.stated.cites]
        """The cases, each once with every reporter cite that it has."""
        self.shorts = [c for c in self.citations if c.form in _SHORTENED]
        self.styles = (style,) if style else styles_of(pack.brief, self.citations)
        """Advice is written in the first."""
        self.sources = {source.id: source for source in pack.sources}
        self.quotations: dict[str | None, list[QuotationResult]] = defaultdict(list)
        for result in results.quotations:
            self.quotations[result.citation].append(result)

    @cached_property
    def files(self) -> dict[ReporterCite, list[Source]]:
        """Returns the sources that say they begin at each citation."""
        files: dict[ReporterCite, list[Source]] = defaultdict(list)
        for source in self.pack.sources:
            for cite in source.identity.cites:
                if cite.page:
                    files[cite].append(source)
        return files

    @cached_property
    def in_volume(self) -> dict[str, list[tuple[Citation, ReporterCite]]]:
        """Returns the cases that are cited with their whole names in each volume, each with its cite there."""
        found: dict[str, list[tuple[Citation, ReporterCite]]] = defaultdict(list)
        for full, cite in self.cites:
            if is_caption(full.stated.name):
                found[cite.pagination].append((full, cite))
        return found

    @cached_property
    def in_reporter(self) -> dict[str, list[tuple[Citation, ReporterCite]]]:
        """Returns the cases that are cited in each reporter, each with its cite there."""
        found: dict[str, list[tuple[Citation, ReporterCite]]] = defaultdict(list)
        for full, cite in self.cites:
            found[cite.reporter].append((full, cite))
        return found

    def in_table(self, citation: Citation) -> bool:
        """Tells whether a citation is an entry in a table of authorities or of contents."""
        return citation.place.start.paragraph in self.table

    @cached_property
    def _quoted(self) -> dict[int, list[Place]]:
        """Returns the places of the quotations that touch each paragraph."""
        quoted: dict[int, list[Place]] = defaultdict(list)
        for place in (quotation.place for quotation in self.pack.quotations):
            for at in range(place.start.paragraph, place.end.paragraph + 1):
                quoted[at].append(place)
        return quoted

    def open_to_advice(self, citation: Citation) -> bool:
        """Tells whether a citation was wholly understood, and is the writer's own rather than a quoted source's."""
        start, end = citation.place
        places = self._quoted[start.paragraph]
        at = bisect_right(places, start, key=lambda place: place.start)
        cut_off = citation.text.count("(") > citation.text.count(")") and not citation.parentheticals
        return not (citation.partial or cut_off or (at and end <= places[at - 1].end))

    @cached_property
    def misread(self) -> bool:
        """Tells whether the text is from a poor scan, whose spaces, stops and figures are not the writer's."""
        texts = [paragraph.text for paragraph in self.pack.brief.paragraphs]
        return sum(map(_scan_slips, texts)) >= max(_SCAN_SLIPS, len(" ".join(texts)) / _SCAN_SLIP_EVERY)

    def permits(self, liberty: Liberty) -> bool:
        """Tells whether any of the brief's styles allows something that the Bluebook does not."""
        return any(liberty in style.liberties for style in self.styles)

    def before(self, citation: Citation) -> str:
        """Returns the words just before a citation."""
        at, offset = citation.place.start
        return self.pack.brief.paragraphs[at].text[max(0, offset - _NEARBY) : offset]

    def after(self, citation: Citation) -> str:
        """Returns the words just after a citation, and the next paragraph's if its own ends in mid-sentence."""
        at, offset = citation.place.end
        own, *following = (each.text for each in self.pack.brief.paragraphs[at : at + 2])
        rest = own[offset : offset + _NEARBY]
        broken = not re.search(r"[.?!][”’\")]*\s*$", own[-8:]) or rest.count("(") > rest.count(")")
        return " ".join([rest, *(each[:_NEARBY] for each in following if broken)])[:_NEARBY]

    def closed(self, citation: Citation) -> bool:
        """Tells whether a citation ends at a bracket or at punctuation, so that its last number is surely its own."""
        at, offset = citation.place.end
        following = self.pack.brief.paragraphs[at].text[offset : offset + 2]
        return not citation.text[-1].isdigit() or (bool(following.strip()) and not re.match(r" [A-Z]", following))

    def vouched(self, citation: Citation) -> bool:
        """Tells whether a file in the folder bears this citation, which then is right whatever our tables say."""
        files = [source for cite in citation.stated.cites for source in self.files[cite]]
        return any(source.identity.year in ("", citation.stated.year) or not citation.stated.year for source in files)


@lru_cache(maxsize=1 << 12)
def _scan_slips(text: str) -> int:
    """Returns how many of the slips that a scan makes are in a paragraph."""
    return len(_SCAN_SLIP.findall(text))


@lru_cache(maxsize=1 << 12)
def _ends_in_a_leader(text: str) -> bool:
    return bool(_LEADER.search(text[-80:]))


def _table(paragraphs: Sequence[Paragraph]) -> set[int]:
    """Returns the paragraphs of tables. One typed by hand is known by its leaders, which end each entry's last line."""
    found = {at for at, each in enumerate(paragraphs) if each.index or _ends_in_a_leader(each.text)}
    for last in sorted(found):
        for at in range(last - 1, max(-1, last - _ENTRY_LINES), -1):
            if at in found or len(paragraphs[at].text) > _ENTRY_LINE:
                break
            found.add(at)
    return found


def is_database(cite: ReporterCite) -> bool:
    """Tells whether a cite is Westlaw's or Lexis's own number."""
    return cite.reporter == "WL" or "LEXIS" in cite.reporter


@lru_cache(maxsize=1 << 12)
def party(name: str) -> str:
    """Returns the party that a short form would use."""
    first, *second = re.split(r" vs?\.? ", name, maxsplit=1)
    governmental = re.match(r"(?:United States|State|People|Commonwealth)\b", first)
    return (second[0] if second and governmental else first).split(",")[0]
