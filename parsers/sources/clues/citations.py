"""Finds the citations that a document gives as its own, in its heading, its running heads or its closing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import filterfalse

from engine.model.identity import About, Clue, ReporterCite, Where
from parsers.authorities import reporters
from parsers.document import Page
from parsers.sources import captions
from parsers.sources.clues.front import Front, HeadingLine, is_stamp

_VOLUME = re.compile(r"(?:^|\t|[a-z.] |Volume )(\d{1,3}) U\. ?S\.(?:$|\t| Part)")
_WEST_VOLUME = re.compile(r"(\d{1,4}) ([A-Z][A-Z ]+? (?:REPORTER|SUPPLEMENT|APPENDIX|DECISIONS))(?:, (\d\w+) SERIES)?")
_WEST_TITLES = {
    "FEDERAL REPORTER": "F.",
    "FEDERAL SUPPLEMENT": "F. Supp.",
    "FEDERAL APPENDIX": "F. App'x",
    "FEDERAL RULES DECISIONS": "F.R.D.",
    "FEDERAL CLAIMS REPORTER": "Fed. Cl.",
    "SUPREME COURT REPORTER": "S. Ct.",
    "ATLANTIC REPORTER": "A.",
    "PACIFIC REPORTER": "P.",
    "SOUTHERN REPORTER": "So.",
    "NORTH EASTERN REPORTER": "N.E.",
    "NORTH WESTERN REPORTER": "N.W.",
    "SOUTH EASTERN REPORTER": "S.E.",
    "SOUTH WESTERN REPORTER": "S.W.",
    "BANKRUPTCY REPORTER": "B.R.",
    "CALIFORNIA REPORTER": "Cal. Rptr.",
    "NEW YORK SUPPLEMENT": "N.Y.S.",
}
LABEL = r"\W*(?:(?i:cite as|(?:official |neutral |opinion )?(?:citation|number)):? )?"
_PROSE_BEFORE = 2
"""Lines of prose, such as a notice about publication, that may stand above a document's own citation."""
_LONGEST_LINE = 400

CitedLine = tuple[HeadingLine, list[reporters.Found]]
"""A line of the heading, with the document's own citations that it holds."""


def head_cites(page: Page) -> list[ReporterCite]:
    """Returns the reporters' volumes and citations that a page's running heads show."""
    # Beside "Cite as", another reporter's citation is only of the page that the text has reached.
    own = [cite for text in page.heads if "Cite as" in text for cite in in_head(text)]
    return own or [cite for text in page.heads for cite in in_head(text)]


@lru_cache(maxsize=256)
def in_head(text: str) -> tuple[ReporterCite, ...]:
    """Returns the reporters' volumes and citations in one running head."""
    if west := _WEST_VOLUME.search(text):
        reporter = reporters.standard(_WEST_TITLES.get(west[2], "?") + (west[3] or ""))
        return (ReporterCite(west[1], reporter),) if reporter else ()
    if volume := _VOLUME.search(text):
        return (ReporterCite(volume[1], "U.S."),)
    cells = () if is_stamp(text) else filterfalse(str.isdecimal, text.split("\t"))
    return tuple(found.cite for cell in cells for found in _full(cell))


def _full(text: str) -> list[reporters.Found]:
    return [found for found in reporters.find(text) if found.known and not found.short]


def merged(cites: Sequence[ReporterCite]) -> tuple[ReporterCite, ...]:
    """Returns one citation for each reporter, with a first page if any has it."""
    kept: dict[str, ReporterCite] = {}
    for cite in cites:
        known = kept.setdefault(cite.reporter, cite)
        if known.volume in (cite.volume, "___") and not known.page:
            kept[cite.reporter] = cite
    return tuple(kept.values())


def clue(cite: ReporterCite, where: Where, sheet: int = 0) -> Clue:
    """Returns the clue that a document gives this citation as its own."""
    return Clue(About.CITATION, str(cite) if cite.page else cite.pagination, where, sheet, cite)


def in_running_heads(front: Front) -> Iterator[Clue]:
    """Yields the reporters in the heads. OCR misreads some, so each must be in a fair share of those that have one."""
    pages = front.pages or list(dict.fromkeys(row.page for row in front.rows))
    counts = Counter(cite for page in pages for cite in head_cites(page))
    common = merged([cite for cite, count in counts.most_common() if count * 2 > max(counts.values())])
    # A slip opinion's later heads may misprint the volume that its first gives.
    first = [cite for page in pages[:1] if not page.scanned for cite in head_cites(page) if not cite.page]
    for cite in (*common, *(cite for cite in first if cite.volume not in {each.volume for each in common})):
        # Where every page is shared with a neighbour, only the volume in the heads is surely this case's.
        yield clue(cite if front.pages else ReporterCite(cite.volume, cite.reporter), Where.RUNNING_HEAD)


def own_lines(front: Front) -> Iterator[CitedLine]:
    """Yields the lines of the heading that hold nothing but the document's citations, or its name and those."""
    lines, prose, cited, titled = front.lines, 0, False, False
    for at, line in enumerate(lines):
        prose += line.prose
        if prose > _PROSE_BEFORE and at >= len(front.caption):
            return
        listed = at > 0 and lines[at - 1].text == "Reporter"
        wraps = listed and line.text.count(";") > 1 and bool(line.sheet) and at + 1 < len(lines)
        text = f"{line.text} {lines[at + 1].text}" if wraps else line.text
        if len(text) > _LONGEST_LINE or not (found := _full(text)):
            continue
        lead, rest = text[: found[0].start], text[found[-1].end :]
        # A citation that a sentence runs into, or that has a pin, is one that the text mentions.
        mentioned = (at > 0 and lines[at - 1].prose and not re.search(r"[.)\]]$", lines[at - 1].text)) or re.match(
            r", (?:at )?\d+\b(?! [A-Z])", rest
        )
        alone = re.fullmatch(LABEL, lead) and not re.search(r"[a-z]{4}", rest.split("(")[0])
        named = (
            not (titled or (prose and not lead.startswith("[Cite as")))
            and not (cited and any(captions.names_parties(above.text) for above in lines[:at]))
            and not re.match(r"(?:See|In(?! re)|Cf\.|Accord) ", lead)
            and captions.names_parties(lead)
            and re.fullmatch(r"\s*(?:\(.*\))?\W*", rest)
        )
        if listed or ((alone or named) and not mentioned):
            cited, titled = True, titled or bool(named)
            yield line._replace(text=text), found


def in_heading(front: Front, own: Sequence[CitedLine]) -> Iterator[Clue]:
    """Yields the reporter citations of the heading, of the first page's foot, and of a service's closing list."""
    for line, found in own:
        for cite in (each.cite for each in found):
            marks_a_page = line.text.startswith("[") and cite.page.isdigit() and _next_page_follows(cite, front)
            yield clue(ReporterCite(cite.volume, cite.reporter) if marks_a_page else cite, Where.HEADING, line.sheet)
    for page in front.pages[:1]:
        for text in page.footers:
            if (found := _full(text)) and (found[0].start, found[0].end) == (0, len(text)):
                yield clue(found[0].cite, Where.HEADING, page.sheet)
    rows = front.rows
    for at in range(len(rows) - 1):
        if rows[at].text.strip() == "All Citations":
            listed = " ".join(row.text for row in rows[at + 1 : at + (3 if rows[at + 1].page.sheet else 2)])
            listed = re.split("Footnotes|End of Document", listed)[0]
            yield from (clue(each.cite, Where.CLOSING, rows[at].page.sheet) for each in _full(listed))
            return


def _next_page_follows(cite: ReporterCite, front: Front) -> bool:
    """Returns whether the text goes on to mark the next page likewise, as in "[561 U.S. 7]" and "[561 U.S. 8]"."""
    return any(f"{cite.pagination} {int(cite.page) + 1}]" in row.text for row in front.rows[:200])


def declared(own: Sequence[CitedLine]) -> dict[str, ReporterCite]:
    """Returns, by its stars, the reporter that the heading says each series of page marks follows."""
    marked = ((re.match(r" ?(\*+)(?!\d)", line.text[each.end :]), each) for line, found in own for each in found)
    return {sign[1]: each.cite for sign, each in marked if sign}
