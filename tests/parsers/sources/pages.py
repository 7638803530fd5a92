"""Filler and page furniture for invented sources."""

import random
import textwrap

_WORDS = "keeper goods notice term receipt loss roof clerk court record trial rule party reason duty the of and to that"


def filler(lines, seed=0, width=86):
    """Lines of running text that repeat nothing and end a sentence."""
    draw = random.Random(seed)
    words = " ".join(draw.choice(_WORDS.split()) for _ in range(lines * width // 4))
    found = textwrap.wrap(words.capitalize(), width)[:lines]
    return [*found[:-1], found[-1] + "."]


def column(x, lines, *, top=700, size=11, step=14):
    return [(x, top - step * at, size, line) for at, line in enumerate(lines)]


def numbered(lines, *, x=72, top=720, count=25, size=11, step=24):
    """Lines beside a margin of line numbers."""
    margin = column(x, [str(n) for n in range(1, count + 1)], top=top, size=size, step=step)
    return margin + column(x + 2.5 * size, lines, top=top, size=size, step=step)


def stamp(entry, page, pages):
    return 110, 770, 10, f"Case 3:25-cv-00417 Document {entry} Filed 11/14/25 Page {page} of {pages}"
