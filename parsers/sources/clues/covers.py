"""Reads a transcript's cover: what was taken down, from which witness, in which volume and on what day."""

import re
from collections.abc import Iterator

from parsers.sources import captions
from parsers.sources.clues.front import Front
from parsers.sources.clues.transcripts import cover_lines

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


class Cover:
    """Holds the lines of a transcript's cover."""

    def __init__(self, front: Front) -> None:
        self.lines = cover_lines(front)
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
