"""Finds notes that a research service has gathered at the end, or left in the text where a page's foot was."""

import re
from collections.abc import Sequence
from itertools import pairwise

from parsers.document import Note, Row, finished
from parsers.sources import headings
from parsers.sources.chains import counting
from parsers.sources.profiles import Profile, compiled

_HEADING = re.compile(r"(?i:(?:foot|end) ?notes|notes)[:.]?")
_BRACKETED = re.compile(
    r"\[(?:Footnote (?:\d+/)?|FN ?)?(\d{1,3}|[*†]{1,3}|a+1)\]\.?|(?:FN ?|Footnote )(\d{1,3}|\*)[.:]?"
)
_PLAIN = re.compile(r"(\d{1,3}|[*†]{1,3}(?!\d))(?:\.(?!\d)|(?=\s|$|[A-Z“\"]))")
_IN_TEXT = re.compile(r"(\d{1,3}) ?(?=[A-Z“\"\[])(?![A-Z]\. ?[A-Z\d])")


def mark(rows: Sequence[Row], profile: Profile) -> None:
    """Gives each row of such a note its `note`. Rows that are already a footnote's stay as they are."""
    body = [row for row in rows if row.note is None]
    _gathered(body, profile)
    _left_in_the_text([row for row in body if row.note is None])


def _gathered(rows: Sequence[Row], profile: Profile) -> None:
    """Marks the notes that follow an opinion, up to the next opinion or the publisher's closing line."""
    note: Note | None = None
    last = 0
    closing, unheaded = compiled(profile.closing), _unheaded_start(rows, keyed=profile.bracketed_keys)
    for at, row in enumerate(rows):
        headed = len(row.text) < 12 and at > 2 and _HEADING.fullmatch(row.text.strip()) and _heads_notes(rows, at)
        if at == unheaded or (headed and (row.opens or finished(rows[at - 1].text))):
            note, last = Note("", gathered=True), 0
        elif note and (closing.match(row.text) or headings.writes_apart(rows, at)):
            note = None
        if note:
            begins = row.opens or finished(rows[at - 1].text)
            found = (_BRACKETED.match(row.text) or _PLAIN.match(row.text)) if begins else None
            number = next(filter(None, found.groups())) if found else ""
            if found and (not number.isdigit() or int(number) in (1, last + 1) or (row.text[0] in "[F" and row.opens)):
                note, last = Note(number, found.end(), gathered=True), int(number) if number.isdigit() else last
            row.note = note


def _heads_notes(rows: Sequence[Row], at: int) -> bool:
    """Returns whether a heading is of notes. "Notes" alone also heads a journal's contents and a code's annotations."""
    first = (_BRACKETED.match(row.text) or _PLAIN.match(row.text) for row in rows[at + 1 : at + 2])
    return rows[at].text[0] not in "Nn" or any(first)


def unnumbered(rows: Sequence[Row]) -> list[list[Row]]:
    """Returns the paragraphs of gathered notes that lack their numbers, where each may be the start of a note."""
    paragraphs: list[list[Row]] = []
    for above, row in pairwise(rows):
        ended = not above.text.endswith((":", ",", ";", "-")) and not above.text[-1].islower()
        if not paragraphs or (row.opens and ended and not row.text[0].islower()):
            paragraphs.append([])
        paragraphs[-1].append(row)
    return paragraphs


def _unheaded_start(rows: Sequence[Row], *, keyed: bool) -> int | None:
    """Returns the row of a first note with no heading. The text before has its number as a mark, unlike a key's."""
    seen: set[str] = set()
    for at, row in enumerate(rows):
        if "FN" not in row.text and (keyed or "[" not in row.text):
            continue
        found = _BRACKETED.match(row.text)
        if found and row.opens and found[0].rstrip(".") in seen and (found[1] or found[2]) in ("1", "*", "†", "a1"):
            before = rows[at - 1].text
            if found[0][1] != "F" or (finished(before) and row.text == found[0]) or len(row.text) > 40:
                return at
        for match in _BRACKETED.finditer(row.text, 1):
            if row.text[match.start() - 1] != " " or "F" in match[0] or match.span() in row.raised:
                seen.add(match[0].rstrip("."))
    return None


def _left_in_the_text(rows: Sequence[Row]) -> None:
    """Marks the notes that come just before a page's number, where those stand on lines of their own."""
    numbers = [at for at, row in enumerate(rows) if row.text.isdecimal() and len(row.text) <= 5]
    breaks = {numbers[at] for at in counting([int(rows[at].text) for at in numbers])}
    if len(breaks) < 3:
        return
    note: Note | None = None
    last = 0
    for at, row in enumerate(rows[: max(breaks)]):
        found = _IN_TEXT.match(row.text) if row.opens else None
        if at in breaks:
            note = None
        elif found and (found[1] == "1" or 0 < int(found[1]) - last <= 2) and breaks & {*range(at, at + 30)}:
            note, last = Note(found[1], found.end(1)), int(found[1])
        row.note = note
