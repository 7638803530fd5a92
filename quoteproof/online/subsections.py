"""Works out which subsection each paragraph of a code stands in, from the labels that begin them."""

import re
from collections.abc import Sequence

from parsers.sources.fetched import Block
from quoteproof.online.markup import text_of

_LABEL = re.compile(r"\s*\((\d{1,3}|[a-z]{1,5}|[A-Z]{1,5})\)")
_AFTER_HEADING = re.compile(r"[^.—()]{0,80}[.—]\s*(?=\((?:1|i|A)\))")
"""As in "(a) General. (1) The agency"."""
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + ones for tens in ("", "x", "xx", "xxx") for ones in _ONES][1:]
_LETTERS = [letter * times for times in (1, 2, 3) for letter in "abcdefghijklmnopqrstuvwxyz"]
_RUNS = (
    [str(number) for number in range(1, 1000)],
    _ROMAN,
    [numeral.upper() for numeral in _ROMAN],
    _LETTERS,
    [letter.upper() for letter in _LETTERS],
    _LETTERS[26:],
)
_HEADING_WORDS = 25


def labelled(section: str, blocks: Sequence[Block]) -> list[Block]:
    """Where the nesting cannot be told, a paragraph is given only its section, and a pin to it goes unchecked."""
    texts = [text_of(block) for block in blocks]
    labels = [_labels(text) for text in texts]
    upcoming = [label for each in labels for label in each][::-1]
    levels: list[tuple[list[str], int]] = []
    lost, headed = False, False
    placed = []
    for block, text, own in zip(blocks, texts, labels, strict=True):
        for label in own:
            upcoming.pop()
            moved = _moved(levels, label, upcoming[-1] if upcoming else "")
            lost = moved is None or (lost and len(moved) > 1)
            levels = moved or levels[:1]
        # Words with no label may close any of the lists that are open, unless they follow a heading.
        shown = [] if lost else levels if own or headed else levels[:1] if len(levels) > 1 else []
        placed.append(Block(block.pieces, section + "".join(f"({run[at]})" for run, at in shown)))
        headed = bool(own) and len(text.split()) < _HEADING_WORDS and text.rstrip()[-1:].isalnum()
        headed = headed and not text.rstrip().endswith((" and", " or"))
    return placed


def _labels(text: str) -> list[str]:
    found, at = [], 0
    while label := _LABEL.match(text, at):
        found.append(label[1])
        heading = _AFTER_HEADING.match(text, label.end())
        at = heading.end() if heading else label.end()
    return found


def _moved(levels: list[tuple[list[str], int]], label: str, following: str) -> list[tuple[list[str], int]] | None:
    """The open lists once this label is read: it goes on with one of them, or begins another."""
    begun = next(([*levels, (run, 0)] for run in _RUNS if run[0] == label), None)
    if begun and label in ("i", "I") and following == label * 2:
        return begun  # the numeral, even straight after (h)
    for depth in reversed(range(len(levels))):
        run, at = levels[depth]
        if run[at + 1 : at + 2] == [label]:
            return [*levels[:depth], (run, at + 1)]
    return begun
