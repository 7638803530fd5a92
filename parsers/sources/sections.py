"""Labels the sections and subsections of a code, a set of rules, a treatise or a contract, as `4.2(a)(1)`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.model.identity import Kind
from engine.model.source import SECTION
from parsers.document import Row, finished, is_prose
from parsers.sources import paragraphs, subsections
from parsers.sources.profiles import Profile, compiled
from parsers.sources.turns import Turn

_NUMBER = r"\d[\dA-Za-z]*+(?:\.\d+[A-Z]?\([a-z]\)(?:\(\d+\))?[-–]\d+T?|[-–.:]\d[\dA-Za-z]*+)*+"
_STARS = r"\s*(?:\[?\*+\d+\]? ?)*"
_THEN_A_TITLE = r"(?:[.:]?\s*$|[.:]?\s*[-–—]\s*(?=[A-Z\[])|(?: ?[.:])?\s+(?=[A-Z\[“]|\"[A-Z]|\([a1A]\))|\.(?=[A-Z(]))"
_CODE = r"(?:\d{1,3} )?(?:[A-Z][\w.'’&]*,? |ch\. \w+, ){1,7}"
_NAMED = {
    "sign": rf"(?:§|Sec\.|SEC\.|Section|SECTION|Rule|RULE|Art\.|Article|ARTICLE)\s*({_NUMBER}){_THEN_A_TITLE}",
    "set out": rf"(?:\d{{1,2}}\.\s+)?{_CODE}(?:§\s*)?({_NUMBER})(?:\(\w+\))*(?: \(\d{{4}}\))?,? "
    r"(?:provide[sd]|states|reads)\b[\w ,]{0,30}:$",
    "cited": rf"{_CODE}§\s*({_NUMBER})(?:[.:]?\s*$|[.:]?\s+[-–—]\s+(?=[A-Z])|\.\s+(?=[A-Z][^.]*\.?$))",
    "in brackets": r"\(\d{1,3} ILCS (\d+/[\w.-]+)\)",
    "compound": r"(\d{1,3}[A-Z]?(?:[-–]\d{1,4}[A-Za-z]?){2}(?:\.\d+)?)\.?\s+(?=[A-Z][a-z])",
}
"""Headings that say that they are a section's, by name."""
_HEADING = re.compile(_STARS + "(?:" + "|".join(_NAMED.values()) + ")")
_DECIMAL = re.compile(rf"{_STARS}(?!\d{{3}}\.\d{{3}}\.)(\d{{1,4}}(?:\.\d{{1,4}})+(?:-\d+)?){_THEN_A_TITLE}")
_CODED = rf"{_STARS}(\d+[A-Z]?(?:[.:–-]\d+[A-Za-z]{{0,2}})+){_THEN_A_TITLE}"
"""A state's code heads a section with its number alone, however that is built."""
_PLAINLY_CODED = r"(\d{3,5}[a-z]?(?:\.\d{1,3})?)\.(?:$| +(?=\(a\)|[A-Z]))"
"""California's headings have no title, and one chapter has both `1717.` and `1717.5.`."""
_CATCHLINE_ROWS = 4
"""Rows that a section's number and title may take."""
_CHAPTER = 50
"""Plain numbers within which one chapter's sections lie."""
_WHOLE = re.compile(rf"{_STARS}(\d{{1,3}})\.(?:\s+(?=[^\sa-z])|$)")
"""A contract's headings, which are a number alone."""
_BEFORE_A_NUMBER = frozenset({"", "Section", "Sections", "Subsection", "Rule", "Rules", "Chapter", "Code"})
_LISTED = re.compile(r"(?:\.{4}|(?:\. ){4}|\t)\s*\d+\s*$")
_LABEL = re.compile(
    r"\s*\*?(?:\((\d{1,3}[A-Za-z]?|\d{1,2}[.-]\d|[a-z]{1,5}|[a-z]-\d|[A-Z]{1,5})\)(?![,;.)])"
    r"|\[(\d{1,2}|[a-zA-Z]|[ivx]{2,4})\](?= [A-Z“\"])|(\d{1,2}|[a-zA-Z])\.(?=\s+(?:[A-Z(“\"]|[a1]\. ))"
    r"|Subd(?:ivision|\.) (\d{1,2}[a-z]?)\.)"
)
_AFTER_A_HEADING = re.compile(r"[^.—():;]{0,120}(?:\.\s*[—–-]*|—)\s*(?=\((?:1|i|A|a)\) ?[A-Z(])")
"""Passes over a heading to the label that follows it, as in "(a) General. (1) The agency"."""
_AFTER_A_CATCHLINE = r"[^()]{0,200}?(?:\.\s*[—–-]*|—)\s*(?=\((?:1|A|a)\) ?[A-Z(“\"]|[1A]\. +[A-Z(“\"])"
"""Passes over a section's own heading, which may be of several clauses, to its first label."""
_REFERRED_TO = re.compile(
    r"(?:\(\w+\))*\s*(?:of (?:this|the|section|sub|para)|(?:and|or|through|to) \(|above\b|below\b)"
)
_ENDS_AN_ITEM = re.compile(r"(?:[.;:—–-]|[;,] (?:and|or|plus)|(?<!\)),)[”’\"]*\d{0,2}$")
_NOTES = re.compile(
    r"\((?:(?:As a|A)(?:dded|mended) )?(?:Pub\. ?L\.|R\. ?S\. §|[A-Z][a-z]{2,4}\.? \d\d?, \d{4}, (?:ch|eff)\.)"
    r"|\[\d+ FR \d|(?i:(?:editorial|statutory|historical and \w+) notes(?: and related subsidiaries)?"
    r"|(?:notes of )?(?:advisory )?committee (?:notes?|on rules).{0,25}|notes of decisions|history:.*)$"
)
"""Begins the source credit or the notes that follow a section's enacted text."""
_ANNOTATIONS = re.compile(
    r"(?i)(?:history|annotations?|(?:case|compiler['’]s|editor['’]?s['’]?) notes?|notes? to decisions"
    r"|judicial decisions|cross[- ]references?|research references.{0,20}):?$|statutory/other authority:"
)
"""Heads what any publisher of a code prints after a section's enacted text."""
_COMMENTS = re.compile(
    r"(?i:(?:official )?comments?(?:ary)?(?: on sub.{5,40})?|illustrations?|reporter['’]?s['’]? notes?):?"
)
"""Heads commentary that is cited with its section, but is in none of the subsections."""
_Headings = dict[int, tuple[str, int]]


class _Label(NamedTuple):
    """Records a subsection's label in a row."""

    offset: int
    text: str
    bracketed: bool
    item: bool


@dataclass(slots=True)
class _SectionRows:
    """Holds one section's number and rows."""

    number: str
    rows: list[tuple[Row, int]] = field(default_factory=list)
    """Each with its offset in the text."""
    heading: int = 0
    """Characters of the first row that give the number."""


def find(rows: Sequence[Row], starts: Sequence[int], own: str, profile: Profile, kind: Kind) -> Iterator[Turn]:
    """Yields the turns of a body's sections. `own` is the number of a file that holds only one.

    In a code, a subsection may be labelled `1.` or `a.`. In a code or an article, a bare number is no section's.
    """
    code = kind is Kind.STATUTE
    for section in _divided(rows, starts, own, kind):
        if section.number and (section.number == own or not _only_listed(section)):
            yield from _within(section, profile, code=code)
        elif section.rows:
            yield Turn(section.rows[0][1], SECTION, None)


def _only_listed(section: _SectionRows) -> bool:
    """Returns whether a heading has no sentence after it, as in a table of sections."""
    if len(section.rows) > 2 or not _HEADING.match(section.rows[0][0].text):
        return False
    text = " ".join(row.text for row, _ in section.rows)[section.heading :]
    return not (finished(text) and (is_prose(text) or ". " in text))


def _divided(rows: Sequence[Row], starts: Sequence[int], own: str, kind: Kind) -> list[_SectionRows]:
    """Returns the sections in order. What follows a gap in the pages is in none, until the next heading."""
    headings = _headings(rows, _HEADING)
    if kind is Kind.STATUTE:
        plain = {} if headings else _headings(rows, compiled(_PLAINLY_CODED))
        bare = _headings(rows, compiled(_CODED))
        headings = _of_a_code(_as_codified(headings, bare | headings), bare, own)
        first = own or next((number for number, _ in (*headings.values(), *plain.values())), "")
        headings |= {at: found for at, found in plain.items() if _near(found[0], first)}
    elif not (own or headings):
        whole = {} if kind is Kind.SECONDARY else _headings(rows, _WHOLE)
        listed = paragraphs.is_a_list([starts[at] for at in whole])
        headings = _headings(rows, _DECIMAL) | ({} if listed else whole)
    elif not own:
        headings = _headings(rows, _DECIMAL) | headings
    headed = any(number == own for number, _ in headings.values())
    found = [_SectionRows("" if headed else own)]
    for at, (row, start) in enumerate(zip(rows, starts, strict=False)):
        if at in headings and not _heads_a_later_page(headings[at][0], row, found[-1]):
            found.append(_SectionRows(headings[at][0], heading=headings[at][1]))
        elif at and _pages_skipped(rows[at - 1], row):
            found.append(_SectionRows(""))
        found[-1].rows.append((row, start))
    return found


def _heads_a_later_page(number: str, row: Row, section: _SectionRows) -> bool:
    """Returns whether a heading only repeats that of the section which runs on from the page before."""
    begun = len(section.rows) > 2 * _CATCHLINE_ROWS
    return begun and number == section.number and row.page is not section.rows[-1][0].page


def _as_codified(named: _Headings, every: _Headings) -> _Headings:
    """Returns headings with the code's number, where `Sec. 5805.` stands under `600.5805` as the act numbered it."""

    def codified(at: int, number: str) -> str:
        above = (every[row][0] for row in range(at - _CATCHLINE_ROWS, at) if row in every)
        return next((whole for whole in above if whole.endswith((f".{number}", f"/{number}"))), number)

    return {at: (codified(at, number), length) for at, (number, length) in named.items()}


def _of_a_code(named: _Headings, bare: _Headings, own: str) -> _Headings:
    """Returns a code's headings. Of those that are named and those that are a bare number, the fewer may be citations.

    They are kept where they are numbered as the others are.
    """
    usual, rest = (named, bare) if own or len(named) >= len(bare) else (bare, named)
    stems = {_stem(number) for number in (own, *(number for number, _ in usual.values())) if number}
    return {at: found for at, found in rest.items() if _stem(found[0]) in stems} | usual


def _near(number: str, first: str) -> bool:
    """Returns whether a plain number can be a section's in the chapter that has `first`, and is no year or amount."""
    wholes = [re.match(r"(\d{3,5})[a-z]?(?:\.\d+)?$", each) for each in (number, first)]
    values = [int(found[1]) for found in wholes if found]
    return len(values) == 2 and abs(values[0] - values[1]) <= _CHAPTER


def _stem(number: str) -> str:
    """Returns the chapter's part of a section's number: `18-` of `18-7042`."""
    return re.sub(r"[^.:-]+$", "", number)


def _headings(rows: Sequence[Row], pattern: re.Pattern[str]) -> _Headings:
    """Returns each heading's number and length, by its row. A citation that is carried over to a new line is none."""
    found = {}
    for at, row in enumerate(rows):
        if row.opens and (match := pattern.match(row.text)) and not _LISTED.search(row.text[-30:]):
            above = rows[at - 1].text if at else ""
            last = above.rpartition(" ")[2]
            runs_on = last.islower() or last.lstrip("(§") in _BEFORE_A_NUMBER
            carried = (runs_on and is_prose(above) and not finished(above)) or re.search(r"[A-Z]\. ?[A-Z]\.$", last)
            if not carried:
                found[at] = next(filter(None, match.groups())).replace("–", "-"), match.end()
    return found


def _pages_skipped(above: Row, row: Row) -> bool:
    """Returns whether pages are missing between two rows."""
    before, after = above.page, row.page
    if before.sheet and after.sheet - before.sheet > 1 and after.scanned:
        return True  # a sheet that was not read may have had a heading
    return bool(before.number and after.number and after.number - before.number > max(1, after.sheet - before.sheet))


def _within(section: _SectionRows, profile: Profile, *, code: bool) -> Iterator[Turn]:
    """Yields the turns of one section. Where the nesting cannot be told, text has only the section's number."""
    yield Turn(section.rows[0][1], SECTION, section.number)
    rows = [row for row, _ in section.rows]
    labels: list[list[_Label]] = []
    for at in range(len(rows)):
        wrapped = at > 0 and (at == 1 or bool(labels[-1])) and not _ENDS_AN_ITEM.search(rows[at - 1].text[-12:])
        own = _labels(rows, at, section.heading if not at else 0, code=code)
        heading = compiled(_AFTER_A_CATCHLINE) if at == 1 and not labels[0] else _AFTER_A_HEADING
        labels.append(own or (_after_a_wrapped_heading(rows[at].text, heading, code=code) if wrapped else []))
    upcoming = [label.text for each in labels for label in each][::-1]
    levels: list[subsections.OpenList] = []
    lost = False
    for at, (row, start) in enumerate(section.rows):
        if not (row.opens or labels[at]):
            continue
        annotated = code and _ANNOTATIONS.match(row.text) and _has_begun(rows[:at])
        if at and row.opens and (annotated or _NOTES.match(row.text) or compiled(profile.annotations).match(row.text)):
            yield Turn(start, SECTION, f"{section.number} note")
            return
        ended = at and row.opens and rows[at - 1].text.endswith((".", ",", ";"))
        # Straight under the heading, "Comment" is in a list of the section's contents.
        if row.opens and len(row.text) < 60 and _COMMENTS.fullmatch(row.text) and _has_begun(rows[:at]):
            yield Turn(start, SECTION, section.number)
            return
        if ended and not labels[at] and not lost and (kept := subsections.closed(levels)) != levels:
            yield Turn(start, SECTION, _cited(section.number, kept))
        for label in labels[at]:
            upcoming.pop()
            sure = row.opens or finished(rows[at - 1].text)
            moved = subsections.moved(levels, label.text, "".join(upcoming[-1:]), bracketed=label.bracketed, sure=sure)
            if moved is None and not (row.opens and label.bracketed):
                continue
            lost = moved is None or (lost and len(moved) > 1)
            levels = [*moved[:-1], moved[-1]._replace(item=label.item)] if moved else levels[:1]
            yield Turn(start + label.offset, SECTION, _cited(section.number, [] if lost else levels))


def _has_begun(rows: Sequence[Row]) -> bool:
    """Returns whether any of a section's text stands in these, its first rows."""
    return any(is_prose(row.text) or row.text.endswith(".") for row in rows[1:]) or is_prose(rows[0].text)


def _cited(number: str, levels: Sequence[subsections.OpenList]) -> str:
    """Returns a subsection as it is cited."""
    return number + "".join(f"({level.label})" for level in levels)


def _labels(rows: Sequence[Row], at: int, offset: int, *, code: bool) -> list[_Label]:
    """Returns the labels that begin a row, or that follow its heading."""
    text = rows[at].text
    if not (offset or "(" in text[:3] or "[" in text[:3] or "." in text[:4] or text.startswith("Subd")):
        return []
    if offset and not _LABEL.match(text, offset) and (heading := compiled(_AFTER_A_CATCHLINE).match(text, offset)):
        offset = heading.end()
    match = _LABEL.match(text, offset)
    if match and at and not (rows[at].opens or _ENDS_AN_ITEM.search(rows[at - 1].text[-12:])):
        return []
    return _chained(text, match, code=code)


def _after_a_wrapped_heading(text: str, pattern: re.Pattern[str], *, code: bool) -> list[_Label]:
    """Returns the labels that follow the end of a heading on its second line."""
    heading = pattern.match(text)
    return _chained(text, _LABEL.match(text, heading.end()), code=code) if heading else []


def _chained(text: str, match: re.Match[str] | None, *, code: bool) -> list[_Label]:
    """Returns a label and those that follow it, directly or after its heading."""
    found = []
    while match and (code or not match[3]) and not _REFERRED_TO.match(text, match.end()):
        item = text[match.end() : match.end() + 3].strip()[:1].islower()
        found.append(_Label(match.start(), match[match.lastindex or 0], not match[3], item))
        heading = None if _LABEL.match(text, match.end()) else _AFTER_A_HEADING.match(text, match.end())
        match = _LABEL.match(text, heading.end() if heading else match.end())
    return found
