"""What a source says that it is, from its caption and running heads. A file's name is never evidence here."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from engine.model.identity import HEADING, SUPREME_COURT, Identity, Kind, ReporterCite
from parsers.authorities import labels, reporters
from parsers.document import FILING_STAMP, Page, Row, is_prose
from parsers.sources import captions, parts

_FRONT = 70
_ENTRY = re.compile(r"\b(?:Doc(?:ument)?|ECF No|DktEntry|Dkt)\b[.:#\s]*(\d+(?:[-–]\d+)?)")
_STAMP_DOCKET = re.compile(r"(?i:Case|Appeal)(?: No\.)?[:#\s]+(\d[\w:-]+)")
_VOLUME = re.compile(r"(?:^|\t|[a-z.] |Volume )(\d{1,3}) U\. ?S\.(?:$|\t| Part)")
_WEST_VOLUME = re.compile(r"(\d{1,4}) ([A-Z][A-Z ]+? (?:REPORTER|SUPPLEMENT|APPENDIX))(?:, (\d\w+) SERIES)?")
_WEST_TITLES = {
    "FEDERAL REPORTER": "F.",
    "FEDERAL SUPPLEMENT": "F. Supp.",
    "FEDERAL APPENDIX": "F. App'x",
    "SUPREME COURT REPORTER": "S. Ct.",
    "ATLANTIC REPORTER": "A.",
    "PACIFIC REPORTER": "P.",
    "SOUTHERN REPORTER": "So.",
    "NORTH EASTERN REPORTER": "N.E.",
    "NORTH WESTERN REPORTER": "N.W.",
    "SOUTH EASTERN REPORTER": "S.E.",
    "SOUTH WESTERN REPORTER": "S.W.",
    "BANKRUPTCY REPORTER": "B.R.",
}
_YEAR = re.compile(r"\((?:[^()]{0,40}[ .])?((?:1[789]|20)\d\d)\)|Scholar.*?(\d{4})|(\d{4}) - Google Scholar")
_HISTORY = re.compile(r"KeyCite|(?:Prior|Subsequent) History|.{0,50}\b(?:by|in)\b\s+[A-Z].* v\. ")
_SUPREME = re.compile(r"(?i)supreme court\s+of\s+(?:the )?united states|U\.S\. Supreme Court")
_DECISION = re.compile(r"(?i)(?:\w+ ){0,2}(?:opinion|order|judgment|decision|report and recommendation|memorandum$)")
_DOCUMENT = re.compile(
    r"(?i)\b(?:complaint|answer|counterclaim|petition|indictment|declaration|affidavit|affirmation|deposition|"
    r"transcript|motion|memorandum|brief|opposition|response|reply|stipulation|statement of|report|agreement|"
    r"contract|lease|policy|appendix|excerpts of record|record on appeal|administrative record|clerk.s papers|"
    r"order|opinion|judgment)\b"
)
_NO_TITLE = re.compile(r"(?i)attorneys? for|counsel for|\b(?:on|upon) (?:petition|motion)|official report|notice:")
_EXHIBIT = re.compile(r"(?i:exhibit|ex\.) ?(?:No\. ?)?[“\"]?([A-Z]{1,2}|\d{1,4}(?:-\w+)?)[”\"]?")
_SPEAKER = re.compile(r"\s*(?:[QA][.:]?\s|(?:MR|MS|MRS|THE|JUSTICE|CHIEF)\b[A-Z. ]+:)")
_CODE = re.compile(
    r"(?P<code>\d{1,2} (?:U\.? ?S\.? ?C\.?(?: ?[AS]\.?| ?Code)?|C\.? ?F\.? ?R\.?)|(?:[A-Z][\w.'’&]* ){1,6}?)"
    r"\s*(?:§+|Section|Sec\.)\s*(?P<section>\d[\w-]*(?:\.\d[\w-]*)*)"
)
_BARE_SECTION = re.compile(r"()(?:§|Sec\.|Rule)\s*(\d[\w-]*(?:\.\d[\w-]*)*)")


@dataclass(frozen=True, slots=True)
class Heading:
    identity: Identity
    running: tuple[ReporterCite, ...] = ()
    """The reporters that the running heads name."""
    declared: dict[str, ReporterCite] = field(default_factory=dict)
    """By its stars, the reporter that the heading says each series follows."""
    section: str = ""


def entries(page: Page) -> set[str]:
    """The docket entries that a page is stamped with."""
    stamps = (text for text in page.furniture if FILING_STAMP.search(text))
    return {labels.entry_key(found[1]) for text in stamps if (found := _ENTRY.search(text))}


def head_cites(page: Page) -> list[ReporterCite]:
    return [cite for text in page.heads for cite in _in_head(text)]


@lru_cache(maxsize=256)
def _in_head(text: str) -> tuple[ReporterCite, ...]:
    if west := _WEST_VOLUME.search(text):
        reporter = reporters.standard(_WEST_TITLES.get(west[2], "?") + (west[3] or ""))
        return (ReporterCite(west[1], reporter),) if reporter else ()
    if volume := _VOLUME.search(text):
        return (ReporterCite(volume[1], "U.S."),)
    cells = [] if FILING_STAMP.search(text) else text.split("\t")
    return tuple(found.cite for cell in cells for found in reporters.find(cell) if found.known and not found.short)


def identify(rows: Sequence[Row], pages: Sequence[Page]) -> Heading:
    """`rows` are the body's, and `pages` those whose heads speak for this source."""
    front = [" ".join(re.split(r" {2,}", row.text.strip())) for row in rows[:_FRONT]]
    heads = Counter(text for page in pages for text in page.heads)
    # Where every page is shared with a neighbour, only the volume in the heads is surely this case's.
    shown = pages or list(dict.fromkeys(row.page for row in rows))
    running = tuple(cite if pages else ReporterCite(cite.volume, cite.reporter) for cite in _running(shown))
    own, declared, title_line = _own_cites(front, rows)
    cites = _merged([*own, *running])
    cites += tuple(cite for cite in running if not cite.page and cite.volume not in {each.volume for each in cites})
    stamps = [text for page in pages[:3] for text in page.furniture if FILING_STAMP.search(text)]
    caption = _before_the_text(front)
    parties = captions.parties([line for line in caption if not _HISTORY.match(line)])
    short = Counter(name for text, n in heads.items() for name in [captions.short_name(text)] * n if name)
    names = [captions.short_name(title_line), *(name for name, _ in short.most_common(2)), parties]
    names = names[::-1] if any(page.heads[1:-1] for page in pages[1:3]) else names  # a head that wraps is a fragment
    names = list(dict.fromkeys(filter(None, names)))
    dockets = [docket for line in front for docket in captions.dockets(line, strict=line not in caption)]
    dockets += [found[1] for text in stamps if (found := _STAMP_DOCKET.search(text))]
    keys = {key for page in pages[:3] for key in entries(page)}
    keys |= {
        labels.exhibit_key(found[1]) for text in (*front[:4], *_edges(pages)) if (found := _EXHIBIT.fullmatch(text))
    }
    court = _court(caption, cites)
    title = _title(caption, rows)
    decided = not title and any(parts.names_the_author(line) for line in front[:12])
    if not (cites or names or decided) and (statute := _statute(front[:12] + list(heads)[:2])) and not title:
        code, section = statute
        key = labels.code_key(code.replace("Code", "C") if code[:1].isdigit() else code, section)
        return Heading(
            Identity(Kind.STATUTE, f"{code} § {section}".strip(), labels=(key, *sorted(keys))), section=section
        )
    if title and not cites and not _DECISION.match(title):
        described = (*names, *caption[:30])
        return Heading(Identity(Kind.RECORD, title, described, (), _unique(dockets), court, "", tuple(sorted(keys))))
    kind = (
        Kind.CASE
        if cites or decided or (names and (court or dockets))
        else Kind.RECORD
        if keys or title
        else Kind.OTHER
    )
    if heading := title if kind is Kind.CASE else _unfamiliar_title(caption):
        keys.add(HEADING + heading)
    year = _year([*(text for text, _ in heads.most_common(6) if _in_head(text)), title_line, *front[:3]], front)
    name = title if kind is Kind.RECORD else "".join(names[:1])
    identity = Identity(kind, name, tuple(names), cites, _unique(dockets), court, year, tuple(sorted(keys)))
    return Heading(identity, running, declared)


def _unique(values: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values))


def _edges(pages: Sequence[Page]) -> Iterator[str]:
    return (cell for page in pages[:2] for text in page.furniture for cell in text.split("\t"))


def _running(pages: Sequence[Page]) -> tuple[ReporterCite, ...]:
    """OCR misreads some heads, so a citation must be in a fair share of those that have one."""
    counts = Counter(cite for page in pages for cite in head_cites(page))
    common = _merged([cite for cite, count in counts.most_common() if count * 2 > max(counts.values())])
    # A slip opinion's later heads may misprint the volume that its first gives.
    first = [cite for page in pages[:1] if not page.scanned for cite in head_cites(page) if not cite.page]
    return (*common, *(cite for cite in first if cite.volume not in {each.volume for each in common}))


def _merged(cites: Sequence[ReporterCite]) -> tuple[ReporterCite, ...]:
    """One for each reporter, with a first page if any has it."""
    kept: dict[str, ReporterCite] = {}
    for cite in cites:
        known = kept.setdefault(cite.reporter, cite)
        if known.volume in (cite.volume, "___") and not known.page:
            kept[cite.reporter] = cite
    return tuple(kept.values())


def _before_the_text(front: list[str]) -> list[str]:
    """The lines up to the first running text that follows the parties' names."""
    named = next((at for at, line in enumerate(front) if captions.names_parties(line)), 0)
    prose = [at for at, line in enumerate(front) if is_prose(line)]
    if sum(1 + len(front[at]) // 90 for at in prose if at < named) > 12:
        return front[: prose[0]]  # an excerpt, whose first "v." is in a citation
    after = [at for at in prose if at > named and (at + 1 in prose or len(front[at]) > 160)]
    return front[: after[0]] if after else front


def _own_cites(front: list[str], rows: Sequence[Row]) -> tuple[list[ReporterCite], dict[str, ReporterCite], str]:
    """Citations that stand alone in the heading, what it says of star series, and its title line."""
    cites: list[ReporterCite] = []
    declared: dict[str, ReporterCite] = {}
    title, history, prose = "", 0, 0
    closing = [rows[at + 1].text for at in range(len(rows) - 1) if rows[at].text == "All Citations"]
    for at, line in enumerate(front):
        history = 3 if _HISTORY.match(line) else history - 1
        prose += is_prose(line) and history <= 0
        if prose > 2 or line.startswith("Prior History"):
            break
        if listed := "Reporter" in front[max(0, at - 1) : at]:
            line = f"{line} {front[at + 1] if line.count(';') > 1 and at + 1 < len(front) else ''}"  # noqa: PLW2901
        found = [each for each in reporters.find(line) if each.known and not each.short] if len(line) < 400 else []
        if not found:
            continue
        lead, rest = line[: found[0].start], line[found[-1].end :]
        alone = re.fullmatch(r"\W*(?:Cite as:? |Citation: )?", lead) and not re.search(r"[a-z]{4}", rest.split("(")[0])
        unnamed = not prose and not any(map(captions.names_parties, front[:at] if cites else []))
        titled = (
            unnamed
            and not re.match(r"(?:See|In(?! re)|Cf\.|Accord) ", lead)
            and not title
            and history <= 0
            and captions.names_parties(lead)
            and re.fullmatch(r"\s*(?:\(.*\))?\W*", rest)
        )
        if listed or (alone and (history <= 0 or not line.endswith((",", ".")))) or titled:
            title = line if titled else title
            cites += [each.cite for each in found]
            stars = ((re.match(r" ?(\*+)(?!\d)", line[each.end :]), each.cite) for each in found)
            declared |= {sign[1]: cite for sign, cite in stars if sign}
    cites += [each.cite for line in closing[:1] for each in reporters.find(line) if each.known and not each.short]
    return cites, declared, title


def _court(caption: Sequence[str], cites: Sequence[ReporterCite]) -> str:
    lines = [line for line in caption if not re.search(r"(?i)certiorari|appeals? from|history|›", line)]
    if any(map(reporters.is_supreme, cites)) or _SUPREME.search(" ".join(lines)):
        return SUPREME_COURT
    at = next((at for at, line in enumerate(lines) if captions.COURT.search(line) and not is_prose(line)), None)
    if at is None:
        return ""
    goes_on = [
        line
        for line in lines[at + 1 : at + 2]
        if re.search(r"(?i)circuit\.?$|district of|^for the|^[NSEWCM]?\.?D\. ", line)
    ]
    return " ".join([lines[at], *goes_on]).strip(" .,")


def _year(cited: Sequence[str], front: Sequence[str]) -> str:
    for line in cited:
        if not _HISTORY.match(line) and not is_prose(line) and (found := _YEAR.search(line)):
            return next(filter(None, found.groups()))
    lines = [line for line in front if not is_prose(line) and not _HISTORY.match(line)]
    decided = [line for line in lines if "decided" in line.lower()]
    dates = (*map(captions.DECIDED.search, decided + lines), *map(captions.DATE_ALONE.search, lines[:20]))
    years = (next(filter(None, found.groups())) for found in dates if found)
    return next((year for year in years if "1750" < year < "2200"), "")


def _title(caption: Sequence[str], rows: Sequence[Row]) -> str:
    """A filing's own title. A transcript may have none, and is known by its speakers."""
    cells = [re.split(r"\t|(?:^|\s)[)|§:]\s", line)[-1].strip() for line in caption]
    title = ""
    for at, cell in enumerate(cells):
        set_off = (
            len(cell) < 140
            and not is_prose(cell)
            and (cell.isupper() or _mostly_capitalised(cell))
            and not cell.endswith(",")
        )
        if set_off and _DOCUMENT.search(cell) and not _NO_TITLE.search(cell) and not captions.names_parties(cell):
            rest = [more for more in cells[at + 1 : at + 3] if more.isupper() and not captions.COURT.search(more)]
            runs_on = re.search(r"(?i)\b(?:of|to|for|in|and|re|support)$", cell) or (cell.isupper() and len(cell) > 28)
            lead = [c for c in cells[max(0, at - 1) : at] if re.search(r"(?i)(?:amended|['’]s|videotaped)$", c)]
            title = " ".join(
                [*lead, cell, *(rest[:1] if runs_on or (len(cell.split()) == 1 and "DEPO" in cell) else [])]
            )
            break
    spoken = [row for row in rows[:600] if row.line]
    if sum(bool(_SPEAKER.match(row.text)) for row in spoken) >= 4:
        opening = " ".join(row.text for row in rows[:150]).lower()
        kinds = [kind for kind in ("oral argument", "deposition", "hearing", "trial") if kind in opening]
        if title and re.search(r"(?i)deposition|transcript", title):
            return title if "transcript" in title.lower() else f"{title} (transcript)"
        return " of ".join(["Transcript", *kinds[:1]])
    return title


def _unfamiliar_title(caption: Sequence[str]) -> str:
    """Lines in capitals that name no court or party. A firm's own label may be for such a title."""
    plain = [line for line in caption if not (captions.COURT.search(line) or captions.names_parties(line))]
    return " ".join([line for line in plain if line.isupper() and not line.endswith(",")][-3:])


def _mostly_capitalised(text: str) -> bool:
    return sum(word[0].islower() and len(word) > 3 for word in text.split()) < 2 and not text.endswith(".")


def _statute(lines: Sequence[str]) -> tuple[str, str] | None:
    headings = [line for line in lines if not is_prose(line.split(". ")[0])]
    found = next(filter(None, [*map(_CODE.match, headings), *map(_BARE_SECTION.match, headings[:4])]), None)
    return (found[1].strip(), found[2]) if found else None
