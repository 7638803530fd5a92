"""Divides a PDF brief's lines into paragraphs, and tells which of them are set off as a quotation is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from parsers.brief.printed import tables
from parsers.brief.printed.lines import INDENT, SetLine
from parsers.brief.speech import SPEAKER
from parsers.document import finished, is_prose

_OUTLINE = re.compile(r"(?:[IVX]{1,5}|[A-Za-z]|\d{1,3})[.)]\s")
_ITEM = re.compile(rf"{_OUTLINE.pattern}|\(\w{{1,4}}\)\s")
_BULLET = re.compile(r"[•●▪■◦·\ue000-\uf8ff\ufffd]|o\s+[A-Z]")
_SPEAKER = re.compile(rf"[QA][.:]?\s+[A-Z\[(.…]|(?![QA][.:]){SPEAKER}")
_ITEM_END = re.compile(r"[;,:—–](?: and| or)?$")
_WORD = re.compile(r"\w")
_WHITE = 1.3
"""How much larger than its neighbour a step between two lines must be to part paragraphs."""
_FULL, _SHORT = 3, 12
"""Ems left free, after the next word is allowed for, within which a line is full and beyond which it stopped short."""


@dataclass(slots=True)
class ParagraphLines:
    """Holds the lines of one paragraph."""

    lines: list[SetLine]
    block: bool = False
    index: bool = False

    @property
    def text(self) -> str:
        """Returns its lines' words, roughly joined."""
        return " ".join(line.text for line in self.lines)


@dataclass(frozen=True, slots=True)
class _Joint:
    """Holds the paragraph so far, the line that may carry it on, and the line after that."""

    held: Sequence[SetLine]
    line: SetLine
    below: SetLine | None

    @property
    def above(self) -> SetLine:
        """Returns the paragraph's last line."""
        return self.held[-1]

    @property
    def shift(self) -> float:
        """Returns the ems by which the line starts to the right of the one above."""
        return self.line.indent - self.above.indent

    @property
    def room(self) -> float:
        """Returns the ems that the line above would have had left if it had taken this line's first word."""
        indent = max(0, min(self.above.indent, self.line.indent))
        narrowed = min(indent, *(line.inset for line in (*self.held[-3:], self.line)))
        return self.above.inset - narrowed - self.line.first_word

    @property
    def wraps(self) -> bool:
        """Tells whether the line above ran out of room in mid-sentence."""
        return self.room <= _FULL and not finished(self.above.text)


def _white_above(joint: _Joint) -> bool:
    """Tells whether more white stands above the line than within the paragraph on either side of it."""
    step, below = joint.line.step, joint.below
    if step is None or (joint.wraps and abs(joint.shift) < INDENT and joint.line.text[0].islower()):
        return False
    before = joint.above.step if len(joint.held) > 1 else None
    after = below.step if below and min(joint.line.indent, below.indent) > INDENT else None
    return any(other and step > _WHITE * other for other in (before, after))


def _short_line_above(joint: _Joint) -> bool:
    """Tells whether the line above stopped well short of the margin."""
    if joint.above.text.isupper() != joint.line.text.isupper() and joint.room > 1:
        return True
    if joint.line.step is None and joint.line.text[0].islower() and joint.above.text[-1].islower():
        return False  # a sentence runs over the page
    return joint.room > (_FULL if finished(joint.above.text) else _SHORT)


def _indented(joint: _Joint) -> bool:
    """Tells whether the line is indented, other than under the first line of a hanging paragraph."""
    labelled = any(label.match(joint.above.text) for label in (_ITEM, _BULLET, _SPEAKER))
    hangs = len(joint.held) == 1 and (joint.wraps or (labelled and not joint.above.text.endswith(":")))
    return joint.shift > INDENT and not hangs


def _back_at_the_margin(joint: _Joint) -> bool:
    """Tells whether the line stands to the left of an indented paragraph."""
    return joint.shift < -INDENT and len(joint.held) > 1


def _first_line(joint: _Joint) -> bool:
    """Tells whether the line is the indented start of a paragraph that happens to align with the block above."""
    line, below = joint.line, joint.below
    if below is None or line.text[0].islower() or (joint.wraps and _ITEM.match(below.text)):
        return False
    onward = _Joint([line], below, None)
    parted = bool(line.step and below.step and below.step > _WHITE * line.step)
    return onward.shift < -INDENT and onward.wraps and not parted


def _next_item(joint: _Joint) -> bool:
    """Tells whether the line begins an item, a speaker's turn, or the next paragraph of a quotation."""
    text, ended = joint.line.text, finished(joint.above.text)
    if _BULLET.match(text):
        return True
    if joint.line.indent <= INDENT:
        return False
    if text[0] in '“"':
        return ended or joint.room > 1
    return bool((_ITEM.match(text) or _SPEAKER.match(text)) and (ended or _ITEM_END.search(joint.above.text)))


_BREAKS: tuple[Callable[[_Joint], bool], ...] = (
    _short_line_above,
    _indented,
    _back_at_the_margin,
    _white_above,
    _first_line,
    _next_item,
)


def of_body(lines: Sequence[SetLine]) -> list[ParagraphLines]:
    """Returns the paragraphs of a brief's text, with each entry of its tables as one."""
    found: list[ParagraphLines] = []
    done = 0
    for start, end in tables.entries(lines).items():
        found += _divided(lines[done:start])
        found.append(ParagraphLines(list(lines[start:end]), index=True))
        done = end
    return found + _divided(lines[done:])


def of_note(lines: Sequence[SetLine]) -> list[ParagraphLines]:
    """Returns the paragraphs of a note, whose margin is that of its second line if the first runs into it."""
    if len(lines) > 1:
        joint = _Joint(lines[:1], lines[1], None)
        if joint.room <= _FULL and not joint.above.text.endswith(":"):
            hang = min(line.laid.line.left - line.margin for line in lines[1:])
            lines = [replace(line, margin=line.margin + hang) for line in lines]
    return _divided(lines)


def _divided(lines: Sequence[SetLine]) -> list[ParagraphLines]:
    """Returns the paragraphs of a stretch of running text."""
    found: list[ParagraphLines] = []
    for at, line in enumerate(lines):
        joint = _Joint(found[-1].lines if found else [], line, lines[at + 1] if at + 1 < len(lines) else None)
        if not found or any(breaks(joint) for breaks in _BREAKS):
            found.append(ParagraphLines([]))
        found[-1].lines.append(line)
    for at in range(1, len(found)):
        found[at].block = _set_off(found[at - 1], found[at], found[at + 1] if at + 1 < len(found) else None)
    return found


def _set_off(above: ParagraphLines, passage: ParagraphLines, below: ParagraphLines | None) -> bool:
    """Tells whether a paragraph is indented throughout, and is no heading, bullet or line of the writer's."""
    lines, text = passage.lines, passage.text
    if any(line.indent <= INDENT for line in lines) or _BULLET.match(text):
        return False
    announced = not above.block and bool(re.search(r"(?:[:,—]|\b[a-z]+|\bfollows\.)\d{0,3}$", above.lines[-1].text))
    if _SPEAKER.match(text) and not _OUTLINE.match(text):
        return announced or above.block or text[0] == "Q"
    if text.isupper():
        return False
    if _OUTLINE.match(text):
        answers = text[0] in "QA" and (text[0] == "Q" or (above.block and above.text[0] == "Q"))
        listed = above.block and (bool(_ITEM_END.search(above.text)) or _carries_on(above, passage))
        return answers or listed or (announced and above.text.endswith(":"))
    if len(lines) > 1:
        aligned = max(line.indent for line in lines[1:]) - min(line.indent for line in lines[1:]) < INDENT
        centred = (
            all(abs(line.indent - line.inset) < INDENT for line in lines)
            and abs(lines[0].indent - lines[-1].indent) > INDENT
        )
        running = aligned and not centred and is_prose(text)
        return running or above.text.endswith(":") or (above.block and not centred)
    return _one_line_set_off(above, passage, below, announced=announced)


def _carries_on(above: ParagraphLines, passage: ParagraphLines) -> bool:
    """Tells whether a numbered paragraph follows one of its own series, and ends as no heading does."""
    series = _OUTLINE.match(above.text) and abs(above.lines[0].indent - passage.lines[0].indent) < INDENT
    return bool(series) and (finished(passage.text) or bool(_ITEM_END.search(passage.text)))


def _one_line_set_off(
    above: ParagraphLines, passage: ParagraphLines, below: ParagraphLines | None, *, announced: bool
) -> bool:
    """Tells whether a single indented line is part of a block. It may as well be a short paragraph of the writer's."""
    line = passage.lines[0]
    if not above.block:
        return announced and above.text.endswith((":", ",", "—")) and not line.text.endswith(",")
    if (
        _ITEM.match(line.text)
        or _ITEM_END.search(above.text)
        or not (_WORD.search(line.text) and _WORD.search(above.text))
    ):
        return True
    if line.text.endswith(":"):
        return False
    close = line.step is not None and line.step < 1.6 * line.size
    within = below is not None and len(below.lines) > 1 and all(each.indent > INDENT for each in below.lines)
    resumed = below is not None and below.lines[0].indent <= INDENT and not _OUTLINE.match(below.text)
    aligned = abs(line.indent - above.lines[-1].indent) < INDENT
    return aligned and (close or ((within or resumed) and finished(line.text)))
