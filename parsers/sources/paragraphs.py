"""Finds the numbers that an opinion, pleading or declaration gives its own paragraphs."""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.model.source import PARAGRAPH
from engine.model.values import Span
from parsers.document import finished
from parsers.sources.chains import SMALL_GAP, counting
from parsers.sources.turns import Turn, between

# Each pattern begins with the end of the line before, which is much quicker to search for than a line's start.
_STARS = r"\n[ \t]*(?:\[?\*+\d+\]? ?)*"
_PILCROW = re.compile(rf"{_STARS}((?:[{{\[]?(?:¶ ?|\*+P)|\{{\W? ?(?=\d+\}}))(\d{{1,4}})\.?[}}\]]?)(?![\d,;)–-])", re.M)
_PLAIN = re.compile(rf"{_STARS}((\d{{1,4}})[.)])(?=\s+[^\sa-z]|[A-Z]|$)", re.M)
_BRACKETED = re.compile(rf"{_STARS}(\[(\d{{1,3}})\])(?=\s+[^\sa-z\[])", re.M)
"""Indiana's, Guam's and Canada's courts number so, but West's keys to its headnotes look the same."""
_EXCERPT = 5
"""Numbers that must count up to be a document's own, where they do not begin at the beginning."""
_YEARS = 1700
"""Numbers from here on that begin lines are years."""
_LONGEST = 8000
"""Characters past which a numbered paragraph has given way to something else."""


def find(text: str, end: int, *, opinion: bool, edited: bool) -> tuple[list[Span], list[Turn]]:
    """Returns the labels and their turns. An `opinion` does not number as `12.`, nor an `edited` one as `[12]`."""
    lines = f"\n{text[:end]}"  # so a match starts at the offset that its line has in the text
    others = [_PLAIN] if not opinion else [] if edited else [_BRACKETED]
    for pattern in (_PILCROW, *others):
        found = [match for match in pattern.finditer(lines) if int(match[2]) < _YEARS]
        weights = [1 if finished(text[max(0, m.start() - 17) : m.start()].rstrip()) else 0.7 for m in found]
        chain = [found[at] for at in counting([int(match[2]) for match in found], weights)]
        if pattern is _PLAIN and is_a_list([match.start() for match in chain]):
            continue
        if chain and _is_own(chain, alone=not opinion or chain[0][1][0] == "{" or chain[0][1].startswith("[¶")):
            return [Span(match.start(1) - 1, match.end(1) - 1) for match in chain], _turns(chain, found, end)
    return [], []


def is_a_list(offsets: Sequence[int]) -> bool:
    """Returns whether the plain numbers at these offsets are a few items or subheadings in a longer text.

    A document that numbers its own paragraphs or clauses begins to do so early, and never leaves off for long.
    """
    return len(offsets) < _EXCERPT and any(after - start > _LONGEST for start, after in pairwise([0, *offsets]))


def _is_own(chain: Sequence[re.Match[str]], *, alone: bool) -> bool:
    """Returns whether numbers are the document's own, and not citations or years that happen to begin lines."""
    numbers = [int(match[2]) for match in chain]
    steps = sum(after == before + 1 for before, after in pairwise(numbers))
    if len(numbers) == 1:
        return alone and numbers[0] == 1
    enough = numbers[0] <= 2 or steps >= (1 if alone else _EXCERPT - 1)
    return enough and 2 * steps >= len(numbers) - 1


def _turns(chain: Sequence[re.Match[str]], found: Sequence[re.Match[str]], end: int) -> list[Turn]:
    """Returns a turn for each number. Where a few were missed, the text before the next may be under any of them."""
    numbers = [int(match[2]) for match in chain]
    turns = [
        Turn(match.start(), PARAGRAPH, between(number, after - 1 if after - number <= SMALL_GAP else number))
        for match, number, after in zip(chain, numbers, [*numbers[1:], 0], strict=True)
    ]
    last = chain[-1].start()
    afresh = next((match.start() for match in found if match.start() > last and match[2] == "1"), end)
    starts = [*(match.start() for match in chain), afresh]
    ended = [Turn(start + _LONGEST, PARAGRAPH, None) for start, after in pairwise(starts) if after - start > _LONGEST]
    return [*turns, *ended, Turn(afresh, PARAGRAPH, None)]
