"""What the form rules see of a brief, and what they say of it."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from engine.form.style import Style, styles_in
from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Citation, Form, Pack
from engine.model.results import Finding, QuotationResult, Results, Severity
from engine.model.source import Source
from engine.model.values import Value

Years = Callable[[str], tuple[int, int] | None]
"""A reporter's first and last year; None for one that no table lists."""

_LEADER = re.compile(r"(?:(?:\. ?){4,}|…{2,}|\t)\s*(?:passim|[\divx]+(?:[,–-] ?[\divx]+)*)\s*$", re.I)


class Flaw(Value, frozen=True):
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
        return Finding(self.rule, self.severity, self.message)


class Draft:
    def __init__(self, pack: Pack, results: Results, years: Years, style: Style | None) -> None:
        self.pack, self.years = pack, years
        self.by_id = {citation.id: citation for citation in pack.citations}
        self.order = {citation.id: at for at, citation in enumerate(pack.citations)}
        self.citations = [citation for citation in pack.citations if not self.in_table(citation)]
        """In reading order, without those in a table of authorities."""
        self.cases = [c for c in self.citations if c.stated.kind is Kind.CASE and c.form is Form.FULL]
        self.styles = (style,) if style else styles_in(self.citations)
        """The commonest first."""
        self.sources = {source.id: source for source in pack.sources}
        self.quotations: dict[str | None, list[QuotationResult]] = defaultdict(list)
        for result in results.quotations:
            self.quotations[result.citation].append(result)

    @cached_property
    def files(self) -> dict[ReporterCite, list[Source]]:
        """The sources that say they begin at each citation."""
        files: dict[ReporterCite, list[Source]] = defaultdict(list)
        for source in self.pack.sources:
            for cite in source.identity.cites:
                if cite.page:
                    files[cite].append(source)
        return files

    def in_table(self, citation: Citation) -> bool:
        """A table of authorities that was typed by hand shows itself by its leaders and page numbers."""
        paragraph = self.pack.brief.paragraphs[citation.place.start.paragraph]
        return paragraph.index or bool(_LEADER.search(paragraph.text, max(0, len(paragraph.text) - 80)))

    def vouched(self, citation: Citation) -> bool:
        """Whether a file in the folder bears this citation, which then is right whatever our tables say."""
        files = [source for cite in citation.stated.cites for source in self.files[cite]]
        return any(source.identity.year in ("", citation.stated.year) or not citation.stated.year for source in files)


def numbered_by_year(cite: ReporterCite) -> bool:
    """`2020 WL 5991503` and `2005 UT 86`: the volume is a year, and what follows is no page."""
    return len(cite.volume) == 4 and cite.volume > "1900"


def is_database(cite: ReporterCite) -> bool:
    return cite.reporter == "WL" or "LEXIS" in cite.reporter


def party(name: str) -> str:
    """The party that a short form would use."""
    first, *second = re.split(r" vs?\.? ", name, maxsplit=1)
    governmental = re.match(r"(?:United States|State|People|Commonwealth)\b", first)
    return (second[0] if second and governmental else first).split(",")[0]
