"""Tells which reporter a run of page numbers follows, from where the run begins."""

from collections.abc import Sequence
from itertools import product

from engine.model.identity import LONGEST_CASE, ReporterCite
from engine.model.source import PAGE, STARRED, UNSURE, Source

_REACHES = (0, 8, 30)
"""Pages past a case's first at which its run may begin: at once, after usual headnotes, or after long ones."""
_MOST_RUNS = 5
"""No service shows more series than this."""
_COUNTED_AFRESH = 10
"""Printed numbers that begin below this may count a slip opinion's or a manuscript's pages."""


def first_page(cite: ReporterCite) -> int | None:
    """Returns the page on which a cited document begins. A database numbers each document's pages from 1."""
    if cite.reporter == "WL" or "LEXIS" in cite.reporter or "Slip Op" in cite.reporter:
        return 1
    return int(cite.page) if cite.page.isdecimal() and not cite.dated else None


def matched(starts: Sequence[int], cites: Sequence[ReporterCite], *, early: int = 0) -> dict[int, ReporterCite]:
    """Returns the citation of each run, by its index, where no other pairing fits the runs' first pages as well.

    A run may begin `early` pages before its citation's first.
    """
    options: list[list[tuple[ReporterCite, int] | None]] = []
    for start in starts[:_MOST_RUNS]:
        past = {cite: start - page for cite in cites if (page := first_page(cite)) is not None}
        fitting = {cite: pages for cite, pages in past.items() if -early <= pages <= _REACHES[-1]}
        options.append([None, *((cite, sum(pages > reach for reach in _REACHES)) for cite, pages in fitting.items())])
    pairings: dict[tuple[int, int], list[dict[int, ReporterCite]]] = {}
    for choice in product(*options):
        pairing = {at: option[0] for at, option in enumerate(choice) if option}
        if len(set(pairing.values())) == len(pairing):
            cost = -len(pairing), sum(option[1] for option in choice if option)
            pairings.setdefault(cost, []).append(pairing)
    first, *rivals = pairings[min(pairings)]
    return {at: cite for at, cite in first.items() if all(rival.get(at) == cite for rival in rivals)}


def stand_in(source: Source, cites: Sequence[ReporterCite], pagination: str, pinned: int | None = None) -> str:
    """Returns the key under which a source labels one reporter's pages.

    That is `pagination` itself, unless the file does not name the reporter and has a run of pages that can only be
    its. `cites` are the authority's citations. A run that begins far into the case must also hold the `pinned` page.
    """
    runs: dict[str, list[int]] = {}
    for stretch in source.stretches:
        if pagination in stretch.labels:
            return pagination
        for name, label in stretch.labels.items():
            if name == PAGE or name.startswith(STARRED):
                runs.setdefault(name, []).extend(int(end) for end in label.split(UNSURE) if end.isdecimal())
    names = [name for name, pages in runs.items() if pages and (name != PAGE or min(pages) >= _COUNTED_AFRESH)]
    named = {name for stretch in source.stretches for name in stretch.labels}
    free = list({cite.pagination: cite for cite in (*source.identity.cites, *cites) if cite.page}.values())
    free = [cite for cite in free if cite.pagination not in named]
    # The page before a run's first mark is labelled too, though only a heading may stand on it.
    tied = matched([min(runs[name]) for name in names], free, early=1)
    if own := next((names[at] for at, cite in tied.items() if cite.pagination == pagination), None):
        return own
    if len(names) == 1 and not tied and pinned is not None:
        low, high = min(runs[names[0]]), max(runs[names[0]])
        reaching = [cite.pagination for cite in free if 0 <= low - (first_page(cite) or low + 1) < LONGEST_CASE]
        if reaching == [pagination] and low <= pinned <= high:
            return names[0]
    return pagination
