"""Holds a brief's table of authorities against its text: entries that are missing, never cited, or wrongly paged."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.model.identity import Kind
from engine.model.pack import Authority, Citation, Form, Pack, Paragraph
from engine.model.results import Finding, Severity
from engine.text.case_names import is_caption, search_words
from engine.text.words import skeleton

MISSING, UNCITED, PAGES = "table-missing", "table-uncited", "table-page"
_FEWEST_ENTRIES = 3
"""Fewer cases than this are a table of contents that names some."""
_MANY_MISSING = 10
"""A table that is merely out of date may lack this many cases, however few it lists."""
_LISTED = re.compile(r"(?:\.{2,}|\. \.|…|\t)[.\s]*(?P<pages>\d[\d,\s–-]*)$")
_LONGEST_RANGE = 50
_FEW_SLIPS = 3
"""A table with more faults of one kind is out of date, and gets one note for them all."""
_STALE = {
    MISSING: "It lacks {} cases",
    UNCITED: "It lists {} authorities that the brief never cites",
    PAGES: "Its pages are wrong for {} cases",
}


class _Fault(NamedTuple):
    """Holds one fault of a table, worded as a note of its own and as an item among others."""

    citation: str
    message: str
    in_a_list: str


def findings(pack: Pack) -> Iterator[tuple[str, Finding]]:
    """Yields findings, each with its citation. A brief with no table has none."""
    if not any(paragraph.index for paragraph in pack.brief.paragraphs):
        return
    table = _AuthorityTable(pack)
    if len({str(entry.authority) for entry in table.entries if entry.stated.kind is Kind.CASE}) < _FEWEST_ENTRIES:
        return
    faults: dict[str, list[_Fault]] = defaultdict(list)
    for rule, fault in _faults(table):
        faults[rule].append(fault)
    for rule, alike in faults.items():
        if len(alike) > _FEW_SLIPS:
            yield alike[0].citation, _for_the_table(rule, alike)
        else:
            yield from ((each.citation, Finding(rule, Severity.NOTE, each.message)) for each in alike)


def _for_the_table(rule: str, faults: Sequence[_Fault]) -> Finding:
    """Returns one note for a table that is out of date, which lists its faults of one kind."""
    listed = "; ".join(each.in_a_list for each in faults)
    message = (
        f"The table of authorities seems to be out of date. {_STALE[rule].format(len(faults))}: {listed}. Update it."
    )
    return Finding(rule, Severity.NOTE, message, tuple(each.citation for each in faults[1:]))


def _faults(table: "_AuthorityTable") -> Iterator[tuple[str, _Fault]]:
    """Yields each fault of the table, with its rule."""
    for first in _missing(table):
        message = f"{first.authority} is not in the table of authorities. Add it."
        yield MISSING, _Fault(first.id, message, str(first.authority))
    for entry in table.entries:
        authority = entry.authority
        if authority is None or entry.partial or not _keys(authority):
            continue
        if str(authority) not in table.cited and not _named(authority, table.text):
            message = f"{authority} is in the table of authorities, but the brief never cites it. Remove the entry."
            yield UNCITED, _Fault(entry.id, message, str(authority))
        elif (
            authority.kind is Kind.CASE
            and not _is_for_a_paper(table, entry)
            and (wrong := _wrong_pages(table, authority))
        ):
            given, right = wrong
            message = f"The table gives {given} for this case, but the brief cites it at {right}. Correct the table."
            yield PAGES, _Fault(entry.id, message, f"{authority.name or authority} is at {right}")


def _is_for_a_paper(table: "_AuthorityTable", entry: Citation) -> bool:
    """Tells whether an entry names its case only after the title of a paper that was filed in it."""
    at, offset = entry.place.start
    return not entry.stated.cites and table.paragraphs[at].text.endswith(", ", 0, offset)


def _missing(table: "_AuthorityTable") -> list[Citation]:
    """Returns the first citation of each case that the table lacks.

    A table that lacks most of them was made for one paper among several that are bound together, and none is returned.
    """
    firsts = (
        next((c for c in each if c.form is Form.FULL and c.within is None), None) for each in table.cited.values()
    )
    # The opinions below are cited with no name, and no table lists them.
    cases = [c for c in firsts if c and c.stated.kind is Kind.CASE and c.stated.cites and is_caption(c.stated.name)]
    missing = [each for each in cases if not each.partial and not _named(each.stated, table.listed)]
    return [] if len(missing) > _MANY_MISSING and 2 * len(missing) > len(cases) else missing


class _AuthorityTable:
    """Parts a brief into its table's entries and its text."""

    def __init__(self, pack: Pack) -> None:
        self.paragraphs = pack.brief.paragraphs
        self.entries: list[Citation] = []
        self.cited: dict[str, list[Citation]] = defaultdict(list)
        seen = set()
        for citation in pack.citations:
            at = citation.place.start.paragraph
            if not self.paragraphs[at].index:
                self.cited[str(citation.authority)].append(citation)
            elif at not in seen and citation.form is Form.FULL:  # the rest of an entry is its history
                seen.add(at)
                self.entries.append(citation)

    @cached_property
    def listed(self) -> bytes:
        """Returns the letters from the table's first entry to its last, since an entry may go unrecognised."""
        first, last = (self.entries[at].place.start.paragraph for at in (0, -1))
        beside = (each for at, each in enumerate(self.paragraphs) if each.index or first - 2 <= at <= last + 2)
        return skeleton(" ".join(each.text for each in beside))

    @cached_property
    def text(self) -> bytes:
        return skeleton(" ".join(each.text for each in self.paragraphs if not each.index))

    @cached_property
    def by_page(self) -> dict[str, bytes]:
        """Returns the letters on each printed page. A Word file has none, since only Word knows its pages."""
        pages: dict[str, list[str]] = defaultdict(list)
        for paragraph in (each for each in self.paragraphs if not each.index):
            ends = [*(offset for offset, _ in paragraph.pages[1:]), len(paragraph.text)]
            for (start, label), end in zip(paragraph.pages, ends, strict=False):
                pages[label].append(paragraph.text[start:end])
        return {label: skeleton(" ".join(texts)) for label, texts in pages.items() if label.isdecimal()}


def _keys(authority: Authority) -> list[bytes]:
    """Returns letters of which any mention of the authority has at least one run."""
    if authority.kind is Kind.CASE:
        numbers = [str(cite) for cite in authority.cites if cite.page]
        return [skeleton(each) for each in (*search_words(authority.name), *numbers, authority.docket) if each]
    section = authority.provision.section if authority.provision else ""
    # The text may cite `1798.99.31` in a range, or by its last part alone once it has cited the chapter.
    chapter = section.rpartition(".")[0]
    return [skeleton(chapter if "." in chapter else section)] if section else []


def _named(authority: Authority, letters: bytes) -> bool:
    keys = _keys(authority)
    return not keys or any(key in letters for key in keys)


def _wrong_pages(table: _AuthorityTable, authority: Authority) -> tuple[str, str] | None:
    """Returns an entry's pages and the right ones, if they differ. A page with only an *Id.* may be listed or not."""
    rows = [table.paragraphs[e.place.start.paragraph].text for e in table.entries if e.authority == authority]
    written = [_LISTED.search(row.rstrip()[-160:]) for row in rows]
    citations = table.cited.get(str(authority), [])
    places = [_pages(table.paragraphs, citation) for citation in citations]
    if not (all(written) and places and all(page in table.by_page for each in places for page in each) and all(places)):
        return None
    given = ", ".join(" ".join(each["pages"].split()) for each in written if each)
    runs, cited = _runs(given), {page for each in places for page in each}
    listed = {page for run in runs for page in run}
    cited |= {page for page in listed if _named(authority, table.by_page.get(page, b""))}
    # The discussion may run over from a page that is rightly listed, without the case's name.
    discussed = cited | {str(int(page) + step) for page in cited & listed for step in (-1, 1)}
    idle = [run for run in runs if not discussed.intersection(run)]
    whole = (each for c, each in zip(citations, places, strict=True) if c.form is Form.FULL and c.stated.name)
    left_out = [each[0] for each in whole if not set(each) & listed]
    return (given, ", ".join(sorted(cited, key=int))) if idle or left_out else None


def _pages(paragraphs: Sequence[Paragraph], citation: Citation) -> list[str]:
    """Returns the printed pages that a citation stands on."""
    (at, start), (_, end) = citation.place
    pages = paragraphs[at].pages
    first = max((offset for offset, _ in pages if offset <= start), default=0)
    return [label for offset, label in pages if first <= offset < end]


def _runs(listed: str) -> list[list[str]]:
    """Returns the pages of each item in a list such as `7, 58–59`."""
    runs = []
    for first, last in re.findall(r"(\d{1,4})(?:\s*[–-]\s*(\d{1,4}))?", listed):
        end = int(first[: -len(last)] + last if len(last) < len(first) else last) if last else int(first)
        runs.append([str(page) for page in range(int(first), min(end, int(first) + _LONGEST_RANGE) + 1)])
    return runs
