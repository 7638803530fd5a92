"""Picks, from numbers met in order, those that count up: a file's own pages or paragraphs, not the ones it cites."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

_LOOK_BACK = 40
"""Numbers that may stand between two members of a run."""
SMALL_GAP, _WIDE_GAP = 4, 40
"""Steps that a few lost marks explain, and that only lost pages do."""
_ESTABLISHED = 3
"""Members that show a run to be no accident."""


def counting(values: Sequence[int], weights: Sequence[float] | None = None) -> list[int]:
    """Returns the indexes of the best rising run. A step of one is free, and a jump costs about one member."""
    best: list[tuple[float, int]] = []
    for at, value in enumerate(values):
        weight = weights[at] if weights else 1
        score, parent = weight, -1
        for before in range(max(0, at - _LOOK_BACK), at):
            step = value - values[before]
            cost = 0 if step == 1 else 0.5 if step <= SMALL_GAP else 0.9 if step <= _WIDE_GAP else 2.5
            if step > 0 and best[before][0] + weight - cost >= score:
                score, parent = best[before][0] + weight - cost, before
        best.append((score, parent))
    chain = [max(range(len(best)), key=lambda at: best[at][0])] if best else []
    while chain and best[chain[-1]][1] >= 0:
        chain.append(best[chain[-1]][1])
    return chain[::-1]


def interleaved(values: Sequence[int]) -> list[list[int]]:
    """Returns the indexes of each series that counts up among these numbers, the longest first.

    Unbroken runs are found first, and then joined across the smallest gaps, so that one series takes no member
    from another. An established run may also go back, as a case's opinions do when they are out of order.
    """
    runs = _unbroken(values)
    starts = [run[0] for run in runs]
    links = []
    for at, run in enumerate(runs):
        first = bisect_right(starts, run[-1])
        for later in range(first, min(first + _LOOK_BACK, len(runs))):
            gap, shorter = values[starts[later]] - values[run[-1]], min(len(run), len(runs[later]))
            if 0 < gap <= _WIDE_GAP or (-_WIDE_GAP <= gap <= 0 and shorter >= _ESTABLISHED):
                links.append((gap <= 0, gap > SMALL_GAP and shorter == 1, abs(gap), later - first, at, later))
    following: dict[int, int] = {}
    followers: set[int] = set()
    for *_, at, later in sorted(links):
        if at not in following and later not in followers:
            following[at] = later
            followers.add(later)
    found = []
    for head in sorted(set(range(len(runs))) - followers):
        series, last = [*runs[head]], head
        while last in following:
            last = following[last]
            series += runs[last]
        found.append(series)
    return sorted(found, key=len, reverse=True)


def _unbroken(values: Sequence[int]) -> list[list[int]]:
    """Returns the runs that count by ones, in order. Of two that await a number, the one last added to takes it."""
    runs: list[list[int]] = []
    awaiting: dict[int, list[list[int]]] = defaultdict(list)
    for at, value in enumerate(values):
        if waiting := awaiting[value]:
            recent = range(max(0, len(waiting) - _LOOK_BACK), len(waiting))
            run = waiting.pop(max(recent, key=lambda each: (len(waiting[each]) > 1, each)))
        else:
            runs.append(run := [])
        run.append(at)
        awaiting[value + 1].append(run)
    return runs
