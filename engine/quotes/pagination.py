"""Orders the labels of a pagination, and tells which pages a file has."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from engine.model.source import LINE, PARAGRAPH, SECTION, UNSURE, Stretch

ROMAN = "roman"
_NUMERAL = re.compile(r"(?=[ivxl])(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})", re.I)
_NUMERAL_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_LOST_MARKS = 3
"""Pages in a row whose marks a file may have lost. A longer gap is a part that the file leaves out."""


class PageNumber(NamedTuple):
    """Places a label in order. Front matter and an appendix count their pages apart from the body."""

    series: str
    """`ROMAN`, the letter of `19a`, or nothing."""
    numbers: tuple[int, ...]
    """The page, and its line if the label has one."""


def roman(label: str) -> int | None:
    """Returns the value of a roman numeral, or None for any other label."""
    if not _NUMERAL.fullmatch(label):
        return None
    values = [_NUMERAL_VALUES[letter] for letter in label.lower()]
    return sum(-value if value < following else value for value, following in pairwise([*values, 0]))


@lru_cache(maxsize=1 << 12)
def page_number(label: str) -> PageNumber:
    """Returns the place of a label in its pagination."""
    if label.isdecimal():
        return PageNumber("", (int(label[:12]),))
    if (value := roman(label)) is not None:
        return PageNumber(ROMAN, (value,))
    suffix = re.fullmatch(r"\d+([A-Za-z])", label)
    numbers = re.findall(r"\d+", re.sub(r"(?<=\d),(?=\d{3})", "", label))
    return PageNumber(suffix[1].lower() if suffix else "", tuple(int(number[:12]) for number in numbers))


@lru_cache(maxsize=1 << 12)
def ends(label: str) -> tuple[PageNumber, PageNumber]:
    """Returns the first and last page that a label may mean."""
    parts = label.split(UNSURE)
    return page_number(parts[0]), page_number(parts[-1])


class Pagination:
    """Knows the pages that one file shows in one pagination."""

    def __init__(self, name: str, key: str, stretches: Sequence[Stretch]) -> None:
        """Takes the name by which it is cited, and the key of its labels, which differs if the file names none."""
        self.name, self._key = name, key
        labels = {stretch.labels[key] for stretch in stretches if key in stretch.labels}
        self._ranges = [(low, high) for low, high in map(ends, labels) if low.numbers and high.numbers]
        self.series = {low.series for low, _ in self._ranges}
        self.labels = labels
        self._mended = {} if name in (LINE, PARAGRAPH, SECTION) else _mended(key, stretches)
        self._ranges += map(ends, set(self._mended.values()))
        body = {self.label(stretch) for stretch in stretches if not stretch.gathered}
        pages = [page for label in filter(None, body) for page in ends(label) if not page.series and page.numbers]
        self.first = min((page.numbers[0] for page in pages), default=None)
        self.last = max((page.numbers[0] for page in pages), default=None)

    def label(self, stretch: Stretch) -> str | None:
        """Returns a stretch's label, or the pages that it lies among if its own is stray or missing."""
        return self._mended.get(stretch.span.start) or stretch.labels.get(self._key)

    def has(self, label: str) -> bool:
        """Tells whether some of the file's text is, or may be, on a page."""
        page = self.read(label)
        return any(
            low.series == page.series and low.numbers[:1] <= page.numbers[:1] <= high.numbers[:1]
            for low, high in self._ranges
        )

    def read(self, label: str) -> PageNumber:
        """Returns the page that a pin means. Where the file has only `19a`, or only `19`, either means that one."""
        page = page_number(label)
        others = self.series - {ROMAN}
        if page.series in self.series or page.series == ROMAN or len(others) != 1:
            return page
        return PageNumber(next(iter(others)), page.numbers)

    @property
    def unbroken(self) -> bool:
        """Tells whether no page is missing between the first and the last."""
        shown = {page.numbers[0] for pair in self._ranges for page in pair if not page.series}
        pages = sorted(page for page in shown if (self.first or 0) <= page <= (self.last or 0))
        return bool(pages) and all(after - before <= _LOST_MARKS + 1 for before, after in pairwise(pages))


class _PageRun(NamedTuple):
    page: int | None
    stretches: list[Stretch]


def _mended(name: str, stretches: Sequence[Stretch]) -> dict[int, str]:
    """Returns an unsure label, by offset, for each stretch whose own is stray, absent, or runs over a lost one."""
    runs: list[_PageRun] = []
    for stretch in (each for each in stretches if each.note is None):
        label = stretch.labels.get(name)
        page = None if label is None else int(label) if label.isdecimal() and len(label) < 12 else -1
        if not runs or runs[-1].page != page:
            runs.append(_PageRun(page, []))
        runs[-1].stretches.append(stretch)
    mended: dict[int, str] = {}
    for before, run, after in zip([_PageRun(None, []), *runs], runs, runs[1:], strict=False):
        if run.page == -1 or after.page in (None, -1):
            continue
        low, high = before.page, after.page or 0
        between = low is not None and low > 0 and 0 <= high - low <= _LOST_MARKS + 1
        if between and low and (run.page is None or not low <= run.page <= high):
            if before.stretches[-1].opinion == after.stretches[0].opinion:
                label = f"{low}{UNSURE}{high}" if low < high else str(low)
                mended |= dict.fromkeys((stretch.span.start for stretch in run.stretches), label)
        elif run.page and 1 < high - run.page <= _LOST_MARKS + 1 and _marked_in_text(run, after):
            label = f"{run.page}{UNSURE}{high - 1}"
            mended |= dict.fromkeys((stretch.span.start for stretch in run.stretches), label)
    return mended


def _marked_in_text(run: _PageRun, after: _PageRun) -> bool:
    """Tells whether pages turn at marks in the text. Where they turn with the sheets, a gap is a sheet left out."""
    return run.stretches[-1].sheet == after.stretches[0].sheet
