"""Tells a transcript from other papers, and finds where its cover ends."""

import re
from itertools import takewhile

from parsers.document import Row, is_prose
from parsers.sources.clues.front import Front, plain

_SPEAKER = re.compile(r"[\s\d]*(?:[QA][.:]\s|[QA]\s+[A-Z]|(?:MR|MS|MRS|THE|JUSTICE|CHIEF)\b[A-Z. ]+:)")
_SPEECHES = 4
"""This many lines that open with a speaker make a transcript, if they are numbered or the title says so."""
_SPEECHES_WITHIN = 900
"""Rows that the appearances and the index of exhibits may fill before anyone speaks."""
_PARTYS_PAPER = re.compile(r"(?i)\b(?:brief|memorandum|opposition|reply|motion|declaration|affidavit|complaint)\b")
_TAKEN_DOWN = re.compile(r"(?i)transcript|proceedings\b|\breporte[dr]\b|^(?:\w+ ){0,2}deposition\b|^before\b")
_COVER_ROWS = 90
_AFTER_THE_COVER = re.compile(r"(?i)\W*(?:appearances?\b(?! on)|(?:\w+ )?index\b(?! no)|table of contents)")


def is_a_transcript(front: Front, title: str) -> bool:
    """Returns whether people speak in turn. They count on numbered lines, and anywhere in a deposition.

    An `A.` may head an argument, and a party's paper may quote testimony at length.
    """
    rows = front.rows[:_SPEECHES_WITHIN]
    rows = rows if "DEPOSITION" in title.upper() else [row for row in rows if row.line]
    speeches = [row.text.lstrip() for row in rows if _speaks(row)]
    if len(speeches) < _SPEECHES or all(speech.startswith("A") for speech in speeches):
        return False
    set_off = (line for line in cover_lines(front) if not is_prose(line))
    return not _PARTYS_PAPER.search(title) or any(map(_TAKEN_DOWN.search, set_off))


def _speaks(row: Row) -> bool:
    return bool(_SPEAKER.match(plain(row.text[:80])))


def cover_lines(front: Front) -> list[str]:
    """Returns what stands before the appearances and the index, which name other papers and other witnesses."""
    rows = takewhile(lambda row: not _speaks(row), front.rows[:_COVER_ROWS])
    return list(takewhile(lambda line: not _AFTER_THE_COVER.match(line), (plain(row.text) for row in rows)))
