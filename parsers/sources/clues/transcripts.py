"""Reads a transcript's cover: what was taken down, from which witness, in which volume and on what day."""

import re
from collections.abc import Iterator
from itertools import takewhile

from parsers.document import Row, is_prose
from parsers.sources import captions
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
_DEPOSITION = re.compile(
    r"(?i)\b(?P<which>(?:second|third|supplemental|30\(b\)\(6\))\s+)?(?:\w+\s+)??"
    r"(?:deposition|examination before trial)\b(?:(?!pursuant|notice|taken)[^\d]){0,45}?\bof\b[:\s]*"
    r"(?:(?:the|an?|expert|witness|non-?party|plaintiff|defendant)(?:['’]s)?\b[,:\s]*)*"
)
_SOUGHT = re.compile(r"(?i)\b(?:compel|quash|notice\s+of)\s+(?:\w+\s+)?deposition")
"""A hearing may be about a deposition."""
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
    """Returns whether people speak in turn. They count on numbered lines, and anywhere in a deposition.

    An `A.` may head an argument, and a party's paper may quote testimony at length.
    """
    rows = front.rows[:_SPEECHES_WITHIN]
    rows = rows if "DEPOSITION" in title.upper() else [row for row in rows if row.line]
    speeches = [row.text.lstrip() for row in rows if _speaks(row)]
    if len(speeches) < _SPEECHES or all(speech.startswith("A") for speech in speeches):
        return False
    set_off = (line for line in Cover(front).lines if not is_prose(line))
    return not _PARTYS_PAPER.search(title) or any(map(_TAKEN_DOWN.search, set_off))


def _speaks(row: Row) -> bool:
    return bool(_SPEAKER.match(plain(row.text[:80])))


class Cover:
    """A cover is what stands before the appearances and the index, which name other papers and other witnesses."""

    def __init__(self, front: Front) -> None:
        rows = takewhile(lambda row: not _speaks(row), front.rows[:_COVER_ROWS])
        self.lines = list(takewhile(lambda line: not _AFTER_THE_COVER.match(line), (plain(row.text) for row in rows)))
        self._text = _SOUGHT.sub("", "\n".join(map(captions.last_cell, self.lines)))

    def title(self, found: str) -> str:
        """Returns the transcript's title. `found` is the first line of the document that reads as any paper's."""
        if deposition := self._deposition():
            return self._with_volume(f"{deposition} (transcript)")
        on_the_cover = found and found.split()[0] in self._text and found.split()[-1] in self._text
        own = found if on_the_cover and re.search(r"(?i)deposition|transcript|record|report of|appendix", found) else ""
        whole = "\n".join(self.lines)
        kinds = ["deposition"] if "deposition" in self._text.lower() else []
        kinds += (kind for kind, pattern in _PROCEEDINGS.items() if pattern.search(whole))
        if not own:
            return self._with_volume(" of ".join(["Transcript", *kinds[:1]]))
        unsaid = [word for word in (*kinds[:1], "transcript") if word not in own.lower()]
        return self._with_volume(f"{own} ({' '.join(unsaid)})" if unsaid else own)

    def days(self) -> Iterator[str]:
        """Yields each day that the cover gives."""
        return captions.days(" ".join(self.lines))

    def _deposition(self) -> str:
        """Returns a deposition's title with its witness, wherever the cover's sentence or its lines happen to break."""
        for lead in _DEPOSITION.finditer(self._text):
            named = _AFTER_THE_WITNESS.split(self._text[lead.end() : lead.end() + 200])[0]
            taken: list[str] = []
            for line in named.split("\n"):
                if len(" ".join(taken).split()) > 1 and not any(map(_SPEAKS_THROUGH.match, (taken[-1], line))):
                    break
                taken.append(line)
            if (name := " ".join(" ".join(taken).split()).strip(" ,:;-"))[:1].isupper():
                return " ".join([*(lead["which"] or "").split(), "Deposition of", name])
        return ""

    def _with_volume(self, title: str) -> str:
        volume = None if _VOLUME.search(title) else _VOLUME.search("\n".join(self.lines))
        return f"{title} {volume[0]}" if volume else title
