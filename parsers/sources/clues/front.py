"""Marks out the places in a document where clues stand: its heading, running heads, stamps and closing."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from parsers.document import Page, Row, has_filing_stamp, is_prose
from parsers.sources import captions

_ROWS = 160
"""A website's menus or a long list of parties may fill this many rows before the text begins."""
_PADDING = re.compile(r"[·\ufffd\u200b\ue000-\uf8ff\u00a0\u2002-\u200a]")
_BOXED = re.compile(r"\s[)|:]$|\t[)|§:]")
_UNTIDY = re.compile(r"[\t·\u00a0\u2002-\u200b\u2212\u2500-\u257f\ue000-\uf8ff\ufffd]|  | [A-Z] [A-Z] ")
_BOX_DRAWING = re.compile(r"[\u2500-\u257f]")
_TREATMENT = re.compile(r".{0,50}\b(?:by|in)\b\s+(?:[A-Z].* v\. |In re )|KeyCite|Negative Treatment")
"""Opens a research service's notice of another case that has treated this one."""
HISTORY = re.compile(r"(?:Prior|Subsequent) History|Related Proceeding")
_AUTHORITIES = re.compile(r"(?i)(?:table|index) of (?:cited )?(?:authorities|cases|citations)\b(?!.*(?:\.{3}|\t))")
_UNWORDED_STAMP = re.compile(r"\d:\d\d-[a-z]{2}-\d+\S* +Doc ?# ?\d.* Filed ")
_NOTICE_ENDS = re.compile(r"\d{4}\)?\W*$")
_NOTICE_ROWS = 4
_EXCERPT = 12
"""Lines of prose after which a "v." is in a citation, and not in a caption."""
_QUOTED = re.compile(r"“[^”]{0,3000}”|‘‘.{0,3000}?’’|\"[^\"]{0,3000}\"", re.S)
_EDGE = 6000
"""Characters at each end of a document in which its voice is listened for."""


class HeadingLine(NamedTuple):
    """This is a row near the top of a document, with its padding removed."""

    text: str
    sheet: int
    prose: bool


class Front:
    """This holds a document's body rows, and the pages whose heads speak for it."""

    def __init__(self, rows: Sequence[Row], pages: Sequence[Page]) -> None:
        self.rows, self.pages = rows, pages

    @cached_property
    def lines(self) -> list[HeadingLine]:
        """Returns the first rows, without a service's notices about other cases."""
        lines: list[HeadingLine] = []
        skipping = 0
        for row in self.rows[:_ROWS]:
            text = plain(row.text)
            prose = is_prose(text)
            if _AUTHORITIES.match(text):
                break
            if HISTORY.match(text) and any(captions.names_parties(line.text) for line in lines):
                break
            if skipping and (captions.COURT.match(text) or re.match(r"\d+ [A-Z][\w. ]+ \d+$|United States \w+ ", text)):
                skipping = 0
            elif not skipping and (HISTORY.match(text) or (not prose and _TREATMENT.match(text))):
                skipping = _NOTICE_ROWS if "KeyCite" in text or not _NOTICE_ENDS.search(text) else 1
            if skipping:
                skipping = 0 if _NOTICE_ENDS.search(text) else skipping - 1
            elif text:
                lines.append(HeadingLine(text, row.page.sheet, prose and not _is_boxed(text)))
        return lines

    @cached_property
    def caption(self) -> list[HeadingLine]:
        """Returns the lines up to the first running text that follows the parties' names."""
        lines = self.lines
        named = next((at for at, line in enumerate(lines) if captions.names_parties(line.text)), 0)
        # A slug that names the case, and then a notice about publication, may stand above the caption itself.
        court = next(
            (
                at
                for at, line in enumerate(lines[:_EXCERPT])
                if captions.COURT.search(line.text) and line.text.isupper()
            ),
            0,
        )
        named = (
            max(named, court) if any(captions.names_parties(line.text) for line in lines[court : court + 30]) else named
        )
        prose = [at for at, line in enumerate(lines) if line.prose]
        before = [at for at in prose if at < named]
        if sum(1 + len(lines[at].text) // 90 for at in before) > _EXCERPT or self._runs_into(named):
            return lines[: prose[0]]
        # A party described at length is prose too, but the caption goes on after it.
        after = (at for at in prose if at > named and (at + 1 in prose or len(lines[at].text) > 160))
        return lines[: next((at for at in after if not (at == named + 1 and len(lines[named].text) < 8)), None)]

    def _runs_into(self, at: int) -> bool:
        """Returns whether a sentence runs on into this line, so that a name on it is one that the text mentions."""
        above = self.lines[at - 1] if at else None
        if not (above and above.prose and len(self.lines[at].text) > 30):
            return False
        through = any(below.prose and below.text[0].islower() for below in self.lines[at + 1 : at + 2])
        return bool(re.search(r"[a-z,;]$", above.text) or (through and re.search(r"\b[A-Z]\.$", above.text)))

    @cached_property
    def heads(self) -> Counter[str]:
        """Returns how many pages bear each running head."""
        return Counter(text for page in self.pages for text in page.heads if not is_stamp(text))

    @cached_property
    def stamps(self) -> list[HeadingLine]:
        """Returns the filing stamps of the first pages."""
        pages = self.pages[:3]
        return [
            HeadingLine(text, page.sheet, prose=False) for page in pages for text in page.furniture if is_stamp(text)
        ]

    @cached_property
    def opening(self) -> str:
        """Returns the first of the text, without what it quotes."""
        return _QUOTED.sub(" ", "\n".join(row.text for row in self.rows[:_ROWS])[: 2 * _EDGE])[:_EDGE]

    @cached_property
    def closing(self) -> str:
        """Returns the last of the text, without what it quotes."""
        return _QUOTED.sub(" ", "\n".join(row.text for row in self.rows[-_ROWS:])[-_EDGE:])


def _is_boxed(text: str) -> bool:
    """Returns whether a line is in a caption's box, where it describes a party however long it is."""
    return (text[-1] in ")|:" or "\t" in text) and bool(_BOXED.search(text))


def is_stamp(text: str) -> bool:
    """Returns whether a line is the one that a court's filing system prints, in whatever letter case."""
    return has_filing_stamp(text.title() if text.startswith("case ") else text) or bool(_UNWORDED_STAMP.match(text))


def plain(text: str) -> str:
    """Returns a row's text with single spaces, a tab for each wide gap, and a bar for a caption's ruled box."""
    if not _UNTIDY.search(text, 0, 2000):
        return text[:2000].strip()
    spaced = _PADDING.sub(" ", _BOX_DRAWING.sub("|", text[:2000])).replace("\u2212", "-").strip()
    spaced = re.sub(r"\b(?:[A-Z] ){4,}[A-Z]\b", lambda letters: letters[0].replace(" ", ""), spaced)
    return re.sub(r" {2,}", " ", re.sub(r"\s*\t\s*| {5,}", "\t", spaced))
