"""Finds the text of a PDF page that a reader does not see as live words: struck, cut off, covered or unpainted.

It goes by geometry alone. Characters are measured one by one only in a run that something crosses.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from engine.model.source import Suspect
from engine.model.values import Span
from parsers.formats.pdf.drawings import THIN, Colour, Drawings, Edges, Shape, is_filled, solid_colour
from parsers.formats.pdf.runs import Run, TextPage, turned

STRUCK = "are struck through"
OFF_THE_PAGE = "lie outside the page as it is shown"
COVERED = "are covered by a box"
INVISIBLE = "are in the file but invisible on its page"

_STRIKE = (0.14, 0.52)
"""Ems above the baseline between which a line runs through the small letters, and is no underline."""
_MIDDLE = 0.3
"""Ems above the baseline."""
_PAPER = (255, 255, 255)
_ALIKE = 12
"""Of 255. Colours that differ by less in every channel cannot be told apart."""
_SPECK = 0.7
"""Points to a character, below which type cannot be read at any ordinary size."""
_SPECK_SIZE = 3 * _SPECK
"""Points. Type of this size is no speck, however narrow."""


def mark(runs: list[Run], text: TextPage, drawings: Drawings, frame: Edges, *, scanned: bool) -> None:
    """Gives runs their suspects. They all lie one way. A scan's text is meant to be unseen, and is excused that."""
    if not runs:
        return
    page = _RunMarker(runs, text)
    page.outside(frame, scanned=scanned)
    for edges in drawings.strike_outs():
        page.within(edges, STRUCK)
    beneath: dict[int, list[Shape]] = defaultdict(list)
    for shape in drawings.shapes:
        start, top, end, bottom = turned(shape.edges, page.turn)
        if bottom - top < THIN < end - start:
            page.strike(start, end, (top + bottom) / 2)
        elif not scanned and end - start > THIN and (crossed := page.crossed(shape.edges)) and is_filled(shape):
            order = drawings.order
            earlier = [run for run in crossed if order.get(run.owner, 0) < order[shape.handle]]
            if earlier and shape.plain and solid_colour(shape):
                for run in earlier:
                    page.suspect(run, start, end, COVERED)
            for run in crossed:
                beneath[run.first].append(shape)
    for run in () if scanned else runs:
        if (run.ink != (0, 0, 0) or run.first in beneath or run.size < _SPECK_SIZE) and _unseen(
            run, beneath[run.first], page
        ):
            page.suspect(run, float("-inf"), float("inf"), INVISIBLE)
    page.finish()


def is_speck(run: Run) -> bool:
    """Returns whether a run is set too small to be seen."""
    return run.size < _SPECK_SIZE and 0 <= run.end - run.start < _SPECK * len(run.text)


def _unseen(run: Run, shapes: list[Shape], page: "_RunMarker") -> bool:
    """Returns whether a run leaves no mark on what lies behind it. Of a picture, we cannot say."""
    if is_speck(run):
        return True
    holders = [shape for shape in shapes if shape.picture or page.holds(shape.edges, run)]
    ground: Colour | None = solid_colour(holders[-1]) if holders else _PAPER
    if run.ink is None:
        return not any(shape.picture or solid_colour(shape) is None for shape in shapes)
    if ground is None or (shapes and not holders):
        return False
    return all(abs(ours - theirs) < _ALIKE for ours, theirs in zip(run.ink, ground, strict=True))


class _RunMarker:
    """Finds a page's runs by their height, and collects the reason against each character."""

    def __init__(self, runs: list[Run], text: TextPage) -> None:
        self.turn, self._text = runs[0].turn or 0, text
        self._runs = runs
        self._reasons: dict[int, tuple[Run, list[str]]] = {}

    @cached_property
    def _by_height(self) -> tuple[list[Run], list[float], float]:
        """Returns the runs from the top, their baselines and the largest size. Most pages draw nothing to need them."""
        runs = sorted(self._runs, key=attrgetter("baseline"))
        return runs, list(map(attrgetter("baseline"), runs)), max(map(attrgetter("size"), runs))

    def outside(self, frame: Edges, *, scanned: bool) -> None:
        """Marks what is cut off. A scan's hidden line may be set wider than its picture, and so overhang the page."""
        start, top, end, bottom = turned(frame, self.turn)
        for run in self._runs:
            if not top < run.baseline - _MIDDLE * run.size < bottom:
                self.suspect(run, float("-inf"), float("inf"), OFF_THE_PAGE)
            elif (run.start < start or run.end > end) and not (scanned and start <= run.start < (start + end) / 2):
                self.suspect(run, float("-inf"), start, OFF_THE_PAGE)
                self.suspect(run, end, float("inf"), OFF_THE_PAGE)

    def within(self, edges: Edges, reason: str) -> None:
        start, _, end, _ = turned(edges, self.turn)
        for run in self.crossed(edges):
            self.suspect(run, start, end, reason)

    def strike(self, start: float, end: float, level: float) -> None:
        for run in self._near(start, level, end, level):
            if _STRIKE[0] * run.size < run.baseline - level < _STRIKE[1] * run.size:
                self.suspect(run, start, end, STRUCK)

    def crossed(self, edges: Edges) -> list[Run]:
        """Returns the runs whose middle passes through a box."""
        start, top, end, bottom = turned(edges, self.turn)
        return [run for run in self._near(start, top, end, bottom) if top < run.baseline - _MIDDLE * run.size < bottom]

    def holds(self, edges: Edges, run: Run) -> bool:
        start, _, end, _ = turned(edges, self.turn)
        return start - run.size < run.start and run.end < end + run.size

    def _near(self, start: float, top: float, end: float, bottom: float) -> Iterator[Run]:
        runs, baselines, largest = self._by_height
        first, last = bisect_left(baselines, top), bisect_right(baselines, bottom + largest)
        return (run for run in runs[first:last] if run.start < end and start < run.end)

    def suspect(self, run: Run, start: float, end: float, reason: str) -> None:
        """Holds a reason against those of a run's characters whose middles lie between two places along it."""
        reasons = self._reasons.setdefault(run.first, (run, [""] * len(run.text)))[1]
        whole = start <= run.start and run.end <= end
        for at, character in enumerate(run.text):
            if whole or (not character.isspace() and start < self._text.middle(run.first + at, self.turn) < end):
                reasons[at] = reasons[at] or reason

    def finish(self) -> None:
        for run, reasons in self._reasons.values():
            printed = [at for at, character in enumerate(run.text) if not character.isspace()]
            groups = ((reason, list(group)) for reason, group in groupby(printed, reasons.__getitem__))
            # Transcripts are spaced out with white dots, and only words matter.
            run.suspects = tuple(
                Suspect(Span(each[0], each[-1] + 1), reason)
                for reason, each in groups
                if reason and any(run.text[at].isalnum() for at in each)
            )
