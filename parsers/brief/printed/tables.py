"""Finds the entries of a PDF brief's tables of contents and of authorities, however they wrap."""

import re
from collections.abc import Sequence

from parsers.brief.printed.lines import INDENT, SetLine

_PAGE = r"(?:\d{1,4}a?|[ivx]{1,6}|(?i:passim)|nn?\. ?\d+)"
_PAGES = rf"{_PAGE}(?:[,&–\- ]{{1,3}}{_PAGE})*[, ]*"
_ENTRY_END = re.compile(rf"(?:\t|\.{{4}}|\d\) ?\.\.|…[….]|(?:\. ){{4}})[\s.]*{_PAGES}$|\.{{12}},?$")
_MORE_PAGES = re.compile(rf"[.…\s]*{_PAGES}")
_SUBHEADING = re.compile(
    r"(?i)(?:[ivx]+\.? )?(?:(?:table|index) of \w.{0,40}|[^\d,]{0,45}\b(?:cases?|case ?law|statutes?|rules?"
    r"|regulations?|authorit(?:y|ies)|provisions?|constitutions?|materials?|sources|treatises|articles|miscellaneous"
    r"|other|contents|page)(?:\(s\))?)[:.]?(?:\W{1,3}cont\w*\W*\w?\W*)?(?:\s+pages?(?:\(s\))?)?"
)
_FEW_WORDS = re.compile(r"[A-Za-z’'&]+(?: [A-Za-z’'&]+){0,4}:?")
_SPARE = 6
"""Ems that a line must leave empty to have been ended on purpose."""
_LONGEST_ENTRY = 12
"""Lines. A heading that states a whole argument takes about this many in a table of contents."""


def entries(lines: Sequence[SetLine]) -> dict[int, int]:
    """Returns, by the index of each entry's first line, the index after its last."""
    found: dict[int, int] = {}
    floor = 0
    for at, line in enumerate(lines):
        if at < floor or not _ENTRY_END.search(line.text[-70:]):
            continue
        end = at + 1
        while end < len(lines) and lines[end - 1].text.endswith(",") and _MORE_PAGES.fullmatch(lines[end].text):
            end += 1
        found[_start(lines, at, floor)] = floor = end
    return found


def _start(lines: Sequence[SetLine], last: int, floor: int) -> int:
    """Returns the first line of an entry: the one after the entry or subheading before it, if that is near."""
    for at in range(last, max(floor, last - _LONGEST_ENTRY) - 1, -1):
        if (at == floor and floor) or (at and _is_subheading(lines[at - 1], lines[at])):
            return at
    return last


def _is_subheading(line: SetLine, below: SetLine) -> bool:
    """Tells whether a line heads a part of a table: by its words, or as a few that nothing hangs from."""
    alone = line.inset > below.first_word + _SPARE and below.indent < line.indent + INDENT / 2
    return bool(_SUBHEADING.fullmatch(line.text) or (alone and _FEW_WORDS.fullmatch(line.text)))
