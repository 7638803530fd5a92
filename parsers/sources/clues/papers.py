"""Finds the clues that name a paper or a work: its title, docket entry, exhibit cover and title page."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from engine.model.identity import About, Clue, Where
from parsers.document import Page, finished, is_prose
from parsers.sources import captions
from parsers.sources.clues import transcripts
from parsers.sources.clues.front import Front, HeadingLine, is_stamp

_ENTRY = re.compile(r"(?i)\b(?:Doc(?:ument)?|ECF No|DktEntry|Dkt)\b[.:#\s]*(\d+(?:[-–]\d+)?)")
_NYSCEF = re.compile(r"NYSCEF DOC\. NO\. (\d+)")
_DOCUMENT = re.compile(
    r"(?i)\b(?:complaint|answer|counterclaim|petition|indictment|declaration|affidavit|affirmation|deposition|"
    r"transcript|motion|memorandum|brief|opposition|response|reply|stipulation|statement of|report|agreement|"
    r"contract|lease|policy|appendix|excerpts of record|record on appeal|(?:administrative|clerk.?s"
    r"|reporter.?s) record|"
    r"clerk.s papers|order|opinion|judgment|decision|findings|notice of|objections?|interrogatories|verdict|"
    r"docket for case|general docket|docket (?:sheet|report)|register of actions)\b"
)
_NO_TITLE = re.compile(
    r"(?i)attorneys? for|counsel for|\b(?:on|upon) (?:petition|motion|(?:the )?brief)|^on appeal|official report|"
    r"notice:|^re:|\d WL \d|"
    r"\b(?:opinion|decision) (?:was|is|filed|by|issued|no)|^appeals? from|oral argument|privacy policy|\.{4}|^\(|"
    r"^(?:hearing|date|time|trial)\b.*:|^opinion summar"
)
_RUNS_ON = re.compile(r"(?i)(?:\b(?:of|to|for|in|and|re|support|the|on)|['’]s|s['’]):?$")
_CONTINUES = re.compile(r"(?i)(?:of|to|for|in|and|on|volume|vol\.)\s")
_LEADS = re.compile(r"(?i)(?:amended|supplemental|second|third|reply|corrected|['’]s|s['’]|videotaped|expert)$")
_TITLE_LINES = 4
EXHIBIT = re.compile(
    r"(?i:(?:\w+['’]s )?(?:exhibit(?!s)|ex\.)) ?(?:No\. ?)?[“\"]?([A-Z]{1,2}(?:-\d+)?|\d{1,4}(?:-\w+)?)[”\"]?"
)
_VOLUME = re.compile(r"(?i)vol(?:ume|\.)? ?(?:\d{1,3}|[IVXL]{1,6})\b(?: of \w+(?: volumes?)?)?")
_CITES_SOMETHING = re.compile(r"\d\)|\bsupra\b|[a-z]\.$|\. \d|§|\d,| v\. |\b[Ss]ee\b")
_TITLE_PAGE = 600
"""Characters of one block of a title page that are kept."""


def entries(page: Page) -> set[str]:
    """Returns the keys of the docket entries that a page is stamped with."""
    return set(keys(_entry_numbers(page)))


def keys(numbers: Sequence[str], exhibits: Sequence[str] = ()) -> list[str]:
    """Returns the keys of some docket entries and exhibits."""
    if not (numbers or exhibits):
        return []
    from parsers.authorities import labels  # what reads the record is slow to import, and few opinions need it

    return [*map(labels.entry_key, numbers), *map(labels.exhibit_key, exhibits)]


def _entry_numbers(page: Page) -> list[str]:
    found = (_ENTRY.search(text) if is_stamp(text) else _NYSCEF.search(text) for text in page.furniture)
    return [each[1].replace("–", "-").removesuffix("-0") for each in found if each]


def marks(front: Front) -> Iterator[Clue]:
    """Yields the docket entry that the pages are stamped with, and the exhibit that a cover or sticker names."""
    for page in front.pages[:3]:
        yield from (Clue(About.ENTRY, number, Where.STAMP, page.sheet) for number in _entry_numbers(page))
    edges = [HeadingLine(text, page.sheet, prose=False) for page in front.pages[:2] for text in page.furniture]
    for line in (*front.lines[:4], *edges):
        for cell in re.split(r"\t|:| [-–—] ", line.text)[: 1 if line not in edges else None]:
            if found := EXHIBIT.fullmatch(cell.strip()):
                yield Clue(About.EXHIBIT, found[1].upper(), Where.HEADING, line.sheet)


def title(front: Front) -> Iterator[Clue]:
    """Yields a paper's own title. A transcript is known by its speakers, and its cover gives its day too."""
    cells = [captions.last_cell(line.text) for line in front.caption]
    at = next((at for at, cell in enumerate(cells) if _is_title(cell)), None)
    text = "" if at is None else _whole_title(cells, at, front.caption)
    if transcripts.is_a_transcript(front, text):
        from parsers.authorities import record
        from parsers.sources.clues.covers import Cover

        cover = Cover(front)
        text, sheet = cover.title(text), front.rows[0].page.sheet
        yield Clue(About.TITLE, text, Where.HEADING, sheet, filing=record.describe(text))
        yield from (Clue(About.DATE, day, Where.HEADING, sheet) for day in cover.days())
    elif text:
        from parsers.authorities import record
        from parsers.sources.titles import own_words

        volume = next((cell for cell in cells if _VOLUME.match(cell) and not _VOLUME.search(text)), "")
        text = f"{text} {volume}".strip()
        yield Clue(
            About.TITLE, text, Where.HEADING, front.lines[at or 0].sheet, filing=record.describe(own_words(text))
        )


def _is_title(cell: str) -> bool:
    lowered = sum(word[0].islower() and len(word) > 3 for word in cell.split())
    set_off = len(cell) < 240 if cell.isupper() else len(cell) < 140 and lowered < 2 and not cell.endswith((".", ","))
    named = set_off and _DOCUMENT.search(cell) and not _NO_TITLE.search(cell)
    return bool(named) and not is_prose(cell) and not re.search(r" vs?\. |(?:INC|LLC|CO|AL)\.?,$", cell)


def _whole_title(cells: Sequence[str], at: int, lines: Sequence[HeadingLine]) -> str:
    """Returns the title with the lines that it wraps onto. In a boxed caption they are in the right-hand column."""
    taken = [*(cell for cell in cells[max(0, at - 1) : at] if _LEADS.search(cell)), cells[at]]
    boxed = cells[at] != lines[at].text.rstrip(":")
    for cell, line in zip(cells[at + 1 : at + 2 * _TITLE_LINES], lines[at + 1 :], strict=False):
        if not cell or (boxed and cell == line.text.rstrip(" )|:*\t") and (cell != line.text or not cell.isupper())):
            continue
        last = taken[-1]
        wraps = (
            _RUNS_ON.search(last) or _CONTINUES.match(cell) or (last.isupper() and cell.isupper() and len(last) > 24)
        )
        other = (
            captions.COURT.search(cell)
            or captions.dockets(cell)
            or re.match(r"(?i)(?:I\. )?introduction|table of", cell)
        )
        if line.prose or other or len(taken) >= _TITLE_LINES or not (wraps or last.upper().endswith("DEPOSITION")):
            break
        taken.append(cell)
    return " ".join(taken)


def _set_off(above: HeadingLine, line: HeadingLine) -> bool:
    """Returns whether a line begins something, and is not a sentence's line that happens to have many capitals."""
    return finished(above.text) or above.sheet != line.sheet or line.text.isupper()


def title_page(front: Front) -> Iterator[Clue]:
    """Yields the blocks that are set off before and among the first of the text, and the commonest running heads."""
    lines = [line._replace(prose=line.prose and at > 2) for at, line in enumerate(front.lines)]
    runs = [list(run) for _, run in groupby(lines, lambda line: line.prose)]
    blocks = runs[:1] + [run for above, run in pairwise(runs) if not run[0].prose and _set_off(above[-1], run[0])]
    for number, block in enumerate(blocks):
        # Among the text, a line with few small words is as often a citation as a heading.
        kept = [line for line in block if not (number and _CITES_SOMETHING.search(line.text))]
        text = " ".join(" ".join(line.text.split()) for line in kept)
        text = re.sub(r"\.{4,}", " ", text)[: _TITLE_PAGE * (1 if number else 3)]
        if len(text) > 20 or (text and not number):
            yield Clue(About.FRONT, text, Where.HEADING, block[0].sheet)
    heads = dict.fromkeys(
        re.sub(r"^\d+\s|\s\d+$|Page \d+(?: of \d+)?", "", " ".join(head.split())) for head in front.heads
    )
    yield from (Clue(About.FRONT, head, Where.RUNNING_HEAD) for head in list(heads)[:8] if len(head) > 8)
