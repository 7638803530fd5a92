"""Marks whose words each row holds: the publisher's, the court's, or a judge's who writes apart."""

import re
from collections.abc import Sequence
from itertools import groupby

from engine.model.source import Part
from parsers.document import Row, finished, is_prose

_STARS = re.compile(r"\[?\*+\d+[A-D]?\b\]?\s*|\{?¶ ?\d+\}?\s*")
_NAME = r"[A-Z][\w'’.-]*(?: [A-Z][\w'’.-]*){0,3}(?:, (?i:jr|sr)\.|, I{2,3})?"
_OFFICE = (
    r"(?i:(?:(?:senior|chief|presiding|acting|associate|circuit|district|magistrate|bankruptcy|vice|"
    r"united states|u\.s\.) )*(?:judges?|justices?|chancellor))|(?:[CP]\. ?)?JJ?\."
)
_AUTHOR = (
    rf"(?:(?i:(?:mr\. |the )?(?:(?:chief|presiding|associate) )?(?:justice|judge))(?: {_NAME})?(?: and [^,]{{5,40}})?"
    rf"|{_NAME}(?:,? and {_NAME})?, (?:{_OFFICE}))"
)
_APART = re.compile(
    rf"{_AUTHOR}(?:,? (?:with whom|joined by)\b[^()]{{5,240}}?)?[,.:]? ?(?P<open>\()?(?:specially )?"
    r"(?P<how>(?i:concurring|dissenting)[a-zA-Z ,]{0,110}?)(?(open)\)[.:]?|(?:[.:]|$))(?!\))"
)
_STATEMENT = re.compile(r"Statement of (?i:justice) [^.]{3,160} respecting")
_DELIVERED = re.compile(
    rf"{_AUTHOR},? (?:[^.]{{0,60}}, )?(?:delivered the (?:\w+ )?opinion|announced the judgment)(?![^.]*, in which)"
)
_SIGNED = re.compile(
    rf"(?:Opinion by:? )?(?:The Honorable )?{_NAME}, (?:{_OFFICE})[.:]?[\d*]?(?:$|—| [A-Z][a-z]* [a-z])"
    r"|(?i:per curiam)[.:]?[\d*]?(?:$| [A-Z])|(?:BY THE COURT|THE COURT)[.:]$"
)
_OPINION = re.compile(
    r"(?i:(?:majority |memorandum )?opinion(?: (?:and|&) order| of the court(?: by)?)?|memorandum|order)[.:]?"
)
_EDITORS = re.compile(
    r"(?i:syllabus(?: by the court)?|synopsis|(?:west |lexisnexis®? )?headnotes?|case summary|core terms|summary"
    r"|annotation|primary holding|(?:justia )?opinion summary)(?:\W{0,4}| \(\d+\))|(?:Background|Holdings?): [A-Z].*"
)
_COUNSEL = re.compile(r"Attorneys and Law Firms|Counsel:?|COUNSEL")
_BARE = re.compile(r"(?i:(?P<how>dissent|concur(?:rence)?|(?:dissenting|concurring) opinion))(?: by: .{3,60})?")
_HEAD = re.compile(r"(?P<dissent>dissenting)|(?P<concurrence>concurring)|(?P<syllabus>Syllabus)|Opinion of the Court")
_TRIGGER = re.compile(r"J(?:ustice|USTICE|udge|UDGE|J?\.)|(?i:curiam)|THE COURT|hancellor")
_LONGEST_FRONT = 9000
"""Characters of caption and counsel. A heading that comes later is a signature or an order's last section."""


def mark(rows: Sequence[Row]) -> int | None:
    """Sets the part of each row of a case's body. Returns the index of the heading of the court's opinion."""
    headings = {at: part for at in range(len(rows)) if (part := _heading(rows, at))}
    _add_running_heads(rows, headings)
    court = _court_begins(rows, headings)
    part, opinion, since = Part.COURT if court is None else Part.FRONT, 0, 0
    unended = court is None and sum(len(row.text) for row in rows) > 12_000
    for at, row in enumerate(rows):
        new = headings.get(at)
        if at == court:
            part, opinion, since = Part.COURT, opinion + 1, at
        elif court is not None and at < court:
            part = new if new in (Part.SYLLABUS, Part.FRONT) else part
        elif new in (Part.DISSENT, Part.CONCURRENCE) and (
            court is None or _prose_between(rows, since, at) or opinion > 1
        ):
            # A service's "Dissent" is followed by the judge's own heading: one opinion, not two.
            part, opinion, since = new, opinion + (_prose_between(rows, since, at) or not opinion), at
        elif new is Part.SYLLABUS and court is None and not opinion and not (unended and not row.page.heads):
            part = new
        elif new is Part.COURT and part is not Part.COURT and _DELIVERED.match(_joined(rows, at)):
            part, opinion, since = new, opinion + 1, at
        row.part, row.opinion = part, opinion
    return court


def is_heading(rows: Sequence[Row], at: int) -> bool:
    """Whether a separate opinion begins at this row."""
    return _heading(rows, at) in (Part.DISSENT, Part.CONCURRENCE)


def names_the_author(line: str) -> bool:
    """Whether a line is the one with which a court's opinion begins."""
    bare = _STARS.sub("", line[:200]).strip()
    return bool(_SIGNED.match(bare) or _DELIVERED.match(bare) or re.fullmatch(_AUTHOR, bare))


def _joined(rows: Sequence[Row], at: int) -> str:
    text = "\n".join(row.text[:400] for row in rows[at : at + 5])
    return " ".join(_STARS.sub("", re.sub(r"(?<=[A-Za-z])-\n", "", text)).split())


def _heading(rows: Sequence[Row], at: int) -> Part | None:
    row = rows[at]
    text = row.text
    if len(text) < 70 or text.startswith(("Background:", "Holding")):
        bare = _STARS.sub("", text).strip()
        if row.opens and _EDITORS.fullmatch(bare):
            return Part.SYLLABUS
        if _COUNSEL.fullmatch(bare):
            return Part.FRONT
        if bare[:1].isupper() and row.opens:
            if _OPINION.fullmatch(bare):
                return Part.COURT
            if found := _BARE.fullmatch(bare):
                return _separate(found["how"])
    if not _TRIGGER.search(text, 0, 90):
        return None
    before = rows[at - 1].text if at else ""
    if before.endswith(("(", ",", ";", "-")) or not (row.opens or finished(before)):
        return None
    joined, own = _joined(rows, at), " ".join(_STARS.sub("", text).split())
    if (found := _APART.match(joined) or _APART.match(own)) and "(" not in before.rpartition(")")[2]:
        return _separate(found["how"])
    if _STATEMENT.match(joined):
        return Part.CONCURRENCE
    lineup = re.match(r"\S+, (?:C\. ?)?J\., (?:delivered|announced)", joined) and re.search(
        "joined|filed|fled|unanimous", joined
    )
    return Part.COURT if (_DELIVERED.match(joined) and not lineup) or _SIGNED.match(own) else None


def _separate(how: str) -> Part:
    return Part.DISSENT if "dissent" in how.lower() else Part.CONCURRENCE


def _add_running_heads(rows: Sequence[Row], headings: dict[int, Part]) -> None:
    """Where a page's head names a new part and its text shows no heading, the part begins with the page."""
    current: Part | None = None
    at = 0
    for page, group in groupby(rows, lambda row: row.page):
        first, at = at, at + len(list(group))
        own = [headings[each] for each in range(first, at) if each in headings]
        found = _HEAD.search(" ".join(page.heads))
        said = Part(found.lastgroup or "court") if found else None
        separate = (Part.DISSENT, Part.CONCURRENCE)
        if said is Part.SYLLABUS and current is None:
            headings.setdefault(first, said)
            current = said
        elif said and said is not Part.SYLLABUS and said is not current and not set(own) - {Part.SYLLABUS}:
            in_part = said in separate and current in separate and "part" in " ".join(page.heads)
            if not in_part:
                headings[first] = current = said
        current = own[-1] if own else current


def _court_begins(rows: Sequence[Row], headings: dict[int, Part]) -> int | None:
    """The first heading of the court's that has a caption or an editor's words before it, and the opinion after."""
    front, part, previous = 0, Part.FRONT, 0
    for at in sorted(headings):
        front += sum(len(row.text) for row in rows[previous:at] if is_prose(row.text)) if part is Part.FRONT else 0
        previous = at
        if headings[at] is Part.COURT:
            rest = sum(len(row.text) for row in rows[at:])
            delivered = _DELIVERED.match(_joined(rows, at))
            if delivered or part is Part.SYLLABUS or (front < _LONGEST_FRONT and front < rest / 2):
                return at
            return None
        part = headings[at] if headings[at] in (Part.SYLLABUS, Part.FRONT) else part
    return None


def _prose_between(rows: Sequence[Row], start: int, end: int) -> bool:
    return end - start > 12 or any(is_prose(row.text) for row in rows[start + 1 : end])
