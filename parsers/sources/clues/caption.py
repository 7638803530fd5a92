"""Finds the clues that a caption, a running head or a filing stamp gives of the case: name, number, court and date."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from engine.model.identity import SUPREME_COURT, About, Clue, Where
from parsers.sources import captions
from parsers.sources.clues import citations
from parsers.sources.clues.front import Front, plain

_STAMP_DOCKET = re.compile(r"(?:(?i:Case|Appeal)(?: No\.)?[:#\s]+|^)(\d[\w:-]+)")
_SUPREME = re.compile(r"(?i)supreme court\s+of\s+(?:the )?united states|U\.S\. Supreme Court")
_BELOW = re.compile(r"(?i)certiorari|appeal(?:s|ed)? (?:from|by)|review (?:of|from)|history|›|\bjudge\b")
"""Marks a line about the court below, or a website's menu."""
_GOES_ON = re.compile(r"(?i)circuit\.?$|district(?: of|$)|^for the|^of (?:the )?\w+|state of \w+$|^[NSEWCM]?\.?D\. ")
_JUDGES = (
    (re.compile(r"(?i)\b(?:district|magistrate) judge[.:]?$"), "United States District Court"),
    (
        re.compile(r"(?i), (?:senior |chief )?circuit judge(?:, \w+ing)?[.:]?$"),
        "United States Court of Appeals (a circuit judge writes)",
    ),
)
"""An opinion with no caption shows its court by its author's office."""
_YEAR = re.compile(r"\((?:[^()]{0,40}[ .])?((?:1[789]|20)\d\d)\)|(\d{4}) - Google Scholar")
_PAGE_NUMBER = re.compile(r"^\d+\t|\t\d+$")
_MOST_CAPTIONS = 6
"""Consolidated cases have a caption each."""


def names(front: Front, own: Sequence[citations.CitedLine]) -> Iterator[Clue]:
    """Yields every form of the case's name, the plainest first."""
    titles = [(line.sheet, captions.short_name(line.text)) for line, _ in own]
    # Without their pages' numbers, the heads are only a few.
    unnumbered = Counter(_PAGE_NUMBER.sub("\t", text) for text in front.heads.elements())
    counted = Counter(name for text, n in unnumbered.items() for name in [captions.short_name(text)] * n if name)
    heads = [Clue(About.CAPTION, name, Where.RUNNING_HEAD) for name, _ in counted.most_common(2)]
    lines = front.caption
    # After the court below is named, or the contents begin, a name is another case's.
    end = next((at for at, line in enumerate(lines) if re.match(r"(?i)table of (?:cont|auth)", line.text)), None)
    found = [(lines[at].sheet, name) for at, name in captions.parties([line.text for line in lines[:end]])]
    titled, whole = (
        [Clue(About.CAPTION, name, Where.HEADING, sheet) for sheet, name in each if name]
        for each in (titles, found[:_MOST_CAPTIONS])
    )
    wraps = any(page.heads[1:-1] for page in front.pages[1:3])  # a head that wraps is a fragment
    yield from (*whole, *heads, *titled) if wraps else (*titled, *heads, *whole)


def dockets(front: Front) -> Iterator[Clue]:
    """Yields the case's own numbers, and not those of the court below."""
    below = 0
    for at, line in enumerate(front.lines[: len(front.caption) + 30]):
        below = 3 if re.match(r"(?i)(?:on )?appeals? from|.*\bD\.? ?C\. No\.$", line.text) else below - 1
        found = captions.dockets(line.text, strict=at >= len(front.caption) or below > 0)
        if not found and at and re.search(r"(?i)(?:case|action|docket) no\.$", front.lines[at - 1].text):
            found = captions.dockets("No. " + line.text.rpartition("\t")[2])
        # Past the caption, "No. 1" is an item in a list.
        found = [number for number in found if at < len(front.caption) or len(number) > 3]
        yield from (Clue(About.DOCKET, number, Where.HEADING, line.sheet) for number in found)
    for head, count in front.heads.most_common(4):
        found = [number for cell in head.split("\t") for number in captions.dockets(cell, strict=True)]
        yield from (Clue(About.DOCKET, number, Where.RUNNING_HEAD) for number in found if count > 1)
    for stamp in front.stamps[:1]:
        if number := _STAMP_DOCKET.search(stamp.text):
            yield Clue(About.DOCKET, number[1], Where.STAMP, stamp.sheet)


def court(front: Front) -> Iterator[Clue]:
    """Yields the court that the caption names, or else the one that the author's office implies."""
    lines = [line for line in front.caption if not _BELOW.search(line.text)]
    if _SUPREME.search(" ".join(line.text for line in lines)):
        yield Clue(About.COURT, SUPREME_COURT, Where.HEADING)
        return
    for at, line in enumerate(lines):
        cell = next((cell for cell in line.text.split("\t") if captions.COURT.search(cell)), "")
        if cell and not line.prose and not captions.names_parties(cell):
            after = (each.text.rpartition("\t")[2] for each in lines[at + 1 : at + 2])
            goes_on = [text for text in after if _GOES_ON.search(text) or cell.endswith((",", "D."))]
            yield Clue(About.COURT, " ".join([cell, *goes_on]).strip(" .,"), Where.HEADING, line.sheet)
            return
    # The court's name is set aside as a running head where a cover and the first page both open with it.
    for page in front.pages[:1]:
        if head := next((text for text in page.heads if _is_a_court(text)), ""):
            yield Clue(About.COURT, head, Where.HEADING, page.sheet)
            return
    offices = (name for row in front.rows[:4] for office, name in _JUDGES if office.search(plain(row.text)[:120]))
    # A district judge may sit on a circuit's panel, and the text then says so.
    if not front.stamps and (name := next(offices, "")) and "by designation" not in front.opening + front.closing:
        yield Clue(About.COURT, name, Where.TEXT)


def _is_a_court(head: str) -> bool:
    return bool(captions.COURT.search(head)) and not (re.search(r"\d|\t", head) or captions.names_parties(head))


def dates(front: Front, own: Sequence[citations.CitedLine]) -> Iterator[Clue]:
    """Yields each day on which the document says that it was issued, or its year where it says no more."""
    cited = [(text, Where.RUNNING_HEAD) for text, _ in front.heads.most_common(6) if citations.in_head(text)]
    cited += [(line.text, Where.HEADING) for line, _ in own]
    for text, where in cited:
        if year := _YEAR.search(text):
            yield Clue(About.DATE, year[1] or year[2], where)
    lines = [
        line
        for line in front.lines[: len(front.caption) + 12]
        if not (line.prose or _BELOW.search(line.text[:30]) or line.text.startswith("*"))
    ]
    said = [(line, found) for line in lines for found in captions.DECIDED.finditer(line.text)]
    said.sort(key=lambda pair: "decided" not in pair[1][0].lower())
    # A date alone above the court's name is the day on which the file was printed.
    top = next((at for at, line in enumerate(lines) if captions.COURT.search(line.text)), len(lines))
    alone = [(line, found) for line in lines[top:] if (found := captions.DATE_ALONE.search(line.text))]
    for line, found in said or alone:
        yield Clue(About.DATE, captions.day(next(filter(None, found.groups()))), Where.HEADING, line.sheet)
    for stamp in front.stamps[:1]:
        if filed := captions.DECIDED.search(stamp.text):
            yield Clue(About.DATE, captions.day(filed[1] or filed[2]), Where.STAMP, stamp.sheet)
