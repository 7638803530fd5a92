"""Works out which subsection a label opens, from the lists that are already open."""

from collections.abc import Sequence
from typing import NamedTuple

_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + ones for tens in ("", "x", "xx", "xxx") for ones in _ONES][1:]
_LETTERS = [letter * times for times in (1, 2, 3) for letter in "abcdefghijklmnopqrstuvwxyz"]
_SEQUENCES = (
    [str(number) for number in range(1, 1000)],
    _ROMAN,
    [numeral.upper() for numeral in _ROMAN],
    _LETTERS,
    [letter.upper() for letter in _LETTERS],
    _LETTERS[26:],
)
_PLACES = tuple({label: at for at, label in enumerate(sequence)} for sequence in _SEQUENCES)
_SKIP = 6
"""Labels that an excerpt or a repeal may leave out of a list."""


class OpenList(NamedTuple):
    """Stands for one open list, at its latest label."""

    label: str
    sequence: int
    place: int
    bracketed: bool
    """Its labels are written as `(1)`, and not as `1.`."""
    item: bool = False
    """Its text goes on with a sentence that began above the list."""


def moved(
    levels: Sequence[OpenList], label: str, following: str, *, bracketed: bool, sure: bool
) -> list[OpenList] | None:
    """Returns the open lists once a label is read, or None if it neither goes on with one nor begins another.

    `following` is the next label. Only a label that is `sure` to be one may pass over others.
    """
    base = label if label.isalpha() else label.rstrip("ABCDEFGHabcdefgh").partition("-")[0].partition(".")[0]
    readings = [OpenList(label, at, places[base], bracketed) for at, places in enumerate(_PLACES) if base in places]
    first = next((reading for reading in readings if reading.place == 0 and base == label), None)
    if first and label in ("i", "I") and following == label * 2:
        return _begun(levels, first)  # the numeral, even straight after (h)
    steps = [
        (reading.place - level.place, -depth, reading)
        for depth, level in enumerate(levels)
        for reading in readings
        if (reading.sequence, reading.bracketed) == (level.sequence, level.bracketed)
        and (reading.place > level.place or (base != label and reading.place == level.place))
    ]
    step, depth, reading = min(steps) if steps else (0, 0, None)
    if reading and step <= 1:
        return [*levels[:-depth], reading]
    if first:
        return _begun(levels, first)
    if not (sure and bracketed and readings):
        return None
    if reading and (step <= _SKIP or not depth):
        return [*levels[:-depth], reading]
    # A list whose first label ran on from a heading, or was left out of an excerpt.
    unopened = [each for each in readings if all(level.sequence != each.sequence for level in levels)]
    nearest = min(unopened, key=lambda each: (each.sequence in (1, 2) and not levels, each.place), default=None)
    return [*levels, nearest] if nearest and (not levels or nearest.place == 1) else None


def _begun(levels: Sequence[OpenList], first: OpenList) -> list[OpenList]:
    """Returns the open lists with a new one. A list does not stand directly in another of its own kind."""
    same = levels and (levels[-1].sequence, levels[-1].bracketed) == (first.sequence, first.bracketed)
    return [*(levels[:-1] if same else levels), first]


def closed(levels: Sequence[OpenList]) -> list[OpenList]:
    """Returns the lists that surely hold a paragraph with no label: it may finish the sentence that a list broke."""
    kept = list(levels)
    while kept and kept[-1].item:
        kept.pop()
    return kept
