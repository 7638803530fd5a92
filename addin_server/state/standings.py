"""Remembers each brief's summary until something that it depends on changes, since screens ask every two seconds."""

import time
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from parsers.errors import QuoteproofError
from quoteproof import settings
from quoteproof.files import legible
from quoteproof.matter.paths import TABLE
from quoteproof.proof import summaries
from quoteproof.proof.summaries import BriefState, BriefSummary
from quoteproof.store import database

SETTLING_SECONDS = 2.0
"""Some drives keep a file's time only so finely, so a file that is newer may change again without showing it."""
_KEPT_SECONDS = 60
"""A summary also depends on the date, and on signed files outside the matter, so none is kept for longer."""

_Stamp = tuple[Path, int, int, int]


class Standings:
    """These are the summaries of the briefs that the server has been asked about."""

    def __init__(self) -> None:
        self._kept: dict[Path, tuple[list[_Stamp], float, list[BriefSummary]]] = {}

    def of(self, folder: Path, briefs: list[Path], sources: Iterable[Path]) -> list[BriefSummary]:
        """Returns the summary of each of a matter's briefs."""
        now = time.time()
        stamps = list(map(_stamp, (database.path(), folder / TABLE, folder / settings.NAME, *briefs, *sources)))
        kept = self._kept.get(folder)
        if kept and kept[0] == stamps and 0 <= now - kept[1] < _KEPT_SECONDS:
            return kept[2]
        found = list(map(_summary, briefs))
        if all(modified / 1e9 < now - SETTLING_SECONDS for _, modified, _, _ in stamps):
            self._kept[folder] = stamps, now, found
        return found


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return path, 0, 0, 0
    return path, status.st_mtime_ns, status.st_ctime_ns, status.st_size


def _summary(brief: Path) -> BriefSummary:
    try:
        return summaries.summarize(brief, date.today())
    except QuoteproofError as error:
        return BriefSummary(state=BriefState.NOT_CHECKED, text=legible(str(error)))
