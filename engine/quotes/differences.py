"""Turns the unexplained steps of a match into differences that a reader can see and mend."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from engine.model.results import AlignedStep, Difference
from engine.model.values import Span
from engine.quotes.align import How
from engine.quotes.damage import doubted
from engine.quotes.locate import Match
from engine.text.words import excerpt

_WHOLE_GAP = 240
"""Characters. The passage shows what a shorter ellipsis left out, and dots for a longer one."""
_NAMED = 4
"""Past this many differences, the corrected quotation is easier to use than a list."""
_CLOSERS = ".,;:?!)]”’\"'"


class Comparison(Struct, frozen=True):
    """Holds the source's passage and the words in which the brief differs from it."""

    passage: str
    differences: tuple[Difference, ...]
    doubtful: tuple[Difference, ...]
    """Those of the differences that may be damage in the source's text."""


def compare(match: Match, text: str) -> Comparison:
    """Returns the differences of a match, and says which of them may be the file's fault."""
    differences, doubtful = [], []
    for step, keys in () if match.exact else _runs(match):
        if step.how != How.DIFFERENT:
            continue
        ours, theirs = step.brief, step.source
        start = len(_passage(match, theirs.start))
        shown = match.index.shown(*theirs)
        difference = Difference(text[ours.start : ours.end], shown, ours, Span(start, start + len(shown)))
        differences.append(difference)
        if doubted(match.index, theirs, keys):
            doubtful.append(difference)
    end = match.span.end
    while end < len(match.index.text) and match.index.text[end] in _CLOSERS and end < match.span.end + 2:
        end += 1
    passage = _passage(match, match.span.end) + match.index.text[match.span.end : end]
    return Comparison(passage, tuple(differences), tuple(doubtful))


def remedies(differences: Sequence[Difference]) -> str:
    """Returns what the writer should do about the first few differences, and how many more there are."""
    more = len(differences) - _NAMED
    if more <= 1:
        return " ".join(map(_remedy, differences))
    return " ".join([*map(_remedy, differences[:_NAMED]), f"The words differ in {more} more places."])


def _remedy(difference: Difference) -> str:
    brief, source = excerpt(difference.brief, 12), excerpt(difference.source, 12)
    if not source:
        return f"Delete “{brief}”, or bracket it."
    if not brief:
        return f"Restore “{source}”, or mark the omission with an ellipsis."
    if not re.search(r"\s", difference.brief) and difference.brief in re.split(r"[-–:\s$]", difference.source):
        return f"The source has “{source}”, not “{brief}”. Restore it."
    return f"Change “{brief}” to “{source}”, or bracket it."


def aligned_steps(match: Match) -> tuple[AlignedStep, ...]:
    """Returns the alignment as results keep it."""
    return tuple(step for step, _ in _runs(match))


def _runs(match: Match) -> Iterator[tuple[AlignedStep, list[str]]]:
    """Yields each run of steps of one kind, with the keys of the brief's words in it."""
    for alignment in match.alignments:
        ours, theirs = alignment.piece.atoms[0].start, alignment.span.start
        for how, run in groupby(alignment.steps, lambda step: step.how):
            steps = list(run)
            atoms = [atom for step in steps for atom in step.atoms]
            words = [word for step in steps for word in step.words]
            brief = Span(atoms[0].start, atoms[-1].end) if atoms else Span(ours, ours)
            source = Span(words[0].start, words[-1].end) if words else Span(theirs, theirs)
            yield AlignedStep(how.value, brief, source), [atom.key for atom in atoms]
            ours, theirs = brief.end, source.end


def _passage(match: Match, until: int) -> str:
    """Returns the source's words from the start of the match up to an offset."""
    start = match.span.start
    start -= match.index.text[start - 1 : start] == "["
    parts, end = [], start
    for span in match.spans:
        if span.start > until:
            break
        if span.start - end > _WHOLE_GAP:
            parts.append(match.index.shown(start, end))
            start = span.start
        end = span.end
    return " . . . ".join([*parts, match.index.shown(start, until)])
