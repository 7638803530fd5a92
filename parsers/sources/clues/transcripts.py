"""Reads a transcript's cover: what was taken down, from which witness, in which volume and on what day."""

import re
from collections.abc import Iterator
from itertools import takewhile

from parsers.document import Row
from parsers.sources import captions
from parsers.sources.clues.front import Front, plain

_SPEAKER = re.compile(r"[\s\d]*(?:[QA][.:]\s|[QA]\s+[A-Z]|(?:MR|MS|MRS|THE|JUSTICE|CHIEF)\b[A-Z. ]+:)")
_SPEECHES = 4
"""This many lines that open with a speaker make a transcript, if they are numbered or the title says so."""
_SPEECHES_WITHIN = 900
"""Rows that the appearances and the index of exhibits may fill before anyone speaks."""
_COVER_ROWS = 90
_AFTER_THE_COVER = re.compile(r"(?i)\W*(?:appearances?\b(?! on)|(?:\w+ )?index\b(?! no)|table of contents)")
_DEPOSITION = re.compile(
    r"(?i)\b(?:deposition|examination before trial)\b(?:(?!pursuant|notice|taken)[^\d]){0,45}?\bof\b[:\s]*"
    r"(?:(?:the|an?|expert|witness|non-?party|plaintiff|defendant)(?:['’]s)?\b[,:\s]*)*"
)
_AFTER_THE_WITNESS = re.compile(
    r"(?i)[\d(]|\b(?:taken|called|held|was|an?(?= )|on|at|in|before|pursuant|produced|conducted|date|vol|volume|vs?\."
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|[a-z]+\.?(?= \d\d?, ?\d{4}))(?![\w'’])"
)
_SPEAKS_THROUGH = re.compile(r"(?i)\W*(?:by|through)\b|.*\b(?:by|through|its|representative|designee)\W*$")
"""Joins a company's name to that of the person who testifies for it."""
_PROCEEDINGS = {
    "oral argument": re.compile(r"(?i)oral\s+argument"),
    "hearing": re.compile(r"(?i)\bhearing\b(?!\s+(?:officer|room))"),
    "trial": re.compile(r"(?i)(?<!pre-)\btrial\b(?!\s+(?:court|judge|attorney|counsel|division|term|part))"),
}
_VOLUME = re.compile(r"(?i:\bvol(?:ume|\.)?) ?(?:\d{1,3}|[IVXL]{1,6})\b")


def is_a_transcript(front: Front, title: str) -> bool:
    """Returns whether people speak in turn. They count on numbered lines, and anywhere in a deposition."""
    rows = front.rows[:_SPEECHES_WITHIN]
    rows = rows if "DEPOSITION" in title.upper() else [row for row in rows if row.line]
    return sum(map(_speaks, rows)) >= _SPEECHES


def _speaks(row: Row) -> bool:
    return bool(_SPEAKER.match(plain(row.text[:80])))


class Cover:
    """A cover is what stands before the appearances and the index, which name other papers and other witnesses."""

    def __init__(self, front: Front) -> None:
        rows = takewhile(lambda row: not _speaks(row), front.rows[:_COVER_ROWS])
        self.lines = list(takewhile(lambda line: not _AFTER_THE_COVER.match(line), (plain(row.text) for row in rows)))
        self._text = "\n".join(map(captions.last_cell, self.lines))

    def title(self, found: str) -> str:
        """Returns the transcript's title. `found` is the first line of the document that reads as any paper's."""
        if witness := self._witness():
            return self._with_volume(f"Deposition of {witness} (transcript)")
        on_the_cover = found and found.split()[0] in self._text and found.split()[-1] in self._text
        own = found if on_the_cover and re.search(r"(?i)deposition|transcript|record|report of|appendix", found) else ""
        whole = "\n".join(self.lines)
        kinds = ["deposition"] if "deposition" in whole.lower() else []
        kinds += (kind for kind, pattern in _PROCEEDINGS.items() if pattern.search(whole))
        if not own:
            return self._with_volume(" of ".join(["Transcript", *kinds[:1]]))
        unsaid = [word for word in (*kinds[:1], "transcript") if word not in own.lower()]
        return self._with_volume(f"{own} ({' '.join(unsaid)})" if unsaid else own)

    def days(self) -> Iterator[str]:
        """Yields each day that the cover gives."""
        return captions.days(" ".join(self.lines))

    def _witness(self) -> str:
        """Returns who was deposed, wherever the cover's sentence or its lines happen to break."""
        for lead in _DEPOSITION.finditer(self._text):
            named = _AFTER_THE_WITNESS.split(self._text[lead.end() : lead.end() + 200])[0]
            taken: list[str] = []
            for line in named.split("\n"):
                if len(" ".join(taken).split()) > 1 and not any(map(_SPEAKS_THROUGH.match, (taken[-1], line))):
                    break
                taken.append(line)
            if (name := " ".join(" ".join(taken).split()).strip(" ,:;-"))[:1].isupper():
                return name
        return ""

    def _with_volume(self, title: str) -> str:
        volume = None if _VOLUME.search(title) else _VOLUME.search("\n".join(self.lines))
        return f"{title} {volume[0]}" if volume else title
