"""Works out which sheets of a file a pin cite points to, even where they have not been read yet."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.model.pack import Citation, Pin
from engine.model.source import SECTION, UNSURE, Source

_LONGEST_RANGE = 12
"""Pages. Of a longer range only the first are looked at."""
_TELLING_RUN = 40
"""Pages."""
_NUMBER = re.compile(r"\D{0,6}?(\d{1,9})")


class CitedSheet(NamedTuple):
    number: int
    labelled: bool
    """The sheet shows the cited page's number. Otherwise it is a guess from the numbers of other sheets."""


class SheetFinder:
    """Leads from a page's number to its sheet, by the labels that a source has so far."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._known: dict[str, dict[int, list[int]]] = {}
        self._last = max((*source.unread_sheets, *(stretch.sheet for stretch in source.stretches)), default=0)

    def cited(self, citation: Citation) -> list[CitedSheet]:
        """Returns the sheets of each page that a citation pins, in its order."""
        return list(dict.fromkeys(sheet for pin in citation.pins for sheet in self._pinned(pin)))

    def _pinned(self, pin: Pin) -> Iterator[CitedSheet]:
        names = [name for name in pin.paginations if name != SECTION]
        known = next(filter(None, map(self._sheets_by_page, names)), {})
        for ends in pin.ranges if names else ():
            first, last = map(_number, ends)
            if first is None or last is None:
                continue
            for page in range(first, min(last, first + _LONGEST_RANGE) + 1):
                if page in known:
                    yield from (CitedSheet(sheet, labelled=True) for sheet in known[page])
                else:
                    yield CitedSheet(min(max(1, self._guess(page, known)), self._last), labelled=False)

    def _guess(self, page: int, known: dict[int, list[int]]) -> int:
        if not known:
            return page if page <= self._last else self._last // 2
        below = max((each for each in known if each < page), default=None)
        above = min((each for each in known if each > page), default=None)
        if below is not None and above is not None:
            return known[below][-1] + round((page - below) * (known[above][0] - known[below][-1]) / (above - below))
        low, high = min(known), max(known)
        # Paragraphs, and the pages of a condensed transcript, come several to a sheet. Dividers take sheets too, but
        # only a long run shows how often.
        rate = (known[high][0] - known[low][0] + 1) / (high - low + 1)
        rate = min(rate, 1) if high - low < _TELLING_RUN else rate
        nearest = high if page > high else low
        return known[nearest][0] + round((page - nearest) * (rate if rate > 0 else 1))

    def _sheets_by_page(self, pagination: str) -> dict[int, list[int]]:
        if pagination not in self._known:
            found: dict[int, dict[int, None]] = defaultdict(dict)
            for stretch in self._source.stretches:
                for end in stretch.labels.get(pagination, "").split(UNSURE):
                    if (page := _number(end)) is not None:
                        found[page][stretch.sheet] = None
            self._known[pagination] = {page: list(sheets) for page, sheets in found.items()}
        return self._known[pagination]


def _number(label: str) -> int | None:
    found = _NUMBER.match(label)
    return int(found[1]) if found else None
